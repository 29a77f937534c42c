// What is drawn over a map for a moment.

import { clsx } from "clsx";
import type { Camera } from "../camera";
import type { Box, Point } from "../geometry";
import { centreOf, clamp, grown, holds, traced } from "../geometry";
import type { Figure } from "../layout";
import { lettering } from "./token";

const LABEL_PX = 14;
const SIGNPOST_PX = 12;

/**
 * Words above a point, which stay the same size on the screen.
 * @param scale Pixels to a square.
 */
export function label(text: string, [x, y]: Point, scale: number) {
  const height = LABEL_PX / scale;
  return <g class="label">{lettering(text, x, y - 0.55 - height * 0.7, height)}</g>;
}

export function distance(from: Point, to: Point, feet: number, scale: number) {
  return (
    <g class="ruler">
      <path class="casing" d={traced([[...from, ...to]])} />
      <path class="tape" d={traced([[...from, ...to]])} />
      {label(`${feet} ft`, to, scale)}
    </g>
  );
}

/** Arrows round the frame's edge, towards those who stand outside it. A crowd shares one. */
export function signposts(figures: Figure[], { shown, scale }: Camera) {
  const size = SIGNPOST_PX / scale;
  const edge = grown(shown, -size);
  const posts = new Map();
  for (const { card, spot } of figures) {
    const [column, row] = centreOf(spot);
    if (card.down || holds(grown(shown, spot.size / 4), [column, row])) continue;
    const x = clamp(column, edge.x, edge.x + edge.width);
    const y = clamp(row, edge.y, edge.y + edge.height);
    const degrees = (Math.atan2(row - y, column - x) * 180) / Math.PI;
    const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${size})`;
    const d = card.side === "party" ? "M.7 0L-.3 .55a.6 .6 0 110-1.1z" : "M.7 0l-1.1 .7v-1.4z";
    const near = [card.side, Math.round(x / size / 3), Math.round(y / size / 3)];
    posts.set(
      String(near),
      <path class={clsx("signpost", card.side)} d={d} transform={transform} />,
    );
  }
  return [...posts.values()];
}

export function region(box: Box) {
  return <rect class="region" {...box} />;
}

export function dot([x, y]: Point) {
  return <path class="dot" d={`M${x} ${y}h0`} />;
}
