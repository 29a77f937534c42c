// Revealing and covering, a room or a box at a time.

import type { Grid } from "frames";
import { Region } from "../draw/marks";
import { memo } from "../draw/memo";
import { type Box, boundingBox, boxPath, clamp, type Point, squareAt } from "../geometry";
import type { MapState } from "../map-state";
import { roomAt } from "../walls";
import type { Tool } from "./index";

type BoxTuple = [x: number, y: number, width: number, height: number];

export const reveal = fogTool(false, {
  name: "Reveal",
  key: "F",
  icon: "eye",
  hint: "Tap a room, or drag a box, to show it to the players.",
});

export const cover = fogTool(true, {
  name: "Cover",
  key: "L",
  icon: "cloud",
  hint: "Tap a room, or drag a box, to hide it from the players.",
});

/** The box of whole squares that a stroke spans. */
export function squaresUnder(
  { width, height }: Grid,
  { from, to }: { from: Point; to: Point },
): Box {
  const box = boundingBox(
    [from, to].map(([x, y]) => squareAt([clamp(x, 0, width - 1), clamp(y, 0, height - 1)])),
  );
  return { ...box, width: box.width + 1, height: box.height + 1 };
}

function fogTool(covered: boolean, details: Pick<Tool, "name" | "key" | "icon" | "hint">): Tool {
  const paint = (map: MapState, area: Box[]) => {
    const boxes = area.map(({ x, y, width, height }): BoxTuple => [x, y, width, height]);
    return boxes.length > 0 ? map.act({ type: "paint_fog", covered, boxes }) : undefined;
  };
  return {
    ...details,
    Preview: ({ map: { grid }, stroke }) => grid && <Region box={squaresUnder(grid, stroke)} />,
    finish: (map, stroke) => paint(map, map.grid ? [squaresUnder(map.grid, stroke)] : []),
    Hover: ({ map, point }) => <RoomHighlight room={roomUnder(map, point)} />,
    tap: (map, point) => paint(map, inRuns(roomUnder(map, point))),
  };
}

const RoomHighlight = memo(({ room }: { room: Point[] }) => (
  <path class="area" d={inRuns(room).map(boxPath).join("")} />
));

function roomUnder({ grid, layout }: MapState, point: Point) {
  return grid && layout.placeAt(point) ? roomAt(grid, squareAt(point)) : [];
}

/** Squares that follow one another in a row become one box. */
function inRuns(squares: Point[]) {
  const runs: Box[] = [];
  for (const [x, y] of squares.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.width === x) last.width += 1;
    else runs.push({ x, y, width: 1, height: 1 });
  }
  return runs;
}
