// Drawing and erasing walls, doors and difficult ground. Each stroke is one step for undo.

import type { Grid } from "frames";
import type { Features } from "scene";
import { dot, region } from "../draw/marks";
import type { Point, Segment } from "../geometry";
import { around, clamp, grown, holds, offSegment, squareAt, tiled, traced } from "../geometry";
import { breach, middleOf } from "../walls";
import { squaresUnder } from "./fog";
import type { Stroke, Tool } from "./index";

/**
 * What a stroke would change. `lost` is the part of the erased walls that is not drawn again.
 */
type Change = { draw?: Features; erase?: Features; lost?: Segment[] };

type Naming = Pick<Tool, "name" | "key" | "icon" | "hint" | "onCorners" | "continues">;

/** How near, in squares, a wall must be for a door to replace it or for a tap to erase it. */
const NEAR = 0.3;

export const wall = builder(
  {
    name: "Wall",
    key: "W",
    icon: "M4 20V9h8V4h8",
    hint: "Drag from corner to corner, or tap each corner in turn and the last one twice.",
    onCorners: true,
    continues: true,
  },
  (grid, stroke) => ({ draw: { walls: [between(grid, stroke)].filter(hasLength) } }),
);

export const room = builder(
  {
    name: "Room",
    key: "A",
    icon: "M4 5h16v14H4z",
    hint: "Drag from one corner of the room to the opposite one.",
    onCorners: true,
  },
  (grid, stroke) => {
    const [x1, y1, x2, y2] = between(grid, stroke);
    const walls: Segment[] = [
      [x1, y1, x2, y1],
      [x2, y1, x2, y2],
      [x1, y2, x2, y2],
      [x1, y1, x1, y2],
    ];
    if (!walls.every(hasLength)) return {};
    // A room built against another leaves their door a way through.
    const { broken, left } = breach(walls, (length) => grid.doors.some(fills(length)));
    return { draw: { walls: [...walls.filter((one) => !broken.includes(one)), ...left] } };
  },
);

export const door = builder(
  {
    name: "Door",
    key: "O",
    icon: "M3 21h18M6 21V3h12v18M14 12v1",
    hint: "Tap the side of a square, or drag for a wider door. It replaces any wall there.",
    onCorners: true,
  },
  (grid, stroke) => {
    const dragged = between(grid, stroke);
    const made = { along: hasLength(dragged) ? dragged : sideAt(grid, stroke.to), open: false };
    const { broken, left } = breach(grid.walls, (length) => fills(length)(made));
    const doors = grid.doors.filter((old) => fills(old.along)(made));
    return { draw: { doors: [made], walls: left }, erase: { walls: broken, doors }, lost: [] };
  },
  { tapped: true },
);

export const ground = builder(
  {
    name: "Difficult ground",
    key: "G",
    icon: "M4 10l6-6M4 16L16 4M6 20L20 6M12 20l8-8M18 20l2-2",
    hint: "Tap a square, or drag a box of them.",
  },
  (grid, stroke) => {
    const { x, y, width, height } = squaresUnder(grid, stroke);
    const already = new Set(grid.difficult.map(String));
    const squares: Point[] = Array.from({ length: width * height }, (_, index) => [
      x + (index % width),
      y + Math.floor(index / width),
    ]);
    return { draw: { difficult: squares.filter((square) => !already.has(String(square))) } };
  },
  { tapped: true },
);

export const erase = builder(
  {
    name: "Erase",
    key: "E",
    icon: "M9 20l-5-5L14 5l7 7-8 8zm0 0h11M9 10l7 7",
    hint: "Tap a wall, a door or difficult ground, or drag a box over all that should go.",
    onCorners: true,
  },
  (grid, { from, to }) => {
    const box = grown(around([from, to]), NEAR);
    const doomed =
      from === to ? nearestTo(grid, to) : (length: Segment) => holds(box, middleOf(length));
    const { broken, lost, left } = breach(grid.walls, doomed);
    const doors = grid.doors.filter(({ along }) => doomed(along));
    const difficult = grid.difficult.filter(([x, y]) =>
      from === to
        ? lost.length + doors.length === 0 && String([x, y]) === String(squareAt(to))
        : holds(box, [x + 0.5, y + 0.5]),
    );
    return { draw: { walls: left }, erase: { walls: broken, doors, difficult }, lost };
  },
  { tapped: true },
);

/**
 * A tool that shows a change while it is drawn, and sends it when it is done.
 * @param setting Whether a single tap is a stroke.
 */
function builder(
  naming: Naming,
  changeBy: (grid: Grid, stroke: Stroke) => Change,
  { tapped = false }: { tapped?: boolean } = {},
): Tool {
  const preview: Tool["preview"] = ({ grid }, stroke) => {
    if (!grid) return null;
    const change = changeBy(grid, stroke);
    const boxed = change.lost && !change.draw?.doors && stroke.from !== stroke.to;
    return [
      sketched(change),
      boxed && region(around([stroke.from, stroke.to])),
      !tapped && [dot(cornerAt(grid, stroke.from)), dot(cornerAt(grid, stroke.to))],
    ];
  };
  const finish: Tool["finish"] = (surface, stroke) => {
    const { draw = {}, erase = {} } = surface.grid ? changeBy(surface.grid, stroke) : {};
    const changes = [draw, erase].flatMap((features) => Object.values(features).flat());
    return changes.length > 0 ? surface.act({ type: "edit_grid", draw, erase }) : undefined;
  };
  const dab: (point: Point) => Stroke = (point) => ({ from: point, to: point, adding: false });
  return {
    ...naming,
    preview,
    finish,
    hover: (surface, point) => preview(surface, dab(point)),
    tap: tapped ? (surface, point) => surface.finish(dab(point)) : undefined,
  };
}

function sketched({ draw = {}, erase = {}, lost }: Change) {
  const along = ({ doors = [] }: Features) => doors.map((one) => one.along);
  return (
    <g class="sketch">
      <path class="area" d={tiled([...(draw.difficult ?? []), ...(erase.difficult ?? [])])} />
      <path class="lost" d={traced([...(lost ?? []), ...along(erase)])} />
      <path class="built" d={traced([...((!lost && draw.walls) || []), ...along(draw)])} />
    </g>
  );
}

function cornerAt({ width, height }: Grid, [x, y]: Point): Point {
  return [clamp(Math.round(x), 0, width), clamp(Math.round(y), 0, height)];
}

function between(grid: Grid, { from, to }: Stroke): Segment {
  return [...cornerAt(grid, from), ...cornerAt(grid, to)];
}

/** The side of a square that is nearest a point. */
function sideAt(grid: Grid, point: Point): Segment {
  const [x, y] = cornerAt(grid, point);
  const { x: column, y: row } = squaresUnder(grid, { from: point, to: point });
  const upright = Math.abs(point[0] - x) < Math.abs(point[1] - y);
  return upright ? [x, row, x, row + 1] : [column, y, column + 1, y];
}

function hasLength([x1, y1, x2, y2]: Segment) {
  return x1 !== x2 || y1 !== y2;
}

/** Whether a door stands where this length of wall does. */
function fills(length: Segment) {
  return ({ along }: { along: Segment }) => offSegment(middleOf(length), along) < NEAR;
}

/** Tells the door or length of wall that is nearest a point from all others. */
function nearestTo({ walls, doors }: Grid, point: Point) {
  const all = [...walls, ...doors.map((one) => one.along)];
  const least = all.reduce((off, one) => Math.min(off, offSegment(point, one)), NEAR);
  return (length: Segment) => offSegment(point, length) < least + 1e-9;
}
