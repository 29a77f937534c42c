// Health over time, as lines that step at each blow.

import { clsx } from "clsx";
import type { Outline, Reading, Tally } from "frames";
import type { ComponentProps } from "preact";
import { QUARTERS } from "../../map/draw/token";

type Level = { seq: number; share: number };

const SIDES = [
  ["party", "Party"],
  ["foes", "Foes"],
] as const;
const MOST_TICKS = 8;

type SidesChartProps = { tallies: Tally[]; outline: Outline; onPick: (seq: number) => void };

/** Each side's health, as the mean share of its members. A tap goes to that moment. */
export function SidesChart({ tallies, outline, onPick }: SidesChartProps) {
  const { stops, unit } = outline;
  const lines = SIDES.map(([side, name]) => ({
    side,
    name,
    levels: meanOf(tallies.filter((tally) => tally.side === side).map(levelsOf)),
  })).filter(({ levels }) => levels.length > 0);
  const left = (levels: Level[]) => `${Math.round(100 * (levels.at(-1)?.share ?? 0))}%`;
  const summary = lines.map(({ name, levels }) => `${name} at ${left(levels)}`).join(", ");
  const onClick = ({ currentTarget, clientX }: MouseEvent) => {
    const { x, width } = (currentTarget as Element).getBoundingClientRect();
    onPick(stops[Math.round(((clientX - x) / width) * (stops.length - 1))] ?? 1);
  };
  const marks = ticks(outline);
  return (
    <figure class="sides-chart">
      <figcaption>
        {lines.map(({ side, name, levels }) => (
          <span class={clsx("legend", side)}>
            {name} <b>{left(levels)}</b>
          </span>
        ))}
      </figcaption>
      <div class="scale" aria-hidden>
        <span>100%</span>
        <span>50%</span>
        <span>0</span>
      </div>
      <Plot role="img" aria-label={`Health over time, ending with ${summary}`} onClick={onClick}>
        <path
          class="gridlines"
          d={`M0 0H1M0 .5H1M0 1H1${marks.map(({ x }) => `M${x} 0V1`).join("")}`}
        />
        {lines.map(({ side, levels }) => (
          <Curve side={side} levels={levels} outline={outline} />
        ))}
      </Plot>
      <div class="axis" aria-hidden>
        {marks.map(({ x, time }, index) => (
          <span style={{ "--along": x }}>{index ? time : `${unit} ${time}`}</span>
        ))}
      </div>
    </figure>
  );
}

export function Sparkline({ tally, outline }: { tally: Tally; outline: Outline }) {
  const levels = levelsOf(tally);
  if (levels.length === 0) return null;
  return (
    <Plot aria-hidden>
      <Curve side={tally.side} levels={levels} outline={outline} />
    </Plot>
  );
}

function Plot(props: ComponentProps<"svg">) {
  return <svg class="plot" viewBox="0 0 1 1" preserveAspectRatio="none" {...props} />;
}

function Curve({ side, levels, outline }: { side: string; levels: Level[]; outline: Outline }) {
  const start = along(outline, levels[0]?.seq ?? 0);
  const steps = levels.map(({ seq, share }) => `H${along(outline, seq)}V${(1 - share).toFixed(3)}`);
  const d = `M${start} ${1 - (levels[0]?.share ?? 1)}${steps.join("")}H1`;
  return (
    <g class={side}>
      <path class="under" d={`${d}V1H${start}z`} />
      <path class="over" d={d} />
    </g>
  );
}

/** How far through the fight a commit is, from 0 to 1. What was undone or unseen takes no room. */
function along({ stops }: Outline, seq: number) {
  let [low, high] = [0, stops.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stops[middle] ?? 0) < seq) low = middle + 1;
    else high = middle;
  }
  return Number((low / Math.max(1, stops.length - 1)).toFixed(4));
}

function ticks(outline: Outline) {
  const marks: { x: number; time: number }[] = [];
  for (const [time, seq] of outline.times) {
    const x = along(outline, seq);
    if (time > 0 && x < 0.97 && x - (marks.at(-1)?.x ?? -1) >= 1 / MOST_TICKS)
      marks.push({ x, time });
  }
  return marks;
}

/** Where a game has several gauges of health, each counts alike. */
function levelsOf({ health }: Tally) {
  return meanOf(health.map(({ readings }) => readings.flatMap(level)));
}

function level([seq, , value, maximum, words]: Reading): Level[] {
  if (value !== null) return maximum ? [{ seq, share: Math.min(1, value / maximum) }] : [];
  return words ? [{ seq, share: (QUARTERS[words] ?? 0) / 4 }] : [];
}

/** Each series counts from its first level on. */
function meanOf(series: Level[][]) {
  const changes = series.flatMap((levels, of) => levels.map((one) => ({ ...one, of })));
  const latest: Map<number, number> = new Map();
  const means: Map<number, number> = new Map();
  let sum = 0;
  for (const { seq, share, of } of changes.sort((a, b) => a.seq - b.seq)) {
    sum += share - (latest.get(of) ?? 0);
    latest.set(of, share);
    means.set(seq, Math.max(0, sum / latest.size));
  }
  return Array.from(means, ([seq, share]) => ({ seq, share }));
}
