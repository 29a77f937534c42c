// A grid's size and picture, with a preview in which to line the two up.

import type { Backdrop, Grid, View } from "frames";
import type { VNode } from "preact";
import type { Command } from "scene";
import type { Page } from "../../app/session";
import { PICTURE_TYPES, servedPicture, uploadPicture } from "../../connection/pictures";
import { withText } from "../../ui/events";
import type { Box } from "../geometry";
import { clamp } from "../geometry";
import { stillMap } from "../layout";

type Measure = "width" | "height" | "pixels_per_square" | "x" | "y";

interface GridDraft {
  /** Numbers are held as they were typed. */
  typed: Record<Measure, string>;
  picture: string | null;
  /** How much of a picture has gone up, while one is going. */
  uploaded: number | null;
  /** Whether the grid has a size that a new picture should not change. */
  settled: boolean;
}

/** The preview is of no more squares a side than this, whatever is typed. */
const MOST_PREVIEWED = 400;
const CLOSE_UP = 4;
const SEEN_WITHOUT_FOG =
  "There is no fog, so players see all of the picture that is on the grid. " +
  "To keep some of it back, lay the fog before you add it.";

export function gridDraft(grid: Grid | null): GridDraft {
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

/** Only what has changed is sent, so the walls and the fog stay as they are. */
export function gridCommands(draft: GridDraft, board: View["board"]): Command[] {
  const [width, height, backdrop] = [+draft.typed.width, +draft.typed.height, backdropOf(draft)];
  if (board?.type !== "grid") {
    return [{ type: "set_board", board: { type: "grid", width, height, backdrop } }];
  }
  const commands: Command[] = [];
  if (width !== board.width || height !== board.height) {
    commands.push({ type: "resize_grid", width, height });
  }
  if (JSON.stringify(backdrop) !== JSON.stringify(board.backdrop)) {
    commands.push({ type: "set_backdrop", backdrop });
  }
  return commands;
}

export function gridForm(page: Page, draft: GridDraft) {
  const { typed, picture, uploaded } = draft;
  const field = (measure: Measure, label: string, limits: object) => {
    const onInput = withText((text) => {
      typed[measure] = text;
      draft.settled ||= measure === "width" || measure === "height";
      page.redraw();
    });
    return (
      <label>
        {label}
        <input type="number" required value={typed[measure]} onInput={onInput} {...limits} />
      </label>
    );
  };
  const button: (label: string, use: () => unknown) => VNode = (label, use) => {
    const onClick = async () => {
      await use();
      page.redraw();
    };
    return (
      <button class="chip" type="button" onClick={onClick}>
        {label}
      </button>
    );
  };
  const onChange = ({ target }: Event) => choose(page, draft, target as HTMLInputElement);
  return (
    <div class="grid-form">
      <div class="map-fields">
        {field("width", "Columns", { min: 1, max: 10_000 })}
        {field("height", "Rows", { min: 1, max: 10_000 })}
        <label class="whole">
          {picture ? "Another picture" : "Picture"}
          <input type="file" accept={PICTURE_TYPES} onChange={onChange} />
          {uploaded !== null && <progress value={uploaded} aria-label="Uploading" />}
        </label>
        {picture && (
          <>
            <div class="whole">
              {field("pixels_per_square", "Pixels to a square", {
                min: 1,
                max: 10_000,
                step: "any",
              })}
            </div>
            {field("x", "Left margin, px", { step: "any" })}
            {field("y", "Top margin, px", { step: "any" })}
            <div class="chips whole">
              {button("Fit picture to columns", () => fitPicture(draft))}
              {button("Fit grid to picture", () => fitGrid(draft))}
              {button("Remove picture", () => Object.assign(draft, { picture: null }))}
            </div>
            {!page.live.fog && <small class="whole">{SEEN_WITHOUT_FOG}</small>}
          </>
        )}
      </div>
      {preview(page.live, draft)}
    </div>
  );
}

/** Makers of maps often put the size in the file's name, as in "crypt 30x20.jpg". */
async function choose({ seat, redraw }: Page, draft: GridDraft, input: HTMLInputElement) {
  const file = input.files?.[0];
  if (!file || draft.uploaded !== null) return;
  const progressed = (share: number | null) => {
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

async function fitPicture({ picture, typed }: GridDraft) {
  const { width } = await sizeOf(picture ?? "");
  typed.pixels_per_square = String(+((width - +typed.x) / (+typed.width || 1)).toFixed(3));
}

async function fitGrid({ picture, typed }: GridDraft) {
  const { width, height } = await sizeOf(picture ?? "");
  const squares = (pixels: number) =>
    String(Math.max(1, Math.round(pixels / (+typed.pixels_per_square || 1))));
  [typed.width, typed.height] = [squares(width - +typed.x), squares(height - +typed.y)];
}

async function sizeOf(picture: string) {
  const image = Object.assign(new Image(), { src: servedPicture(picture) });
  await image.decode();
  return { width: image.naturalWidth, height: image.naturalHeight };
}

function backdropOf({ picture, typed: { pixels_per_square, x, y } }: GridDraft): Backdrop | null {
  if (!picture) return null;
  return { picture, pixels_per_square: +pixels_per_square || 1, x: +x, y: +y };
}

/** A wrong margin shows in the first corner, and a wrong square size in the last. */
function preview(view: View, draft: GridDraft) {
  const side = (text: string) => clamp(Math.round(+text), 1, MOST_PREVIEWED);
  const [width, height] = [side(draft.typed.width), side(draft.typed.height)];
  const bare = { walls: [], doors: [], difficult: [] };
  const drawn = view.board?.type === "grid" ? view.board : bare;
  const board: Grid = { ...drawn, type: "grid", width, height, backdrop: backdropOf(draft) };
  const figure: (caption: string, box?: Box) => VNode = (caption, box) => (
    <figure>
      {stillMap({ ...view, board, fog: null, tiles: [], roster: [] }, servedPicture, {
        framed: (plan) => box ?? plan.bounds,
      })}
      <figcaption>{caption}</figcaption>
    </figure>
  );
  const corner = { width: 2 * CLOSE_UP, height: CLOSE_UP };
  return (
    <div class="map-preview">
      {figure(`${5 * width} by ${5 * height} ft`)}
      {draft.picture && (
        <>
          {figure("Line up this corner by the margins,", { x: 0, y: 0, ...corner })}
          {figure("and this by the size of a square.", {
            x: width - corner.width,
            y: height - corner.height,
            ...corner,
          })}
        </>
      )}
    </div>
  );
}
