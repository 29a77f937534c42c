// The buttons round the map, and the line that says what to do with it.

import type { VNode } from "preact";
import { setUpMap } from "../app/lazy-dialogs";
import { sendOrAsk } from "../offers/friendly-fire";
import { calls } from "../offers/visible-offers";
import { withText } from "../ui/events";
import { glyph } from "../ui/icons";
import type { Aim } from "./draw/aiming";
import { described, ZOOM_STEP, zoom } from "./keys";
import type { Surface } from "./surface";
import { cover, reveal } from "./tools/fog";
import type { Tool } from "./tools/index";
import { BUILDING, FOGGING, HANDLING, toolsFor } from "./tools/index";
import { move } from "./tools/moving";

const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4";
const MAP = "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14";
const FIT = "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5M10 10h4v4h-4z";
const ENLARGE = "M14 4h6v6m0-6l-6 6M10 20H4v-6m0 6l6-6";
const SHRINK = "M20 10h-6V4m0 6l6-6M4 14h6v6m0-6l-6 6";
const MOST_NAMES = 6;

export function toolbar(surface: Surface) {
  const { page, camera, tool, grid, enlarged } = surface;
  const usable = toolsFor(surface);
  const runs = page.you.role === "gm" && !page.readOnly;
  const viewing: (name: string, icon: string, spent: boolean, use: () => void) => VNode = (
    name,
    icon,
    spent,
    use,
  ) => (
    <button
      class="bare"
      aria-label={name}
      title={name}
      aria-disabled={spent}
      onClick={then(surface, use)}
    >
      {glyph(icon)}
    </button>
  );
  return (
    <div class="map-bar">
      <div class="map-tools" role="group" aria-label="Map tools">
        {HANDLING.filter((one) => usable.includes(one)).map((one) => toolButton(surface, one))}
        {runs && grid && (
          <>
            {button(surface, "Draw", PENCIL, BUILDING.includes(tool), () => draw(surface))}
            {button(surface, "Fog", cover.icon, FOGGING.includes(tool), () => fog(surface))}
          </>
        )}
        {runs && button(surface, "Set up", MAP, null, () => setUpMap(page))}
      </div>
      <div class="map-views">
        {viewing("Zoom out", "M5 12h14", !camera.canZoomOut, () => zoom(surface, 1 / ZOOM_STEP))}
        {viewing("Zoom in", "M5 12h14M12 5v14", !camera.canZoomIn, () => zoom(surface, ZOOM_STEP))}
        {viewing("Show the whole map", FIT, false, () => camera.showAll())}
        {viewing(
          enlarged ? "Shrink the map" : "Enlarge the map",
          enlarged ? SHRINK : ENLARGE,
          false,
          () => surface.enlarge(!enlarged),
        )}
      </div>
    </div>
  );
}

/** The tools that go with the one in hand. */
export function palette(surface: Surface) {
  const { tool, page } = surface;
  const building = BUILDING.includes(tool);
  const foggy = FOGGING.includes(tool) || (surface.askingFog && !page.view.fog);
  if (!building && !foggy) return null;
  const start = async () => {
    if (await surface.act({ type: "set_fog", on: true }))
      page.redraw(then(surface, () => fog(surface)));
  };
  const tools = building ? BUILDING : page.view.fog ? FOGGING : [];
  return (
    <div class="map-palette" role="group" aria-label={building ? "Drawing tools" : "Fog tools"}>
      {tools.map((one) => toolButton(surface, one))}
      {!building &&
        (page.view.fog ? (
          fogSettings(surface)
        ) : (
          <button class="bare" onClick={start}>
            Cover the map in fog
          </button>
        ))}
    </div>
  );
}

export function caption(surface: Surface, { area, caught }: Aim) {
  const { tool, pointer, page, enlarged } = surface;
  const names = caught.map(({ card }) => card.name);
  const listed = names.length > MOST_NAMES ? `${names.length} combatants` : names.join(", ");
  const covers = area.length > 0 && `Covers ${listed || "nobody"}`;
  const text = tool === move ? covers || (pointer && described(surface, pointer)) : tool.hint;
  return (
    <div class="map-caption">
      {text && <p>{text}</p>}
      {enlarged && page.history.led && <p>The GM is showing the past</p>}
      {enlarged && !page.readOnly && hiddenBusiness(surface)}
      <span class="unseen" aria-live="polite">
        {surface.said}
        {covers && `. ${covers}`}
      </span>
    </div>
  );
}

/** An enlarged map hides the form that its taps fill in, and whatever is asked of the seat. */
function hiddenBusiness(surface: Surface) {
  const { page } = surface;
  const [offer, asked] = [page.ui.openOffer, calls(page)];
  const prompt = page.live.prompts.find(({ id }) => asked.includes(id));
  if (offer && !prompt) {
    return (
      <button key="send" class="primary" onClick={() => sendOrAsk(page, offer)}>
        {offer.label}
      </button>
    );
  }
  const onClick = () => surface.enlarge(false);
  return (
    asked.length > 0 && (
      <button class="primary" onClick={onClick}>
        {prompt?.text ?? "Your move"}
      </button>
    )
  );
}

function fogSettings(surface: Surface) {
  const now = surface.page.view.fog?.sight_ft ?? 0;
  const ranges = [...new Set([0, 15, 30, 60, 120, now])].sort((a, b) => a - b);
  const onChange = withText((feet) => surface.act({ type: "set_fog", on: true, sight_ft: +feet }));
  return (
    <>
      <select aria-label="What the party reveals" value={String(now)} onChange={onChange}>
        {ranges.map((feet) => (
          <option value={String(feet)}>{feet ? `Party sees ${feet} ft` : "Only I reveal"}</option>
        ))}
      </select>
      <button class="bare" onClick={() => surface.act({ type: "set_fog", on: false })}>
        Lift the fog
      </button>
    </>
  );
}

function draw(surface: Surface) {
  surface.take((!BUILDING.includes(surface.tool) && BUILDING[0]) || move);
}

/** With no fog yet it asks first, because new fog blanks every player's map. */
function fog(surface: Surface) {
  const { askingFog, tool, page } = surface;
  surface.take(page.view.fog && !FOGGING.includes(tool) ? reveal : move);
  surface.askingFog = !page.view.fog && !askingFog;
}

function toolButton(surface: Surface, tool: Tool) {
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

function button(
  surface: Surface,
  name: string,
  icon: string,
  pressed: boolean | null,
  use: () => void,
  title: string = name,
) {
  return (
    <button
      key={name}
      class="bare"
      title={title}
      aria-pressed={pressed ?? undefined}
      onClick={then(surface, use)}
    >
      {glyph(icon)}
      <span class="tool-name">{name}</span>
    </button>
  );
}

function then(surface: Surface, use: () => void) {
  return () => {
    use();
    surface.redraw();
  };
}
