// A combatant's sheet, as far as this seat may read it.

import { clsx } from "clsx";
import type { Card, Section } from "frames";
import { createCharacter, editSheet } from "../app/lazy-dialogs";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { historyButton } from "../history/panel/gauge-history";
import { Icon } from "../ui/icons";
import { badge } from "./badge";
import { meters, tags } from "./meters";

/** Rows of up to this many letters go two abreast. */
const SHORT_ROW = 19;

export function sheet({ sections, place }: Card) {
  const text = Array.isArray(place) ? place.join(", ") : place;
  const where = text ? [{ title: "", rows: [{ label: "Place", text }] }] : [];
  const all = [...where, ...sections];
  return all.length > 0 && <div class="sheet">{all.map(section)}</div>;
}

/** A player's own characters, for a screen too narrow to keep the roster in sight. */
export function OwnSheets() {
  const page = usePage();
  const own = page.view.roster.flatMap((id) => page.view.cards[id] ?? []).filter((c) => c.yours);
  const whole = (card: Card) => (
    <article key={card.id}>
      <header>
        {badge(card)}
        <h2>{card.name}</h2>
        {editButton(page, card)}
        {historyButton(page, card)}
      </header>
      {meters(card, true)}
      {tags(card)}
      {sheet(card)}
    </article>
  );
  return (
    <section class="sheets" aria-label="Your sheet" tabIndex={0}>
      {own.map(whole)}
      {own.length === 0 && characterless(page)}
    </section>
  );
}

export function characterless(page: Page) {
  return (
    <div class="empty">
      <p>You have no character in this fight.</p>
      {!page.readOnly && (
        <button class="primary" onClick={() => createCharacter(page)}>
          Create a character
        </button>
      )}
    </div>
  );
}

export function editButton(page: Page, card: Card) {
  return (
    (card.yours || page.you.role === "gm") &&
    !page.readOnly && (
      <button class="chip" onClick={() => editSheet(page, card)}>
        <Icon name="pen" />
        Edit sheet
      </button>
    )
  );
}

function section({ title, rows }: Section) {
  return (
    <>
      {title && <h3>{title}</h3>}
      <dl>{rows.map(row)}</dl>
    </>
  );
}

function row({ label, text }: Section["rows"][number]) {
  const long = label.length + text.length > SHORT_ROW;
  return (
    <div class={clsx(long && "long")}>
      <dt>{label}</dt> <dd>{text}</dd>
    </div>
  );
}
