// The last dice that the spectators saw thrown, large enough to read on a stream.

import type { Line, Sum, View } from "frames";
import { Badge } from "../roster/badge";
import { isUndone } from "../story/line";
import { Dice, diceOf, figure, hasDice, modifierOf, signed } from "../story/sums";

/**
 * Dice that change a gauge are shown with the roll before them in their commit, such as the attack.
 */
export function RollPanel({ view, lines }: { view: View; lines: Line[] }) {
  const rolls = lines.filter((line) => line.sums.some(hasDice) && !isUndone(line, view));
  const [before, last] = [rolls.at(-2), rolls.at(-1)];
  if (!last) return null;
  const gauges = Object.values(view.cards).flatMap(({ meters }) => meters.map((one) => one.label));
  const follows = before?.seq === last.seq && last.sums.some(({ label }) => gauges.includes(label));
  return (
    <section key={last.seq} class="panel roll" aria-label="Latest roll">
      {follows && <RollLine view={view} line={before} />}
      <RollLine view={view} line={last} />
    </section>
  );
}

function RollLine({ view, line: { text, tone, sums, marks } }: { view: View; line: Line }) {
  const rolled = sums.filter(hasDice);
  const roller = view.cards[rolled[0]?.roller ?? ""];
  const byHand = marks.includes("entered") || marks.includes("overridden");
  return (
    <div class={tone ?? undefined}>
      <p>
        {roller && <Badge card={roller} />}
        <span>{text}</span>
      </p>
      {rolled.map((sum) => (
        <RollSum sum={sum} />
      ))}
      {byHand && <small>Dice entered by hand</small>}
    </div>
  );
}

function RollSum({ sum }: { sum: Sum }) {
  const added = modifierOf(sum);
  return (
    <div class="roll-sum">
      <small>{sum.label} </small>
      <Dice dice={diceOf(sum)} />
      {added !== 0 && <span> {signed(added)}</span>}
      <b>
        <span class="unseen"> makes </span>
        {figure(sum.total.value)}
      </b>
    </div>
  );
}
