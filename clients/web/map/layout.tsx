// A board laid out for drawing, be it a grid or zones.

import type { Card, View } from "frames";
import type { ComponentChildren } from "preact";
import type { Place } from "../offers/forms";
import { gridPlan } from "./draw/grid";
import { token } from "./draw/token";
import { zonePlan } from "./draw/zones";
import type { Box, Point, Spot } from "./geometry";
import { around, boxOf, grown, holds } from "./geometry";

/** The address of a stored picture, or "" for none. */
export type PictureAt = (id: string) => string;

export type Figure = { card: Card; spot: Spot };

export interface Plan {
  /** All of it, with a margin. */
  bounds: Box;
  /** It in words. */
  label: string;
  /** Whatever lies under the tokens. */
  ground: ComponentChildren;
  /** In the order that they are painted. */
  figures: Figure[];
  placeAt: (point: Point) => Place | null;
  boxAt: (place: Place) => Box | undefined;
  /** Where an arrow key leads. */
  step: (from: Point, way: Point) => Point;
}

/** Past this many squares a side, a picture of the whole map shows too little of the fight. */
const MOST_AT_A_GLANCE = 32;

export function planOf(view: View, pictureAt: PictureAt): Plan | null {
  const { board, roster, cards } = view;
  if (!board) return null;
  const placed = roster.flatMap((id) => cards[id] ?? []).filter((card) => card.place !== null);
  return board.type === "grid" ? gridPlan(board, view, placed, pictureAt) : zonePlan(board, placed);
}

/**
 * A map with no controls, for any page that holds a view and knows where its pictures are.
 * Under an ancestor of the class `all-seeing`, fog is see-through.
 */
export function stillMap(
  view: View,
  pictureAt: PictureAt,
  {
    framed = atAGlance,
    marks,
  }: { framed?: (plan: Plan) => Box; marks?: (plan: Plan, shown: Box) => ComponentChildren } = {},
) {
  const plan = planOf(view, pictureAt);
  if (!plan) return null;
  const shown = framed(plan);
  return drawing(plan, shown, null, tokens(view, plan, pictureAt), marks?.(plan, shown));
}

/**
 * Each change of scale lays out all the lettering again. A map that only filled a frame would be
 * scaled twice as the frame changed: by the browser, and then by the camera.
 * @param pixels Null fills whatever holds it.
 */
export function drawing(
  { label, ground }: Plan,
  { x, y, width, height }: Box,
  pixels: { width: number; height: number } | null,
  ...layers: ComponentChildren[]
) {
  return (
    <svg
      class="map"
      {...pixels}
      viewBox={`${x} ${y} ${width} ${height}`}
      role="img"
      aria-label={label}
    >
      <g>{ground}</g>
      {layers.map((layer) => (
        <g>{layer}</g>
      ))}
    </svg>
  );
}

export function tokens(
  { waiting }: View,
  { figures }: Plan,
  pictureAt: PictureAt,
  singledOut?: (id: string) => { selected: boolean; aimed: boolean },
) {
  const due = new Set(waiting);
  return figures.map(({ card, spot }) => {
    const portrait = card.portrait && pictureAt(card.portrait);
    return token(card, spot, { portrait, due: due.has(card.id), ...singledOut?.(card.id) });
  });
}

export function figureAt({ figures }: Plan, point: Point) {
  return figures.findLast(({ spot }) => holds(boxOf(spot), point));
}

/**
 * The part where anyone stands. It goes by fours, so that it does not shift with every step.
 */
export function whereTheFightIs({ figures, bounds }: Plan): Box {
  if (figures.length === 0) return bounds;
  const corners = figures.flatMap(
    ({ spot: { x, y, size } }) =>
      [
        [4 * Math.floor(x / 4), 4 * Math.floor(y / 4)],
        [4 * Math.ceil((x + size) / 4), 4 * Math.ceil((y + size) / 4)],
      ] as Point[],
  );
  const { x, y, width, height } = grown(around(corners), 2);
  return around([
    [Math.max(x, bounds.x), Math.max(y, bounds.y)],
    [Math.min(x + width, bounds.x + bounds.width), Math.min(y + height, bounds.y + bounds.height)],
  ]);
}

function atAGlance(plan: Plan) {
  const { width, height } = plan.bounds;
  return Math.max(width, height) > MOST_AT_A_GLANCE ? whereTheFightIs(plan) : plan.bounds;
}
