// The keyboard's way to whatever a pointer can do: a cursor, Enter to tap, and Shift to drag.

import { doorNear, workDoor } from "./doors";
import { inWords } from "./draw/token";
import type { Point } from "./geometry";
import { centreOf, holds, squareAt } from "./geometry";
import type { Figure, Plan } from "./layout";
import { figureAt } from "./layout";
import type { Surface } from "./surface";
import { toolsFor } from "./tools/index";
import { move } from "./tools/moving";

export const ZOOM_STEP = 1.6;

const WAYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** These work while the focus is on the map or on one of its buttons. */
export function press(surface: Surface, event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  const section = event.currentTarget as Element;
  const viewport = section.querySelector(".viewport") as HTMLElement;
  if (event.key === "Enter" && event.target !== viewport) return;
  if (!(steer(surface, event) || command(surface, event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  viewport.focus();
  surface.redraw();
}

/** What lies at a point, for the line under the map and for a screen reader. */
export function described(surface: Surface, point: Point) {
  const { plan, grid, page } = surface;
  const place = plan.placeAt(point);
  const card = figureAt(plan, point)?.card;
  if (!grid) return [place, card && inWords(card)].filter(Boolean).join(" · ");
  if (!place) return "";
  const [x, y] = squareAt(point);
  const door = grid.doors[doorNear(grid, point, 0.55)];
  const notes = [
    `${x}, ${y}`,
    card && inWords(card),
    page.view.fog?.rows[y]?.[x] === "#" && "under fog",
    grid.difficult.some(([column, row]) => column === x && row === y) && "difficult ground",
    door && (door.open ? "open door" : "closed door"),
  ];
  return notes.filter(Boolean).join(" · ");
}

function steer(surface: Surface, { key, shiftKey }: KeyboardEvent) {
  const { plan, tool } = surface;
  const way = WAYS[key];
  if (!way && !["Enter", "[", "]", "u"].includes(key)) return false;
  const from = cursorOf(surface);
  let to = from;
  if (way) {
    if (shiftKey && !surface.stroke) surface.begin(from, false);
    to = plan.step(from, way);
  } else if (key === "Enter") {
    if (surface.stroke) surface.finish({ ...surface.stroke, to });
    else surface.tap(from, shiftKey);
  } else if (key === "u") workDoor(surface, from, 1);
  else to = nextToken(plan, from, key === "]" ? 1 : -1);
  surface.byKeys = true;
  surface.point(to);
  surface.camera.follow(to);
  if (to !== from)
    surface.said = tool.onCorners ? `Corner ${to.join(", ")}` : described(surface, to);
  return true;
}

/** One who lies under another is passed over, since a tap there would reach the other. */
function nextToken(plan: Plan, from: Point, way: 1 | -1) {
  const stop = ({ spot }: Figure) => centreOf({ ...spot, size: 1 });
  const tops = plan.figures.filter((one) => figureAt(plan, stop(one)) === one);
  const here = figureAt(plan, from);
  const next = tops.at(here ? (tops.indexOf(here) + way) % tops.length : Math.min(0, way));
  return next ? stop(next) : from;
}

/**
 * The cursor starts at whoever is of interest, and rests on corners for the tools that draw there.
 */
function cursorOf({ pointer, byKeys, ofInterest, camera, grid, tool, plan }: Surface): Point {
  const start = ofInterest ? centreOf({ ...ofInterest.spot, size: 1 }) : camera.centre;
  const point = (byKeys && pointer) || start;
  if (!grid) return point;
  const [x, y] = squareAt(point);
  return plan.step(tool.onCorners ? [x, y] : [x + 0.5, y + 0.5], [0, 0]);
}

function command(surface: Surface, key: string) {
  const { camera } = surface;
  const tool = toolsFor(surface).find((one) => one.key === key.toUpperCase());
  if (tool) surface.take(tool);
  else if (key === "+" || key === "=") zoom(surface, ZOOM_STEP);
  else if (key === "-") zoom(surface, 1 / ZOOM_STEP);
  else if (key === "z") camera.showAll();
  else if (key !== "Escape") return false;
  else if (surface.stroke || surface.trace) surface.stroke = surface.trace = null;
  else if (surface.tool !== move) surface.take(move);
  else if (surface.enlarged) surface.enlarge(false);
  else return false;
  return true;
}

/** It closes in on the cursor, or else on whoever is of interest if they are in view. */
export function zoom({ camera, byKeys, pointer, ofInterest }: Surface, factor: number) {
  const own = ofInterest && centreOf(ofInterest.spot);
  const pivot = (byKeys && pointer) || (own && holds(camera.shown, own) ? own : camera.centre);
  camera.zoom(factor, pivot);
}
