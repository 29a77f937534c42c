// A grid, at one path a layer, so that a map of 40,000 squares is still a handful of elements.

/** @import { Backdrop, Card, Door, Fog, Grid, View } from "frames" */
/** @import { Point } from "./geometry.js" */
/** @import { PictureAt, Plan } from "./plan.js" */
import { h, memo } from "../dom.js";
import { clamp, grown, holds, squareAt, tiled, traced } from "./geometry.js";
import { tileLayer } from "./tiles.js";
import { FONT_PX } from "./token.js";

/**
 * @param {Grid} grid
 * @param {View} view
 * @param {Card[]} placed
 * @param {PictureAt} pictureAt
 * @returns {Plan}
 */
export function gridPlan(grid, { fog, tiles }, placed, pictureAt) {
  const { width, height, backdrop } = grid;
  const floor = { x: 0, y: 0, width, height };
  const figures = placed
    .toSorted((a, b) => +b.down - +a.down || b.size - a.size)
    .map((card) => {
      const [x, y] = /** @type {Point} */ (card.place);
      return { card, spot: { x, y, size: card.size } };
    });
  return {
    bounds: grown(floor, 0.6 * numberedEvery(grid) ** 0.75),
    label: `A map of ${width} by ${height} squares. Each combatant's card gives its place.`,
    ground: [
      h("rect.floor", { width, height }),
      backdrop ? picture(grid, backdrop, pictureAt) : tileLayer(tiles, pictureAt),
      scenery(grid),
      fog && cover(fog),
      structure(grid),
    ],
    figures,
    placeAt: (point) => (holds(floor, point) ? squareAt(point) : null),
    boxAt: (place) =>
      typeof place === "string" ? undefined : { x: place[0], y: place[1], width: 1, height: 1 },
    // A point on a corner stays on corners, and one in the middle of a square stays in middles.
    step: ([x, y], [right, down]) => [
      clamp(x + right, x % 1, width - (x % 1)),
      clamp(y + down, y % 1, height - (y % 1)),
    ],
  };
}

/**
 * An inner `svg` cuts off whatever overhangs the grid.
 * @param {Grid} grid
 * @param {Backdrop} backdrop
 * @param {PictureAt} pictureAt
 */
function picture({ width, height }, { picture: id, pixels_per_square, x, y }, pictureAt) {
  const transform = `scale(${1 / pixels_per_square}) translate(${-x} ${-y})`;
  const href = pictureAt(id);
  return href && h("svg.backdrop", { width, height }, h("image", { href, transform }));
}

const scenery = memo((/** @type {Grid} */ grid) => {
  const { width, height, difficult } = grid;
  const lines = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`),
  ];
  const hatching = difficult.map(([x, y]) => `M${x} ${y + 0.5}l.5-.5m.5 0l-1 1m.5 0l.5-.5`);
  return h(
    "g.scenery",
    {},
    h("path.difficult", { d: tiled(difficult) }),
    h("path.hatching", { d: hatching.join("") }),
    h("path.rules", { d: lines.join("") }),
    numbering(grid),
  );
});

const cover = memo((/** @type {Fog} */ { rows }) => {
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/#+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return h("path.fog", { d: runs.join("") });
});

const structure = memo((/** @type {Grid} */ { walls, doors }) => {
  const d = traced(walls);
  return h("g.structure", {}, h("path.casing", { d }), h("path.walls", { d }), doors.map(door));
});

/**
 * An open door leaves a dotted sill, and its leaf swings out from the first end.
 * @param {Door} door
 */
function door({ along, open }) {
  const [x1, y1, x2, y2] = along;
  const sill = traced([along]);
  const leaf = open ? `M${x1} ${y1}l${(y2 - y1) * 0.7} ${(x1 - x2) * 0.7}` : sill;
  return h(
    "g.door",
    { class: open && "ajar" },
    h("path.sill", { d: sill }),
    h("path.frame", { d: leaf }),
    h("path.leaf", { d: leaf }),
  );
}

/** @param {Grid} grid */
function numberedEvery({ width, height }) {
  const longest = Math.max(width, height);
  return longest <= 32 ? 1 : longest <= 100 ? 5 : 10;
}

/**
 * Columns and rows by the numbers that forms and the story use.
 * @param {Grid} grid
 */
function numbering(grid) {
  const every = numberedEvery(grid);
  const size = 0.32 * every ** 0.75;
  const marks = (/** @type {number} */ squares) =>
    Array.from({ length: Math.ceil(squares / every) }, (_, index) => index * every);
  // They share one transform, since the browser composites each that it is given apart.
  const scale = size / FONT_PX;
  const middle = (/** @type {number} */ square) => (square + 0.5) / scale;
  return h(
    "g",
    { transform: `scale(${scale})` },
    marks(grid.width).map((x) => h("text", { x: middle(x), y: -FONT_PX }, x)),
    marks(grid.height).map((y) => h("text", { x: -FONT_PX, y: middle(y) }, y)),
  );
}
