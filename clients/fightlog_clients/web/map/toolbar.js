// The buttons round the map, and the line that says what to do with it.

/** @import { Aim } from "./aiming.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Tool } from "./tools/index.js" */
import { h, withText } from "../dom.js";
import { calls } from "../offering.js";
import { sendOrAsk } from "../parts/friendly-fire.js";
import { glyph } from "../parts/icons.js";
import { described, ZOOM_STEP, zoom } from "./keys.js";
import { setUpMap } from "./setup.js";
import { cover, reveal } from "./tools/fog.js";
import { BUILDING, FOGGING, HANDLING, toolsFor } from "./tools/index.js";
import { move } from "./tools/moving.js";

const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4";
const MAP = "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14";
const FIT = "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5M10 10h4v4h-4z";
const ENLARGE = "M14 4h6v6m0-6l-6 6M10 20H4v-6m0 6l6-6";
const SHRINK = "M20 10h-6V4m0 6l6-6M4 14h6v6m0-6l-6 6";
const MOST_NAMES = 6;

/** @param {Surface} surface */
export function toolbar(surface) {
  const { page, camera, tool, grid, enlarged } = surface;
  const usable = toolsFor(surface);
  const runs = page.you.role === "gm" && !page.readOnly;
  /** @type {(name: string, icon: string, spent: boolean, use: () => void) => ReturnType<typeof h>} */
  const viewing = (name, icon, spent, use) =>
    h(
      "button.bare",
      { "aria-label": name, title: name, "aria-disabled": spent, onclick: then(surface, use) },
      glyph(icon),
    );
  return h(
    "div.map-bar",
    {},
    h(
      "div.map-tools",
      { role: "group", "aria-label": "Map tools" },
      HANDLING.filter((one) => usable.includes(one)).map((one) => toolButton(surface, one)),
      runs &&
        grid && [
          button(surface, "Draw", PENCIL, BUILDING.includes(tool), () => draw(surface)),
          button(surface, "Fog", cover.icon, FOGGING.includes(tool), () => fog(surface)),
        ],
      runs && button(surface, "Set up", MAP, null, () => setUpMap(page)),
    ),
    h(
      "div.map-views",
      {},
      viewing("Zoom out", "M5 12h14", !camera.canZoomOut, () => zoom(surface, 1 / ZOOM_STEP)),
      viewing("Zoom in", "M5 12h14M12 5v14", !camera.canZoomIn, () => zoom(surface, ZOOM_STEP)),
      viewing("Show the whole map", FIT, false, () => camera.showAll()),
      viewing(
        enlarged ? "Shrink the map" : "Enlarge the map",
        enlarged ? SHRINK : ENLARGE,
        false,
        () => surface.enlarge(!enlarged),
      ),
    ),
  );
}

/**
 * The tools that go with the one in hand.
 * @param {Surface} surface
 */
export function palette(surface) {
  const { tool, page } = surface;
  const building = BUILDING.includes(tool);
  const foggy = FOGGING.includes(tool) || (surface.askingFog && !page.view.fog);
  if (!building && !foggy) return null;
  const start = async () => {
    if (await surface.act({ type: "set_fog", on: true }))
      page.redraw(then(surface, () => fog(surface)));
  };
  const tools = building ? BUILDING : page.view.fog ? FOGGING : [];
  return h(
    "div.map-palette",
    { role: "group", "aria-label": building ? "Drawing tools" : "Fog tools" },
    tools.map((one) => toolButton(surface, one)),
    !building &&
      (page.view.fog
        ? fogSettings(surface)
        : h("button.bare", { onclick: start }, "Cover the map in fog")),
  );
}

/**
 * @param {Surface} surface
 * @param {Aim} aim
 */
export function caption(surface, { area, caught }) {
  const { tool, pointer, page, enlarged } = surface;
  const names = caught.map(({ card }) => card.name);
  const listed = names.length > MOST_NAMES ? `${names.length} combatants` : names.join(", ");
  const covers = area.length > 0 && `Covers ${listed || "nobody"}`;
  const text = tool === move ? covers || (pointer && described(surface, pointer)) : tool.hint;
  return h(
    "div.map-caption",
    {},
    text && h("p", {}, text),
    enlarged && page.past.led && h("p", {}, "The GM is showing the past"),
    enlarged && !page.readOnly && hiddenBusiness(surface),
    h("span.unseen", { "aria-live": "polite" }, surface.said, covers && `. ${covers}`),
  );
}

/**
 * An enlarged map hides the form that its taps fill in, and whatever is asked of the seat.
 * @param {Surface} surface
 */
function hiddenBusiness(surface) {
  const { page } = surface;
  const [offer, asked] = [page.desk.openOffer, calls(page)];
  const prompt = page.live.prompts.find(({ id }) => asked.includes(id));
  if (offer && !prompt) {
    return h("button.primary", { key: "send", onclick: () => sendOrAsk(page, offer) }, offer.label);
  }
  const onclick = () => surface.enlarge(false);
  return asked.length > 0 && h("button.primary", { onclick }, prompt?.text ?? "Your move");
}

/** @param {Surface} surface */
function fogSettings(surface) {
  const now = surface.page.view.fog?.sight_ft ?? 0;
  const ranges = [...new Set([0, 15, 30, 60, 120, now])].sort((a, b) => a - b);
  const onchange = withText((feet) => surface.act({ type: "set_fog", on: true, sight_ft: +feet }));
  return [
    h(
      "select",
      { "aria-label": "What the party reveals", value: String(now), onchange },
      ranges.map((feet) =>
        h("option", { value: String(feet) }, feet ? `Party sees ${feet} ft` : "Only I reveal"),
      ),
    ),
    h(
      "button.bare",
      { onclick: () => surface.act({ type: "set_fog", on: false }) },
      "Lift the fog",
    ),
  ];
}

/** @param {Surface} surface */
function draw(surface) {
  surface.take((!BUILDING.includes(surface.tool) && BUILDING[0]) || move);
}

/**
 * With no fog yet it asks first, because new fog blanks every player's map.
 * @param {Surface} surface
 */
function fog(surface) {
  const { askingFog, tool, page } = surface;
  surface.take(page.view.fog && !FOGGING.includes(tool) ? reveal : move);
  surface.askingFog = !page.view.fog && !askingFog;
}

/**
 * @param {Surface} surface
 * @param {Tool} tool
 */
function toolButton(surface, tool) {
  const title = `${tool.hint} (${tool.key})`;
  return button(
    surface,
    tool.name,
    tool.icon,
    surface.tool === tool,
    () => surface.take(tool),
    title,
  );
}

/**
 * @param {Surface} surface
 * @param {string} name
 * @param {string} icon
 * @param {boolean | null} pressed
 * @param {() => void} use
 * @param {string} title
 */
function button(surface, name, icon, pressed, use, title = name) {
  return h(
    "button.bare",
    { key: name, title, "aria-pressed": pressed, onclick: then(surface, use) },
    glyph(icon),
    h("span.tool-name", {}, name),
  );
}

/**
 * @param {Surface} surface
 * @param {() => void} use
 */
function then(surface, use) {
  return () => {
    use();
    surface.redraw();
  };
}
