// A grid's size and picture, with a preview in which to line the two up.

/** @import { Backdrop, Grid, View } from "frames" */
/** @import { Command } from "scene" */
/** @import { Page } from "../parts/page.js" */
/** @import { Box } from "./geometry.js" */
import { h, withText } from "../dom.js";
import { PICTURE_TYPES, servedPicture, uploadPicture } from "../pictures.js";
import { clamp } from "./geometry.js";
import { stillMap } from "./plan.js";

/**
 * @typedef {"width" | "height" | "pixels_per_square" | "x" | "y"} Measure
 * @typedef {object} GridDraft
 * @property {Record<Measure, string>} typed Numbers are held as they were typed.
 * @property {string | null} picture
 * @property {number | null} uploaded How much of a picture has gone up, while one is going.
 * @property {boolean} settled Whether the grid has a size that a new picture should not change.
 */

/** The preview is of no more squares a side than this, whatever is typed. */
const MOST_PREVIEWED = 400;
const CLOSE_UP = 4;
const SEEN_WITHOUT_FOG =
  "There is no fog, so players see all of the picture that is on the grid. " +
  "To keep some of it back, lay the fog before you add it.";

/**
 * @param {Grid | null} grid
 * @returns {GridDraft}
 */
export function gridDraft(grid) {
  const { width = 20, height = 14, backdrop } = grid ?? {};
  const { picture = null, pixels_per_square = 70, x = 0, y = 0 } = backdrop ?? {};
  const typed = {
    width: String(width),
    height: String(height),
    pixels_per_square: String(pixels_per_square),
    x: String(x),
    y: String(y),
  };
  return { typed, picture, uploaded: null, settled: !!grid?.walls.length };
}

/**
 * Only what has changed is sent, so the walls and the fog stay as they are.
 * @param {GridDraft} draft
 * @param {View["board"]} board
 * @returns {Command[]}
 */
export function gridCommands(draft, board) {
  const [width, height, backdrop] = [+draft.typed.width, +draft.typed.height, backdropOf(draft)];
  if (board?.type !== "grid") {
    return [{ type: "set_board", board: { type: "grid", width, height, backdrop } }];
  }
  /** @type {Command[]} */
  const commands = [];
  if (width !== board.width || height !== board.height) {
    commands.push({ type: "resize_grid", width, height });
  }
  if (JSON.stringify(backdrop) !== JSON.stringify(board.backdrop)) {
    commands.push({ type: "set_backdrop", backdrop });
  }
  return commands;
}

/**
 * @param {Page} page
 * @param {GridDraft} draft
 */
export function gridForm(page, draft) {
  const { typed, picture, uploaded } = draft;
  /** @type {(measure: Measure, label: string, limits: object) => ReturnType<typeof h>} */
  const field = (measure, label, limits) => {
    const oninput = withText((text) => {
      typed[measure] = text;
      draft.settled ||= measure === "width" || measure === "height";
      page.redraw();
    });
    const input = { type: "number", required: true, value: typed[measure], oninput, ...limits };
    return h("label", {}, label, h("input", input));
  };
  /** @type {(label: string, use: () => unknown) => ReturnType<typeof h>} */
  const button = (label, use) => {
    const onclick = async () => {
      await use();
      page.redraw();
    };
    return h("button.chip", { type: "button", onclick }, label);
  };
  const onchange = (/** @type {Event} */ { target }) =>
    choose(page, draft, /** @type {HTMLInputElement} */ (target));
  return h(
    "div.grid-form",
    {},
    h(
      "div.map-fields",
      {},
      field("width", "Columns", { min: 1, max: 10_000 }),
      field("height", "Rows", { min: 1, max: 10_000 }),
      h(
        "label.whole",
        {},
        picture ? "Another picture" : "Picture",
        h("input", { type: "file", accept: PICTURE_TYPES, onchange }),
        uploaded !== null && h("progress", { value: uploaded, "aria-label": "Uploading" }),
      ),
      picture && [
        h(
          "div.whole",
          {},
          field("pixels_per_square", "Pixels to a square", { min: 1, max: 10_000, step: "any" }),
        ),
        field("x", "Left margin, px", { step: "any" }),
        field("y", "Top margin, px", { step: "any" }),
        h(
          "div.chips.whole",
          {},
          button("Fit picture to columns", () => fitPicture(draft)),
          button("Fit grid to picture", () => fitGrid(draft)),
          button("Remove picture", () => Object.assign(draft, { picture: null })),
        ),
        !page.live.fog && h("small.whole", {}, SEEN_WITHOUT_FOG),
      ],
    ),
    preview(page.live, draft),
  );
}

/**
 * Makers of maps often put the size in the file's name, as in "crypt 30x20.jpg".
 * @param {Page} page
 * @param {GridDraft} draft
 * @param {HTMLInputElement} input
 */
async function choose({ seat, redraw }, draft, input) {
  const file = input.files?.[0];
  if (!file || draft.uploaded !== null) return;
  const progressed = (/** @type {number | null} */ share) => {
    draft.uploaded = share;
    redraw();
  };
  progressed(0);
  const picture = await uploadPicture(seat, file, progressed);
  if (picture && (await sizeOf(picture).catch(() => null))) {
    const columns = file.name.match(/(?<!\d)([1-9]\d?|1\d\d) ?[x×] ?\d{1,3}(?!\d)/i)?.[1];
    if (columns && !draft.settled) draft.typed.width = columns;
    draft.picture = picture;
    draft.typed.x = draft.typed.y = "0";
    await fitPicture(draft);
    if (!draft.settled) await fitGrid(draft);
  } else if (picture) seat.refusal = `${file.name} is damaged: the browser cannot show it.`;
  input.value = "";
  progressed(null);
}

/** @param {GridDraft} draft */
async function fitPicture({ picture, typed }) {
  const { width } = await sizeOf(picture ?? "");
  typed.pixels_per_square = String(+((width - +typed.x) / (+typed.width || 1)).toFixed(3));
}

/** @param {GridDraft} draft */
async function fitGrid({ picture, typed }) {
  const { width, height } = await sizeOf(picture ?? "");
  const squares = (/** @type {number} */ pixels) =>
    String(Math.max(1, Math.round(pixels / (+typed.pixels_per_square || 1))));
  [typed.width, typed.height] = [squares(width - +typed.x), squares(height - +typed.y)];
}

/** @param {string} picture */
async function sizeOf(picture) {
  const image = Object.assign(new Image(), { src: servedPicture(picture) });
  await image.decode();
  return { width: image.naturalWidth, height: image.naturalHeight };
}

/**
 * @param {GridDraft} draft
 * @returns {Backdrop | null}
 */
function backdropOf({ picture, typed: { pixels_per_square, x, y } }) {
  if (!picture) return null;
  return { picture, pixels_per_square: +pixels_per_square || 1, x: +x, y: +y };
}

/**
 * A wrong margin shows in the first corner, and a wrong square size in the last.
 * @param {View} view
 * @param {GridDraft} draft
 */
function preview(view, draft) {
  const side = (/** @type {string} */ text) => clamp(Math.round(+text), 1, MOST_PREVIEWED);
  const [width, height] = [side(draft.typed.width), side(draft.typed.height)];
  const bare = { walls: [], doors: [], difficult: [] };
  const drawn = view.board?.type === "grid" ? view.board : bare;
  /** @type {Grid} */
  const board = { ...drawn, type: "grid", width, height, backdrop: backdropOf(draft) };
  /** @type {(caption: string, box?: Box) => ReturnType<typeof h>} */
  const figure = (caption, box) =>
    h(
      "figure",
      {},
      stillMap({ ...view, board, fog: null, tiles: [], roster: [] }, servedPicture, {
        framed: (plan) => box ?? plan.bounds,
      }),
      h("figcaption", {}, caption),
    );
  const corner = { width: 2 * CLOSE_UP, height: CLOSE_UP };
  return h(
    "div.map-preview",
    {},
    figure(`${5 * width} by ${5 * height} ft`),
    draft.picture && [
      figure("Line up this corner by the margins,", { x: 0, y: 0, ...corner }),
      figure("and this by the size of a square.", {
        x: width - corner.width,
        y: height - corner.height,
        ...corner,
      }),
    ],
  );
}
