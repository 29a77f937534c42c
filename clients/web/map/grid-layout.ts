import type { Card, Grid } from "frames";
import { clamp, contains, type Point, padded, squareAt } from "./geometry";
import type { Layout } from "./layout";

export function gridLayout(grid: Grid, placed: Card[]): Layout {
  const { width, height } = grid;
  const floor = { x: 0, y: 0, width, height };
  return {
    bounds: padded(floor, 0.6 * numberedEvery(grid) ** 0.75),
    label: `A map of ${width} by ${height} squares. Each combatant's card gives its place.`,
    zones: [],
    tokens: placed
      .toSorted((a, b) => +b.down - +a.down || b.size - a.size)
      .map((card) => {
        const [x, y] = card.place as Point;
        return { card, spot: { x, y, size: card.size } };
      }),
    placeAt: (point) => (contains(floor, point) ? squareAt(point) : null),
    boxAt: (place) =>
      typeof place === "string" ? undefined : { x: place[0], y: place[1], width: 1, height: 1 },
    // A point on a corner stays on corners, and one in the middle of a square stays in middles.
    step: ([x, y], [right, down]) => [
      clamp(x + right, x % 1, width - (x % 1)),
      clamp(y + down, y % 1, height - (y % 1)),
    ],
  };
}

export function numberedEvery({ width, height }: Grid) {
  const longest = Math.max(width, height);
  return longest <= 32 ? 1 : longest <= 100 ? 5 : 10;
}
