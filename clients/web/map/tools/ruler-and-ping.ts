// The tools that change nothing.

import { distance, dot } from "../draw/marks";
import type { Point, Spot } from "../geometry";
import { centreOf, feetBetween, squareAt } from "../geometry";
import { figureAt } from "../layout";
import type { Surface } from "../surface";
import type { Stroke, Tool } from "./index";
import { move } from "./moving";

export const ruler: Tool = {
  name: "Ruler",
  key: "R",
  icon: "M3 16L16 3l5 5L8 21zm4-4l2 2m1-5l2 2m1-5l2 2",
  hint: "Drag, or tap each end. A diagonal step is 5 ft.",
  lingers: true,
  preview(surface, stroke) {
    const { start, end, feet } = measured(surface, stroke);
    return [distance(start, end, feet, surface.camera.scale), dot(start), dot(end)];
  },
  finish(surface, stroke) {
    surface.said = `${measured(surface, stroke).feet} feet`;
    return undefined;
  },
};

export const ping: Tool = {
  name: "Ping",
  key: "P",
  icon: "M12 12v.1M12 7a5 5 0 100 10 5 5 0 000-10zM5.6 5.6a9 9 0 000 12.8M18.4 5.6a9 9 0 010 12.8",
  hint: "Tap a place, and everyone sees where you are pointing.",
  pans: () => true,
  preview: () => null,
  finish: (surface, { to }) => pointOut(surface, to),
  tap: pointOut,
};

function pointOut(surface: Surface, point: Point) {
  const { seat } = surface.page;
  const place = surface.plan.placeAt(point);
  if (!place || !seat.cursor) return undefined;
  surface.take(move);
  return seat.ask({ type: "ping", encounter: seat.cursor.encounter, place }, "done");
}

/** A token is measured from its nearest square, as the rules do. */
function measured({ plan }: Surface, { from, to }: Stroke) {
  const spotAt: (point: Point) => Spot = (point) => {
    const [x, y] = squareAt(point);
    return figureAt(plan, point)?.spot ?? { x, y, size: 1 };
  };
  const [one, other] = [spotAt(from), spotAt(to)];
  return { start: centreOf(one), end: centreOf(other), feet: feetBetween(one, other) };
}
