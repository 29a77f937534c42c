// A grid, at one path a layer, so that a map of 40,000 squares is still a handful of elements.

import { clsx } from "clsx";
import type { Backdrop, Card, Door, Fog, Grid, View } from "frames";
import { memoize } from "../../ui/memoize";
import type { Point } from "../geometry";
import { clamp, grown, holds, squareAt, tiled, traced } from "../geometry";
import type { PictureAt, Plan } from "../layout";
import { tileLayer } from "./tiles";
import { FONT_PX } from "./token";

export function gridPlan(
  grid: Grid,
  { fog, tiles }: View,
  placed: Card[],
  pictureAt: PictureAt,
): Plan {
  const { width, height, backdrop } = grid;
  const floor = { x: 0, y: 0, width, height };
  const figures = placed
    .toSorted((a, b) => +b.down - +a.down || b.size - a.size)
    .map((card) => {
      const [x, y] = card.place as Point;
      return { card, spot: { x, y, size: card.size } };
    });
  return {
    bounds: grown(floor, 0.6 * numberedEvery(grid) ** 0.75),
    label: `A map of ${width} by ${height} squares. Each combatant's card gives its place.`,
    ground: [
      <rect class="floor" width={width} height={height} />,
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

/** An inner `svg` cuts off whatever overhangs the grid. */
function picture(
  { width, height }: Grid,
  { picture: id, pixels_per_square, x, y }: Backdrop,
  pictureAt: PictureAt,
) {
  const transform = `scale(${1 / pixels_per_square}) translate(${-x} ${-y})`;
  const href = pictureAt(id);
  return (
    href && (
      <svg class="backdrop" width={width} height={height}>
        <image href={href} transform={transform} />
      </svg>
    )
  );
}

const scenery = memoize((grid: Grid) => {
  const { width, height, difficult } = grid;
  const lines = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`),
  ];
  const hatching = difficult.map(([x, y]) => `M${x} ${y + 0.5}l.5-.5m.5 0l-1 1m.5 0l.5-.5`);
  return (
    <g class="scenery">
      <path class="difficult" d={tiled(difficult)} />
      <path class="hatching" d={hatching.join("")} />
      <path class="rules" d={lines.join("")} />
      {numbering(grid)}
    </g>
  );
});

const cover = memoize(({ rows }: Fog) => {
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/#+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return <path class="fog" d={runs.join("")} />;
});

const structure = memoize(({ walls, doors }: Grid) => {
  const d = traced(walls);
  return (
    <g class="structure">
      <path class="casing" d={d} />
      <path class="walls" d={d} />
      {doors.map(door)}
    </g>
  );
});

/** An open door leaves a dotted sill, and its leaf swings out from the first end. */
function door({ along, open }: Door) {
  const [x1, y1, x2, y2] = along;
  const sill = traced([along]);
  const leaf = open ? `M${x1} ${y1}l${(y2 - y1) * 0.7} ${(x1 - x2) * 0.7}` : sill;
  return (
    <g class={clsx("door", open && "ajar")}>
      <path class="sill" d={sill} />
      <path class="frame" d={leaf} />
      <path class="leaf" d={leaf} />
    </g>
  );
}

function numberedEvery({ width, height }: Grid) {
  const longest = Math.max(width, height);
  return longest <= 32 ? 1 : longest <= 100 ? 5 : 10;
}

/** Columns and rows by the numbers that forms and the story use. */
function numbering(grid: Grid) {
  const every = numberedEvery(grid);
  const size = 0.32 * every ** 0.75;
  const marks = (squares: number) =>
    Array.from({ length: Math.ceil(squares / every) }, (_, index) => index * every);
  // They share one transform, since the browser composites each that it is given apart.
  const scale = size / FONT_PX;
  const middle = (square: number) => (square + 0.5) / scale;
  return (
    <g transform={`scale(${scale})`}>
      {marks(grid.width).map((x) => (
        <text x={middle(x)} y={-FONT_PX}>
          {x}
        </text>
      ))}
      {marks(grid.height).map((y) => (
        <text x={-FONT_PX} y={middle(y)}>
          {y}
        </text>
      ))}
    </g>
  );
}
