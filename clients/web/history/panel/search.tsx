// Finding lines anywhere in the fight, by their words, their combatant and their kind.

import { signal } from "@preact/signals";
import type { Line, SearchStory } from "frames";
import { perFight, useSession } from "../../app/session";
import { withText } from "../../ui/events";
import { lengthLimit } from "../../ui/length-limit";
import { NumberedLines } from "../askable-line";
import { NoAnswer, Pager } from "./controls";

type Query = Required<Omit<SearchStory, "limit">>;
type Kind = Query["kinds"][number];

const KINDS: [Kind, string][] = [
  ["roll", "Rolls"],
  ["harm", "Damage"],
  ["healing", "Healing"],
  ["condition", "Conditions"],
  ["fall", "Falls"],
  ["ruling", "Rulings"],
  ["correction", "Corrections"],
  ["talk", "Talk"],
];

const queryOf = perFight(() =>
  signal<Query>({
    type: "search",
    text: "",
    combatant: null,
    kinds: [],
    with_undone: false,
    before: null,
  }),
);

export function Search() {
  const session = useSession();
  const { view, live, history } = session;
  const query = queryOf(session);
  const { text, combatant, kinds, with_undone, before } = query.value;
  const reply = history.queries.latest(query.value, "matches");
  const edit = (change: Partial<Query>) => {
    query.value = { ...query.value, before: null, ...change };
  };
  const toggle = (kind: Kind) =>
    edit({ kinds: kinds.includes(kind) ? kinds.filter((one) => one !== kind) : [...kinds, kind] });
  const toggleUndone = () => edit({ with_undone: !with_undone });
  // Someone who has left the fight can be picked from a moment at which they were in it.
  const cards = Object.values({ ...view.cards, ...live.cards });
  return (
    <div class="search" role="search">
      <input
        type="search"
        aria-label="Words to find"
        placeholder="Words to find"
        ref={lengthLimit(120)}
        data-first
        value={text}
        onInput={withText((typed) => edit({ text: typed.replace(/\p{Cc}/gu, " ") }))}
      />
      <select
        aria-label="Involving"
        value={combatant ?? ""}
        onChange={withText((id) => edit({ combatant: id || null }))}
      >
        <option value="">Anyone</option>
        {cards.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <div class="chips">
        {KINDS.map(([kind, label]) => (
          <button class="chip" aria-pressed={kinds.includes(kind)} onClick={() => toggle(kind)}>
            {label}
          </button>
        ))}
        <button class="chip" aria-pressed={with_undone} onClick={toggleUndone}>
          With undone
        </button>
      </div>
      {reply?.type === "matches" ? (
        <>
          <small role="status">{countOfMatches(reply.total)}</small>
          <NumberedLines panel={history.panel} lines={latestFirst(reply.lines)} view={live} />
          <Pager before={before} earlier={reply.earlier} onTurn={(seq) => edit({ before: seq })} />
        </>
      ) : (
        <NoAnswer reply={reply} />
      )}
    </div>
  );
}

function countOfMatches(total: number) {
  if (total < 2) return total ? "1 line" : "No line matches.";
  return `${total.toLocaleString("en")} lines, the latest first`;
}

/** The lines of one moment stay in the order that they were told. */
function latestFirst(lines: Line[]) {
  return lines.toSorted((a, b) => b.seq - a.seq);
}
