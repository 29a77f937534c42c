// The map on a seat's page, with its tools.

/** @import { Plan } from "../map/plan.js" */
/** @import { Page } from "./page.js" */
import { h, render } from "../dom.js";
import { aimOf, overTokens, underTokens } from "../map/aiming.js";
import { gestures } from "../map/gestures.js";
import { press } from "../map/keys.js";
import { dot, region, signposts } from "../map/marks.js";
import { Pings, pinged } from "../map/pings.js";
import { drawing, planOf, tokens } from "../map/plan.js";
import { Surface } from "../map/surface.js";
import { caption, palette, toolbar } from "../map/toolbar.js";
import { BUILDING, FOGGING, HANDLING } from "../map/tools/index.js";
import { servedPicture } from "../pictures.js";

/** What the keys do while the map has the focus. */
export const MAP_KEYS = [
  ["Arrows", "Move the cursor"],
  ["[ ]", "Go to the previous or next token"],
  ["Enter", "Tap, or finish a drag"],
  ["Shift+Arrows", "Drag"],
  ["U", "Open or close the door at the cursor"],
  ["+ − Z", "Zoom in, zoom out, show the whole map"],
  ...[...HANDLING, ...BUILDING, ...FOGGING].map(({ key, name }) => [key, name]),
];

const INSTRUCTIONS =
  "Map. Arrow keys move a cursor, square brackets go from token to token, and Enter taps. " +
  "Shift with the arrows drags, until Enter.";

/** @returns {{ draw?: ReturnType<typeof mount> }} */
const unmounted = () => ({});

/** @param {Page} page */
export function board(page) {
  const plan = planOf(page.view, servedPicture);
  if (!plan) return null;
  const kept = page.keepForFight(unmounted);
  kept.draw ??= mount(page, plan);
  return kept.draw(page, plan);
}

/**
 * Makes what lasts as long as the fight is on show, and gives the function that draws it.
 * @param {Page} first
 * @param {Plan} firstPlan
 */
function mount(first, firstPlan) {
  const surface = new Surface(first, firstPlan);
  const { camera } = surface;
  const listeners = gestures(surface);
  const pings = new Pings(first.seat, (fresh) => {
    const at = fresh && pinged(surface.plan, fresh);
    if (at) surface.said = `${fresh.by.seat} points at ${[fresh.place].flat().join(", ")}`;
    if (at && fresh.by.role === "gm" && !surface.stroke) camera.follow(at);
    surface.redraw();
  });
  const resizes = new ResizeObserver(([entry]) => {
    if (!entry?.contentRect.width || !entry.contentRect.height) return;
    camera.frame = { width: entry.contentRect.width, height: entry.contentRect.height };
    surface.aimCamera();
    surface.redraw();
  });
  const watched = new WeakSet();
  const watch = (/** @type {Element} */ viewport) => {
    if (!watched.has(viewport)) resizes.observe(viewport);
    watched.add(viewport);
  };

  function contents() {
    const { page, plan, tool } = surface;
    const aim = aimOf(surface);
    const singledOut = (/** @type {string} */ id) => ({
      selected: page.desk.isSelected(id),
      aimed: aim.values.includes(id) || aim.caught.some(({ card }) => card.id === id),
    });
    const laidOut = camera.frame.width > 0;
    const viewport = { role: "application", tabindex: 0, "aria-label": INSTRUCTIONS, ref: watch };
    return [
      toolbar(surface),
      palette(surface),
      h(
        "div.map-frame",
        {},
        h(
          "div.viewport",
          { ...viewport, ...listeners, "data-tool": tool.key },
          drawing(
            plan,
            laidOut ? camera.shown : plan.bounds,
            laidOut ? camera.frame : null,
            underTokens(surface, aim),
            tokens(page.view, plan, servedPicture, singledOut),
            h("g.marks", {}, overTokens(surface, aim), surface.sketch(), cursor(surface)),
            h(
              "g.marks",
              {},
              laidOut && signposts(plan.figures, camera),
              pings.draw(plan, camera.scale),
            ),
          ),
        ),
        caption(surface, aim),
      ),
    ];
  }

  return (/** @type {Page} */ page, /** @type {Plan} */ plan) => {
    surface.update(page, plan);
    const { width, height } = plan.bounds;
    const ref = (/** @type {Element} */ section) => {
      surface.redraw = () => section.isConnected && render(section, [contents()]);
    };
    return h(
      "section.board",
      {
        key: page.seat.cursor?.encounter,
        class: [surface.enlarged && "enlarged", seesAll(page) && "all-seeing"],
        "aria-label": "Map",
        "--aspect": width / height,
        onkeydown: (/** @type {KeyboardEvent} */ event) => press(surface, event),
        ref,
      },
      contents(),
    );
  };
}

/**
 * The GM sees through fog, except while looking through another seat's eyes.
 * @param {Page} page
 */
function seesAll({ you, seat }) {
  return you.role === "gm" && !seat.vantage?.seat;
}

/** @param {Surface} surface */
function cursor({ byKeys, pointer, tool }) {
  if (!byKeys || !pointer) return null;
  const square = { x: pointer[0] - 0.5, y: pointer[1] - 0.5, width: 1, height: 1 };
  return h("g.cursor", {}, tool.onCorners ? dot(pointer) : region(square));
}
