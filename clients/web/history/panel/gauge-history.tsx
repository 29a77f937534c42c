// The history of a gauge or a condition.

import { clsx } from "clsx";
import type { Card, Meter, Shift } from "frames";
import { useSession } from "../../app/session";
import { signed } from "../../story/sums";
import { AskableLine } from "../askable-line";
import { Action, NoAnswer, Pager } from "./controls";
import { PanelBody } from "./frame";
import type { PageOf, Subject } from "./navigation";

export function HistoryButton({ card: { id, name } }: { card: Card }) {
  const { panel } = useSession().history;
  const open = () => panel.open({ kind: "gauge", combatant: id, name });
  return <Action class="chip" icon="history" label="History" onClick={open} />;
}

export function GaugeHistory(page: PageOf<"gauge">) {
  const { view, live, history } = useSession();
  const { panel, queries } = history;
  const subjects = subjectsOf(page, view.cards[page.combatant] ?? live.cards[page.combatant]);
  const chosen = subjects.find(({ label }) => label === page.subject?.label) ?? subjects[0];
  if (!chosen) {
    return (
      <PanelBody>
        <p class="empty">You can see no gauge or condition.</p>
      </PanelBody>
    );
  }
  const reply = queries.latest({ ...chosen.query, before: page.before }, "trace");
  const choose = (subject: Subject) => panel.replace({ ...page, subject, before: null });
  const turn = (before: number | null) => panel.replace({ ...page, before });
  return (
    <PanelBody>
      <div class="chips">
        {subjects.map((subject) => (
          <button class="chip" aria-pressed={subject === chosen} onClick={() => choose(subject)}>
            {subject.label}
          </button>
        ))}
      </div>
      {reply?.type === "trace" ? (
        <>
          <ol class="gauge-changes">
            {reply.shifts
              .map((one, at, all) => <Change key={one.seq} change={one} previous={all[at - 1]} />)
              .reverse()}
          </ol>
          <Pager before={page.before} earlier={reply.earlier} onTurn={turn} />
        </>
      ) : (
        <NoAnswer reply={reply} />
      )}
    </PanelBody>
  );
}

function Change({ change, previous }: { change: Shift; previous?: Shift }) {
  const { history } = useSession();
  const { seq, in_view, meter, tag, lines } = change;
  const [now, was] = [meter?.value ?? null, previous?.meter?.value ?? null];
  const delta = now !== null && was !== null && now - was;
  const state = meter ? reading(meter) : tag && [tag.label, tag.note].filter(Boolean).join(" ");
  return (
    <li>
      <div class="state">
        <strong>{state ?? (in_view ? "Ended" : "Out of view")}</strong>
        {!!delta && <span class={clsx("delta", delta < 0 && "loss")}> {signed(delta)}</span>}
        <button class="seq" title="Go to this moment" onClick={() => history.goTo(seq)}>
          #{seq}
        </button>
      </div>
      <ol class="lines flush">
        {lines.map((line) => (
          <AskableLine panel={history.panel} line={line} />
        ))}
      </ol>
    </li>
  );
}

/** Health comes first. A condition that is being read stays, even if it ends meanwhile. */
function subjectsOf({ combatant, subject }: PageOf<"gauge">, card: Card | undefined) {
  const gauges: Subject[] = (card?.meters ?? [])
    .toSorted((a, b) => +b.vital - +a.vital)
    .map(({ key, label }) => ({ label, query: { type: "gauge", combatant, gauge: key } }));
  const conditions: Subject[] = (card?.tags ?? []).map(({ label }) => ({
    label,
    query: { type: "condition", combatant, name: label },
  }));
  const all = [...gauges, ...conditions];
  return subject && !all.some(({ label }) => label === subject.label) ? [...all, subject] : all;
}

function reading({ value, maximum, words }: Meter) {
  if (value === null) return words;
  return maximum === null ? String(value) : `${value} of ${maximum}`;
}
