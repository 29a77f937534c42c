// The history of a gauge or a condition.

import { clsx } from "clsx";
import type { Card, Meter, Shift, TraceCondition, TraceGauge } from "frames";
import type { Page } from "../../app/session";
import { signed } from "../../story/sums";
import { sign } from "../icons";
import { askableLine } from "../lines";
import { onceAnswered } from "./frame";
import type { TraceLeaf } from "./navigation";
import { pager } from "./search";

export function historyButton({ history }: Page, { id, name }: Card) {
  const onClick = () => history.panel.open({ kind: "trace", combatant: id, name });
  return (
    <button class="chip" onClick={onClick}>
      {sign("history")}History
    </button>
  );
}

export function tracing(page: Page, leaf: TraceLeaf) {
  const { view, live, history, redraw } = page;
  const subjects = subjectsOf(leaf, view.cards[leaf.combatant] ?? live.cards[leaf.combatant]);
  const chosen = subjects.find(({ label }) => label === leaf.of?.label) ?? subjects[0];
  const turn = (change: Partial<TraceLeaf>) => Object.assign(leaf, change) && redraw();
  const chip = (of: Subject) => (
    <button class="chip" aria-pressed={of === chosen} onClick={() => turn({ of, before: null })}>
      {of.label}
    </button>
  );
  const reply =
    chosen && history.queries.latest({ ...chosen.enquiry, before: leaf.before }, "trace");
  return {
    title: `History of ${leaf.name}`,
    body: chosen ? (
      [
        <div class="chips">{subjects.map(chip)}</div>,
        onceAnswered(reply, ({ shifts, earlier }) => (
          <>
            <ol class="shifts">
              {shifts.map((one, at) => shift(page, one, shifts[at - 1])).reverse()}
            </ol>
            {pager(leaf.before, earlier, (before) => turn({ before }))}
          </>
        )),
      ]
    ) : (
      <p class="empty">You can see no gauge or condition.</p>
    ),
  };
}

export type Subject = { label: string; enquiry: TraceGauge | TraceCondition };

/** Health comes first. A condition that is being read stays, even if it ends meanwhile. */
function subjectsOf({ combatant, of }: TraceLeaf, card: Card | undefined): Subject[] {
  const gauges: Subject[] = (card?.meters ?? [])
    .toSorted((a, b) => +b.vital - +a.vital)
    .map(({ key, label }) => ({ label, enquiry: { type: "gauge", combatant, gauge: key } }));
  const conditions: Subject[] = (card?.tags ?? []).map(({ label }) => ({
    label,
    enquiry: { type: "condition", combatant, name: label },
  }));
  const all = [...gauges, ...conditions];
  return of && !all.some(({ label }) => label === of.label) ? [...all, of] : all;
}

function shift(
  { history }: Page,
  { seq, in_view, meter, tag, lines }: Shift,
  before: Shift | undefined,
) {
  const [now, was] = [meter?.value ?? null, before?.meter?.value ?? null];
  const change = now !== null && was !== null && now - was;
  const state = meter ? reading(meter) : tag && [tag.label, tag.note].filter(Boolean).join(" ");
  return (
    <li key={seq}>
      <div class="state">
        <strong>{state ?? (in_view ? "Ended" : "Out of view")}</strong>
        {!!change && (
          <span class={clsx("delta", change < 0 ? "loss" : "gain")}>{` ${signed(change)}`}</span>
        )}
        <button
          class="seq"
          title="Go to this moment"
          onClick={() => history.goTo(seq)}
        >{`#${seq}`}</button>
      </div>
      <ol class="lines flush">{lines.map((line) => askableLine(history, line))}</ol>
    </li>
  );
}

function reading({ value, maximum, words }: Meter) {
  if (value === null) return words;
  return maximum === null ? String(value) : `${value} of ${maximum}`;
}
