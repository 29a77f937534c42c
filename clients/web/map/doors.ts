import type { Grid } from "frames";
import { lists } from "../offers/forms";
import { distanceToSegment, type Point } from "./geometry";
import type { MapState } from "./map-state";

/** The index of the nearest door within reach of a point, or -1. */
export function doorNear({ doors }: Grid, point: Point, reach: number) {
  const distances = doors.map(({ along }) => distanceToSegment(point, along));
  const least = distances.reduce((a, b) => Math.min(a, b), reach);
  return distances.indexOf(least);
}

/** Opens or closes the door at a point, and says whether there was one that this seat may use. */
export function toggleDoor(map: MapState, point: Point, reach: number) {
  const { grid, session } = map;
  if (!grid || session.readOnly) return false;
  const door = doorNear(grid, point, reach);
  const which = session.live.offers.find((offer) => offer.command.type === "use_door")?.fields[0];
  if (!which || !lists(which, door, session.live)) return false;
  map.act({ type: "use_door", door, open: !grid.doors[door]?.open });
  return true;
}
