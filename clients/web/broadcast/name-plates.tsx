// The names of those who act, on the map.

import { clsx } from "clsx";
import { MapText } from "../map/draw/marks";
import { type Box, boxOf, middleOfBox } from "../map/geometry";
import type { PlacedToken } from "../map/layout";

const LETTER_WIDTH = 0.6;

type Props = { named: PlacedToken[]; tokens: PlacedToken[]; height: number };

export function NamePlates({ named, tokens, height }: Props) {
  const boxes = platesFor(named, tokens, height);
  return named.map(({ card }, index) => (
    <g key={card.id} class={clsx("name-plate", card.side)}>
      <MapText text={card.name} at={middleOfBox(boxes[index] as Box)} height={height} />
    </g>
  ));
}

/**
 * A name that lay on another's token would seem to be theirs. So each goes below its own, above it
 * or beside it, wherever it hides least, and never on another name.
 */
export function platesFor(named: PlacedToken[], tokens: PlacedToken[], height: number) {
  const standing = tokens.filter((one) => !one.card.down || named.includes(one));
  const bodies = standing.map(({ spot, drawn = spot }) => boxOf(drawn));
  const plates: Box[] = [];
  for (const { card, spot, drawn: { x, y, size } = spot } of named) {
    const [width, gap] = [card.name.length * LETTER_WIDTH * height, 0.3 * height];
    const [centred, level] = [x + (size - width) / 2, y + (size - height) / 2];
    const below = { x: centred, y: y + size + gap, width, height };
    const places = [
      below,
      { ...below, y: y - gap - height },
      { ...below, x: x + size + gap, y: level },
      { ...below, x: x - gap - width, y: level },
    ].filter((place) => !overlap(place, plates));
    const [best = below] = places.sort((a, b) => overlap(a, bodies) - overlap(b, bodies));
    while (overlap(best, plates)) best.y += 1.1 * height;
    plates.push(best);
  }
  return plates;
}

function overlap({ x, y, width, height }: Box, others: Box[]) {
  const shared = (start: number, length: number, other: number, otherLength: number) =>
    Math.max(0, Math.min(start + length, other + otherLength) - Math.max(start, other));
  return others.reduce(
    (area, one) => area + shared(x, width, one.x, one.width) * shared(y, height, one.y, one.height),
    0,
  );
}
