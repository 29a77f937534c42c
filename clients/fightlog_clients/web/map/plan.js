// A board laid out for drawing, be it a grid or zones.

/** @import { Card, View } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Place } from "../forms.js" */
/** @import { Box, Point, Spot } from "./geometry.js" */
import { h } from "../dom.js";
import { around, boxOf, grown, holds } from "./geometry.js";
import { gridPlan } from "./grid.js";
import { token } from "./token.js";
import { zonePlan } from "./zones.js";

/**
 * @typedef {(id: string) => string} PictureAt The address of a stored picture, or "" for none.
 * @typedef {{ card: Card, spot: Spot }} Figure
 *
 * @typedef {object} Plan
 * @property {Box} bounds All of it, with a margin.
 * @property {string} label It in words.
 * @property {Child} ground Whatever lies under the tokens.
 * @property {Figure[]} figures In the order that they are painted.
 * @property {(point: Point) => Place | null} placeAt
 * @property {(place: Place) => Box | undefined} boxAt
 * @property {(from: Point, way: Point) => Point} step Where an arrow key leads.
 */

/** Past this many squares a side, a picture of the whole map shows too little of the fight. */
const MOST_AT_A_GLANCE = 32;

/**
 * @param {View} view
 * @param {PictureAt} pictureAt
 * @returns {Plan | null}
 */
export function planOf(view, pictureAt) {
  const { board, roster, cards } = view;
  if (!board) return null;
  const placed = roster.flatMap((id) => cards[id] ?? []).filter((card) => card.place !== null);
  return board.type === "grid" ? gridPlan(board, view, placed, pictureAt) : zonePlan(board, placed);
}

/**
 * A map with no controls, for any page that holds a view and knows where its pictures are.
 * Under an ancestor of the class `all-seeing`, fog is see-through.
 * @param {View} view
 * @param {PictureAt} pictureAt
 * @param {{ framed?: (plan: Plan) => Box, marks?: (plan: Plan, shown: Box) => Child }} [setting]
 */
export function stillMap(view, pictureAt, { framed = atAGlance, marks } = {}) {
  const plan = planOf(view, pictureAt);
  if (!plan) return null;
  const shown = framed(plan);
  return drawing(plan, shown, null, tokens(view, plan, pictureAt), marks?.(plan, shown));
}

/**
 * Each change of scale lays out all the lettering again. A map that only filled a frame would be
 * scaled twice as the frame changed: by the browser, and then by the camera.
 * @param {Plan} plan
 * @param {Box} shown
 * @param {{ width: number, height: number } | null} pixels Null fills whatever holds it.
 * @param {Child[]} layers
 */
export function drawing({ label, ground }, { x, y, width, height }, pixels, ...layers) {
  return h(
    "svg.map",
    { ...pixels, viewBox: `${x} ${y} ${width} ${height}`, role: "img", "aria-label": label },
    h("g", {}, ground),
    layers.map((layer) => h("g", {}, layer)),
  );
}

/**
 * @param {View} view
 * @param {Plan} plan
 * @param {PictureAt} pictureAt
 * @param {(id: string) => { selected: boolean, aimed: boolean }} [singledOut]
 */
export function tokens({ waiting }, { figures }, pictureAt, singledOut) {
  const due = new Set(waiting);
  return figures.map(({ card, spot }) => {
    const portrait = card.portrait && pictureAt(card.portrait);
    return token(card, spot, { portrait, due: due.has(card.id), ...singledOut?.(card.id) });
  });
}

/**
 * @param {Plan} plan
 * @param {Point} point
 */
export function figureAt({ figures }, point) {
  return figures.findLast(({ spot }) => holds(boxOf(spot), point));
}

/**
 * The part where anyone stands. It goes by fours, so that it does not shift with every step.
 * @param {Plan} plan
 * @returns {Box}
 */
export function whereTheFightIs({ figures, bounds }) {
  if (figures.length === 0) return bounds;
  const corners = figures.flatMap(
    ({ spot: { x, y, size } }) =>
      /** @type {Point[]} */ ([
        [4 * Math.floor(x / 4), 4 * Math.floor(y / 4)],
        [4 * Math.ceil((x + size) / 4), 4 * Math.ceil((y + size) / 4)],
      ]),
  );
  const { x, y, width, height } = grown(around(corners), 2);
  return around([
    [Math.max(x, bounds.x), Math.max(y, bounds.y)],
    [Math.min(x + width, bounds.x + bounds.width), Math.min(y + height, bounds.y + bounds.height)],
  ]);
}

/** @param {Plan} plan */
function atAGlance(plan) {
  const { width, height } = plan.bounds;
  return Math.max(width, height) > MOST_AT_A_GLANCE ? whereTheFightIs(plan) : plan.bounds;
}
