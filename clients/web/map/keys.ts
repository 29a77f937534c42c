// The keyboard's way to whatever a pointer can do: a cursor, Enter to tap, and Shift to drag.

import { describePoint } from "./describe";
import { toggleDoor } from "./doors";
import { centreOf, type Point, squareAt } from "./geometry";
import { type Layout, type PlacedToken, tokenAt } from "./layout";
import type { MapState } from "./map-state";
import { toolsFor } from "./tools/index";
import { move } from "./tools/moving";

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** These work while the focus is on the map or on one of its buttons. */
export function handleKey(map: MapState, event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  const section = event.currentTarget as Element;
  const viewport = section.querySelector(".viewport") as HTMLElement;
  if (event.key === "Enter" && event.target !== viewport) return;
  if (!(handleCursorKey(map, event) || handleShortcut(map, event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  viewport.focus();
}

function handleCursorKey(map: MapState, { key, shiftKey }: KeyboardEvent) {
  const { layout, tool } = map;
  const direction = DIRECTIONS[key];
  if (!direction && !["Enter", "[", "]", "u"].includes(key)) return false;
  const from = cursorOf(map);
  let to = from;
  if (direction) {
    if (shiftKey && !map.stroke) map.begin(from, false);
    to = layout.step(from, direction);
  } else if (key === "Enter") {
    if (map.stroke) map.finish({ ...map.stroke, to });
    else map.tap(from, shiftKey);
  } else if (key === "u") toggleDoor(map, from, 1);
  else to = nextToken(layout, from, key === "]" ? 1 : -1);
  map.usingKeyboard = true;
  map.point(to);
  map.camera.follow(to);
  if (to !== from)
    map.announcement = tool.onCorners ? `Corner ${to.join(", ")}` : describePoint(map, to);
  return true;
}

/** One who lies under another is passed over, since a tap there would reach the other. */
function nextToken(layout: Layout, from: Point, direction: 1 | -1) {
  const stop = ({ spot }: PlacedToken) => centreOf({ ...spot, size: 1 });
  const tops = layout.tokens.filter((one) => tokenAt(layout, stop(one)) === one);
  const here = tokenAt(layout, from);
  const next = tops.at(
    here ? (tops.indexOf(here) + direction) % tops.length : Math.min(0, direction),
  );
  return next ? stop(next) : from;
}

/** It starts at whoever is followed, and rests on corners for the tools that draw there. */
function cursorOf({ cursor, followed, camera, grid, tool, layout }: MapState): Point {
  const start = followed ? centreOf({ ...followed.spot, size: 1 }) : camera.centre;
  const point = cursor ?? start;
  if (!grid) return point;
  const [x, y] = squareAt(point);
  return layout.step(tool.onCorners ? [x, y] : [x + 0.5, y + 0.5], [0, 0]);
}

function handleShortcut(map: MapState, key: string) {
  const tool = toolsFor(map).find((one) => one.key === key.toUpperCase());
  if (tool) map.chooseTool(tool);
  else if (key === "+" || key === "=") map.zoom(1);
  else if (key === "-") map.zoom(-1);
  else if (key === "z") map.camera.showAll();
  else if (key !== "Escape") return false;
  else if (map.stroke || map.lastStroke) map.stroke = map.lastStroke = null;
  else if (map.tool !== move) map.chooseTool(move);
  else if (map.enlarged) map.enlarge(false);
  else return false;
  return true;
}
