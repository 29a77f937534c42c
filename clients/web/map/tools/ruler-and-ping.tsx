// The tools that change nothing.

import { Distance, Dot } from "../draw/marks";
import { centreOf, feetBetween, type Point, type Spot, squareAt } from "../geometry";
import { tokenAt } from "../layout";
import type { MapState } from "../map-state";
import type { Stroke, Tool } from "./index";
import { move } from "./moving";

export const ruler: Tool = {
  name: "Ruler",
  key: "R",
  icon: "ruler",
  hint: "Drag, or tap each end. A diagonal step is 5 ft.",
  staysDrawn: true,
  Preview({ map, stroke }) {
    const { start, end, feet } = measured(map, stroke);
    return (
      <>
        <Distance from={start} to={end} feet={feet} scale={map.camera.scale} />
        <Dot at={start} />
        <Dot at={end} />
      </>
    );
  },
  finish(map, stroke) {
    map.announcement = `${measured(map, stroke).feet} feet`;
  },
};

export const ping: Tool = {
  name: "Ping",
  key: "P",
  icon: "ping",
  hint: "Tap a place, and everyone sees where you are pointing.",
  pans: () => true,
  finish: (map, { to }) => sendPing(map, to),
  tap: sendPing,
};

function sendPing(map: MapState, point: Point) {
  const { seat } = map.session;
  const place = map.layout.placeAt(point);
  if (!place || !seat.cursor) return undefined;
  map.chooseTool(move);
  return seat.ask({ type: "ping", encounter: seat.cursor.encounter, place }, "done");
}

/** A token is measured from its nearest square, as the rules do. */
function measured({ layout }: MapState, { from, to }: Stroke) {
  const spotAt = (point: Point): Spot => {
    const [x, y] = squareAt(point);
    return tokenAt(layout, point)?.spot ?? { x, y, size: 1 };
  };
  const [one, other] = [spotAt(from), spotAt(to)];
  return { start: centreOf(one), end: centreOf(other), feet: feetBetween(one, other) };
}
