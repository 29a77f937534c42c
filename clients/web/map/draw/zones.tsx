// Zones have neighbours and no positions, so they are laid out by how many borders apart they are.

import type { Card, Zone, Zones } from "frames";
import type { Box, Point } from "../geometry";
import { centreOf, grown, holds } from "../geometry";
import type { Plan } from "../layout";
import { lettering } from "./token";

const GAP = 0.7;
const PADDING = 0.2;

export function zonePlan({ zones }: Zones, placed: Card[]): Plan {
  const rank = (card: Card) => (card.down ? 2 : card.side === "party" ? 0 : 1);
  const cards = placed.toSorted((a, b) => rank(a) - rank(b));
  const within = (name: string) => cards.filter((card) => card.place === name);
  const crowd = Math.max(...zones.map((zone) => within(zone.name).length));
  const across = Math.max(3, Math.ceil(Math.sqrt(crowd)));
  const width = across + 2 * PADDING;
  const headroom = 2 * nameHeight({ width });
  const height = Math.max(2, Math.ceil(crowd / across)) + headroom + PADDING;
  const columns = layOut(zones);
  const rows = Math.max(...columns.map((column) => column.length));
  const rooms = columns.flatMap((column, left) =>
    column.map((name, top) => {
      const y = (top + (rows - column.length) / 2) * (height + GAP);
      return { name, box: { x: left * (width + GAP), y, width, height } };
    }),
  );
  const boxes = new Map(rooms.map(({ name, box }) => [name, box]));
  const figures = rooms.flatMap(({ name, box }) =>
    within(name).map((card, index) => {
      const x = box.x + PADDING + (index % across);
      return { card, spot: { x, y: box.y + headroom + Math.floor(index / across), size: 1 } };
    }),
  );
  const borders = zones.flatMap(({ name, neighbours }) =>
    neighbours.map((other) => {
      const [from, to] = [boxes.get(name), boxes.get(other)];
      return from && to ? border(from, to) : "";
    }),
  );
  const extent = {
    width: columns.length * (width + GAP) - GAP,
    height: rows * (height + GAP) - GAP,
  };
  const stops = [
    ...rooms.map(({ box }) => heading(box)),
    ...figures.map(({ spot }) => centreOf(spot)),
  ];
  return {
    bounds: grown({ x: 0, y: 0, ...extent }, 0.45),
    label: zones.map((zone) => inWords(zone, zones)).join(" "),
    ground: [<path class="border" d={borders.join("")} />, rooms.map(room)],
    figures,
    placeAt: (point) => rooms.find(({ box }) => holds(box, point))?.name ?? null,
    boxAt: (place) => boxes.get(String(place)),
    step: (from, way) => nearestAhead(from, way, stops),
  };
}

function room({ name, box }: { name: string; box: Box }) {
  return (
    <g class="zone">
      <rect {...box} rx={0.25} />
      {lettering(name, ...heading(box), fit(name, box))}
    </g>
  );
}

function heading({ x, y, width }: Box): Point {
  return [x + width / 2, y + nameHeight({ width })];
}

/** A crowd makes every zone large and so the map small, and names grow to stay legible. */
function nameHeight({ width }: { width: number }) {
  return Math.max(0.42, width / 11);
}

function nearestAhead([x, y]: Point, [right, down]: Point, stops: Point[]) {
  const ahead = (stop: Point) => (stop[0] - x) * right + (stop[1] - y) * down;
  const aside = (stop: Point) => (stop[0] - x) * down + (stop[1] - y) * right;
  const cost = (stop: Point) => ahead(stop) + 3 * Math.abs(aside(stop));
  return stops.filter((stop) => ahead(stop) > 0.1).sort((a, b) => cost(a) - cost(b))[0] ?? [x, y];
}

/** A border goes both ways, whichever of its zones lists it. */
export function beside(name: string, all: Zone[]) {
  const own = all.find((zone) => zone.name === name)?.neighbours ?? [];
  const linked = all.filter((zone) => own.includes(zone.name) || zone.neighbours.includes(name));
  return linked.map((zone) => zone.name);
}

/** Columns of names, each one border further from the first zone than the last. */
function layOut(all: Zone[]) {
  const left = new Set(all.map((zone) => zone.name));
  const columns: string[][] = [];
  for (const start of left) {
    left.delete(start);
    let column = [start];
    while (column.length > 0) {
      columns.push(column);
      column = column.flatMap((name) => beside(name, all)).filter((name) => left.delete(name));
    }
  }
  return columns;
}

/**
 * A line between two zones, which swings wide of any zone that lies between them in a column.
 */
function border(from: Box, to: Box) {
  const { width, height } = from;
  const [y1, y2] = [from.y + height / 2, to.y + height / 2];
  if (from.x !== to.x) {
    const [x1, x2] = from.x < to.x ? [from.x + width, to.x] : [from.x, to.x + width];
    const lean = Math.sign(y2 - y1) * Math.min(Math.abs(y2 - y1) / 2, height / 3);
    return `M${x1} ${y1 + lean}L${x2} ${y2 - lean}`;
  }
  if (Math.abs(y2 - y1) < 2 * height) return `M${from.x + width / 2} ${y1}V${y2}`;
  return `M${from.x + width} ${y1}h${GAP / 2}V${y2}h${-GAP / 2}`;
}

/** The height of lettering at which a name spans no more than its zone. */
function fit(name: string, { width }: { width: number }) {
  return Math.min(nameHeight({ width }), (width - 2 * PADDING) / (0.55 * name.length));
}

function inWords({ name }: Zone, all: Zone[]) {
  return `${name} borders ${beside(name, all).join(", ") || "nothing"}.`;
}
