// Finding lines anywhere in the fight, by their words, their combatant and their kind.

import type { Matches, SearchStory } from "frames";
import type { Page } from "../../app/session";
import { isUndone } from "../../story/line";
import { withText } from "../../ui/events";
import { lengthLimit } from "../../ui/length-limit";
import { numberedLines } from "../lines";
import { onceAnswered } from "./frame";

type Kind = NonNullable<SearchStory["kinds"]>[number];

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

const everything = (): Required<Omit<SearchStory, "limit">> => ({
  type: "search",
  text: "",
  combatant: null,
  kinds: [],
  with_undone: false,
  before: null,
});

export function searching(page: Page) {
  const { live, history, keepForFight, redraw } = page;
  const sought = keepForFight(everything);
  const seek = (change: Partial<SearchStory>) => {
    Object.assign(sought, { before: null }, change);
    redraw();
  };
  const filter = (label: string, on: boolean, change: object) => (
    <button class="chip" aria-pressed={on} onClick={() => seek(change)}>
      {label}
    </button>
  );
  const kind = ([name, label]: [Kind, string]) => {
    const others = sought.kinds.filter((one) => one !== name);
    const on = others.length < sought.kinds.length;
    return filter(label, on, { kinds: on ? others : [...others, name] });
  };
  // Someone who has left the fight can be picked from a moment at which they were in it.
  const cards = Object.values({ ...page.view.cards, ...live.cards });
  return (
    <div class="search" role="search">
      <input
        type="search"
        aria-label="Words to find"
        placeholder="Words to find"
        ref={lengthLimit(120)}
        data-first={true}
        value={sought.text}
        onInput={withText((text) => seek({ text: text.replace(/\p{Cc}/gu, " ") }))}
      />
      <select
        aria-label="Involving"
        value={sought.combatant ?? ""}
        onChange={withText((id) => seek({ combatant: id || null }))}
      >
        <option value="">Anyone</option>
        {cards.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <div class="chips">
        {KINDS.map(kind)}
        {filter("With undone", sought.with_undone, { with_undone: !sought.with_undone })}
      </div>
      {onceAnswered(history.queries.latest(sought, "matches"), (matches) => (
        <>
          <p class="count" role="status">
            {counted(matches)}
          </p>
          {numberedLines(history, newestFirst(matches), (line) => isUndone(line, live))}
          {pager(sought.before, matches.earlier, (before) => seek({ before }))}
        </>
      ))}
    </div>
  );
}

/** @param before Where the page on show ends, unless it is the latest. */
export function pager(
  before: number | null | undefined,
  earlier: number | null,
  turn: (before: number | null) => void,
) {
  return (
    <div class="pager">
      {!!before && <button onClick={() => turn(null)}>Latest</button>}
      {earlier !== null && <button onClick={() => turn(earlier)}>Earlier</button>}
    </div>
  );
}

function counted({ total }: Matches) {
  if (total < 2) return total ? "1 line" : "No line matches.";
  return `${total.toLocaleString("en")} lines, the latest first`;
}

/** The lines of one moment stay in the order that they were told. */
function newestFirst({ lines }: Matches) {
  return lines.toSorted((a, b) => b.seq - a.seq);
}
