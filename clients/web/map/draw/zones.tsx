import type { Box } from "../geometry";
import type { PlacedZone } from "../layout";
import { GAP, nameHeight, namePoint, PADDING } from "../zone-layout";
import { MapText } from "./marks";

export function ZoneBoard({ zones }: { zones: PlacedZone[] }) {
  const borders = zones.flatMap(({ box, neighbours }) =>
    zones.filter(({ name }) => neighbours.includes(name)).map((to) => borderPath(box, to.box)),
  );
  return (
    <>
      <path class="border" d={borders.join("")} />
      {zones.map(({ name, box }) => (
        <g key={name} class="zone">
          <rect {...box} rx={0.25} />
          <MapText text={name} at={namePoint(box)} height={fittedHeight(name, box)} />
        </g>
      ))}
    </>
  );
}

/** A line between two zones, which swings wide of any zone that lies between them in a column. */
function borderPath(from: Box, to: Box) {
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

/** The height of text at which a name spans no more than its zone. */
function fittedHeight(name: string, { width }: Box) {
  return Math.min(nameHeight(width), (width - 2 * PADDING) / (0.55 * name.length));
}
