// Revealing and covering, a room or a box at a time.

import type { Grid } from "frames";
import { memoize } from "../../ui/memoize";
import { region } from "../draw/marks";
import type { Box, Point } from "../geometry";
import { around, clamp, outline, squareAt } from "../geometry";
import type { Surface } from "../surface";
import { roomAt } from "../walls";
import type { Tool } from "./index";

export const reveal = fogger(false, {
  name: "Reveal",
  key: "F",
  icon: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10-3a3 3 0 100 6 3 3 0 000-6z",
  hint: "Tap a room, or drag a box, to show it to the players.",
});

export const cover = fogger(true, {
  name: "Cover",
  key: "L",
  icon: "M7 18a4 4 0 01-.5-8 6 6 0 0111.6 1A3.5 3.5 0 0117.5 18z",
  hint: "Tap a room, or drag a box, to hide it from the players.",
});

/** The box of whole squares that a stroke spans. */
export function squaresUnder(
  { width, height }: Grid,
  { from, to }: { from: Point; to: Point },
): Box {
  const box = around(
    [from, to].map(([x, y]) => squareAt([clamp(x, 0, width - 1), clamp(y, 0, height - 1)])),
  );
  return { ...box, width: box.width + 1, height: box.height + 1 };
}

function fogger(covered: boolean, naming: Pick<Tool, "name" | "key" | "icon" | "hint">): Tool {
  const paint: (surface: Surface, boxes: Box[]) => Promise<unknown> | undefined = (
    surface,
    boxes,
  ) => {
    if (boxes.length === 0) return undefined;
    return surface.act({
      type: "paint_fog",
      covered,
      boxes: boxes.map(({ x, y, width, height }) => [x, y, width, height]),
    });
  };
  return {
    ...naming,
    preview: ({ grid }, stroke) => grid && region(squaresUnder(grid, stroke)),
    finish: (surface, stroke) =>
      paint(surface, surface.grid ? [squaresUnder(surface.grid, stroke)] : []),
    hover: (surface, point) => lit(roomUnder(surface, point)),
    tap: (surface, point) => paint(surface, inRuns(roomUnder(surface, point))),
  };
}

const lit = memoize((room: Point[]) => (
  <path class="area" d={inRuns(room).map(outline).join("")} />
));

function roomUnder({ grid, plan }: Surface, point: Point) {
  return grid && plan.placeAt(point) ? roomAt(grid, squareAt(point)) : [];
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
