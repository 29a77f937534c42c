import type { Grid } from "frames";
import { lists } from "../offers/forms";
import type { Point } from "./geometry";
import { offSegment } from "./geometry";
import type { Surface } from "./surface";

/** The index of the nearest door within reach of a point, or -1. */
export function doorNear({ doors }: Grid, point: Point, reach: number) {
  const offs = doors.map(({ along }) => offSegment(point, along));
  const least = offs.reduce((a, b) => Math.min(a, b), reach);
  return offs.indexOf(least);
}

/**
 * Opens or closes the door at a point, and says whether there was one that this seat may work.
 */
export function workDoor(surface: Surface, point: Point, reach: number) {
  const { grid, page } = surface;
  if (!grid || page.readOnly) return false;
  const door = doorNear(grid, point, reach);
  const which = page.live.offers.find((offer) => offer.command.type === "use_door")?.fields[0];
  if (!which || !lists(which, door, page.live)) return false;
  surface.act({ type: "use_door", door, open: !grid.doors[door]?.open });
  return true;
}
