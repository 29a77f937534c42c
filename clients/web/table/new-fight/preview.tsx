// A fight at a glance, before it is put on a table.

import type { Grid, Open, Recruit, Zones } from "scene";
import { servedPicture } from "../../connection/pictures";
import { counted } from "../../ui/wording";

const MOST_NAMES = 12;
const EXAMPLE = `map = "ford.dd2vtt"

[[party]]
roster = "party.xlsx"

[[foes]]
creature = "wolf"
count = 4`;

/** What stands in for the preview until there is a file to show. */
export function example(ruleset: string) {
  return (
    <div class="foretaste example">
      <p>An encounter file is a few lines of text, such as:</p>
      <pre>
        {`ruleset = "${ruleset}"\n`}
        {EXAMPLE}
      </pre>
      <small>The GM screen can also save any fight as one.</small>
    </div>
  );
}

/** @param keepParty Whether the table's own party takes the place of this one. */
export function preview({ board, recruits = [], waves = [] }: Open, keepParty: boolean) {
  const side = (name: string) => names(recruits.filter(({ side }) => side === name));
  const facts = [
    ["Party", keepParty ? "Your party, as it stands" : side("party")],
    ["Foes", side("foes")],
    ...waves.map((wave) => ["In reserve", `${wave.name}: ${names(wave.recruits)}`]),
    ["Map", ground(board)],
  ];
  return (
    <div class="foretaste">
      {board?.type === "grid" && sketch(board, recruits)}
      {board?.type === "zones" && zoneSketch(board, recruits)}
      <dl>
        {facts.map(([term, fact]) => (
          <>
            <dt>{term}</dt>
            <dd>{fact}</dd>
          </>
        ))}
      </dl>
    </div>
  );
}

function ground(board: Open["board"]) {
  if (!board) return "None: everyone is in reach";
  if (board.type === "grid") return `${board.width} × ${board.height} squares`;
  return counted(board.zones.length, "zone");
}

/** "Rat 1" and "Rat 2" are "Rat × 2". */
function names(recruits: Recruit[]) {
  const counts: Map<string, number> = new Map();
  for (const { name } of recruits) {
    const kind = name.replace(/ \d+$/, "");
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const kinds = Array.from(counts, ([kind, count]) => (count > 1 ? `${kind} × ${count}` : kind));
  const more = kinds.length > MOST_NAMES ? ` and ${kinds.length - MOST_NAMES} more` : "";
  return kinds.slice(0, MOST_NAMES).join(", ") + more || "Add them on the GM screen";
}

function zoneSketch({ zones }: Zones, recruits: Recruit[]) {
  const items = zones.map(({ name }) => {
    const here = recruits.filter(({ place }) => `${place}`.toLowerCase() === name.toLowerCase());
    const marks = here.map(({ side }) => <i data-part={side} />);
    return (
      <li>
        {name}
        <div>{marks}</div>
      </li>
    );
  });
  return (
    <ul class="zone-sketch" aria-label="Zones">
      {items}
    </ul>
  );
}

function picture({ picture, pixels_per_square, x = 0, y = 0 }: NonNullable<Grid["backdrop"]>) {
  const transform = `scale(${1 / pixels_per_square}) translate(${-x} ${-y})`;
  return <image href={servedPicture(picture)} transform={transform} />;
}

function sketch(
  { width, height, walls = [], doors = [], difficult = [], backdrop }: Grid,
  recruits: Recruit[],
) {
  if (!(width >= 1 && height >= 1 && width * height <= 1e6)) return null;
  const path = (part: string, segments: number[][]) => (
    <path data-part={part} d={segments.map((ends) => `M${ends}`).join("")} />
  );
  const columns = Array.from({ length: width + 1 }, (_, x) => [x, 0, x, height]);
  const rows = Array.from({ length: height + 1 }, (_, y) => [0, y, width, y]);
  const rough = difficult.map(([x, y]) => `M${x},${y}h1v1h-1z`).join("");
  return (
    <svg class="sketch" viewBox={`-0.2 -0.2 ${width + 0.4} ${height + 0.4}`} aria-hidden={true}>
      {backdrop && (
        <svg width={width} height={height}>
          {picture(backdrop)}
        </svg>
      )}
      <path data-part="rough" d={rough} />
      {path("lines", [...columns, ...rows])}
      {path("walls", walls)}
      {path(
        "doors",
        doors.map(({ along }) => along),
      )}
      {recruits.map(({ place, side, size = 1 }) => {
        if (!Array.isArray(place)) return null;
        const box = { x: place[0] + 0.1, y: place[1] + 0.1, width: size - 0.2, height: size - 0.2 };
        return <rect {...box} rx={side === "party" ? size : 0.15} data-part={side} />;
      })}
    </svg>
  );
}
