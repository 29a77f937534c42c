// Who acts when, and what expires, from now onwards.

import { clsx } from "clsx";
import type { Card, Entry, Expiry, View } from "frames";
import type { Page } from "../app/session";
import { tapCard } from "../offers/visible-offers";
import { badge } from "../roster/badge";
import { Icon } from "../ui/icons";

/** One thing that is due, for one combatant or for a crowd. */
type Due = { at: number | null; text: string; expiry: boolean; cards: [Card, ...Card[]] };

const MOST_SHOWN = 24;

export function timeline(page: Page) {
  const all = dues(page.view);
  const named = new Set();
  const items = all.slice(0, MOST_SHOWN).map((due, index) => {
    const first = due.at !== null && due.at !== all[index - 1]?.at;
    const name = `${due.cards[0].id} ${due.at} ${due.text}`;
    const key = named.has(name) ? index : name;
    named.add(name);
    return (
      <li key={key}>
        {first && marker(due.at ?? 0, page.view.timeline.now)}
        {entry(page, due)}
      </li>
    );
  });
  const later = all.length - items.length;
  return (
    items.length > 0 && (
      <ol class="timeline" aria-label="Timeline">
        {items}
        {later > 0 && <li>{`and ${later} more`}</li>}
      </ol>
    )
  );
}

/**
 * A condition that ends as someone acts comes just before them. One that has a time comes first
 * among whatever is due then.
 */
function inOrder({ timeline: { entries, expiries, now } }: View): (Entry & { expiry?: boolean })[] {
  const ends = ({ combatant, condition }: Expiry, at: number | null) => ({
    combatant,
    at,
    text: condition,
    expiry: true,
  });
  const timed = expiries.filter(({ at }) => at !== null).map((one) => ends(one, one.at));
  const acts = entries.flatMap((entry) => {
    const ended = expiries.filter(({ until_acts }) => until_acts === entry.combatant);
    const next = ended.length > 0 && entries.find((one) => one.combatant === entry.combatant);
    return entry === next ? [...ended.map((one) => ends(one, entry.at)), entry] : [entry];
  });
  return [...timed, ...acts].sort((a, b) => (a.at ?? now) - (b.at ?? now));
}

/** Foes who do the same thing one after another share an entry. */
export function dues(view: View) {
  const all: Due[] = [];
  for (const { combatant, at: planned, text, expiry = false } of inOrder(view)) {
    // Whatever has been held past its time is due now.
    const at = planned === null ? null : Math.max(planned, view.timeline.now);
    const [card, last] = [view.cards[combatant], all.at(-1)];
    if (!card) continue;
    const alike = last?.at === at && last.text === text && last.expiry === expiry;
    if (alike && (expiry || !(card.player || last.cards[0].player))) last.cards.push(card);
    else all.push({ at, text, expiry, cards: [card] });
  }
  return all;
}

export function marker(at: number, now: number) {
  if (at <= now)
    return (
      <span class="when present">
        <b>Now</b>
      </span>
    );
  return (
    <span class="when">
      <b>{at}</b>
      <small>{` in ${at - now}`}</small>
    </span>
  );
}

function entry(page: Page, { at, text, expiry, cards }: Due) {
  const [card] = cards;
  const { view, you, ui } = page;
  const who = cards.length > 1 ? `${card.name} +${cards.length - 1}` : card.name;
  const [headline, detail] = expiry ? [`${text} ends`, who] : [who, text];
  const awaited = !expiry && view.waiting.includes(card.id) && (at ?? 0) <= view.timeline.now;
  const own = you.role === "player" && card.yours;
  const onClick = () =>
    cards.length > 1 && you.role === "gm"
      ? ui.selectGroup(cards.map(({ id }) => id))
      : tapCard(page, card);
  return (
    <button
      class={clsx(awaited && "due", expiry && "expiry", own && "own")}
      title={`${headline}: ${detail}`}
      onClick={onClick}
    >
      {expiry ? <Icon name="hourglass" /> : badge(card)}
      <span class="what">
        <strong>{headline}</strong>
        <small>{detail && ` ${detail}`}</small>
      </span>
    </button>
  );
}
