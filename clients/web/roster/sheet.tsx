// A combatant's sheet, as far as this seat may read it.

import { clsx } from "clsx";
import type { Card } from "frames";
import { createCharacter, editSheet } from "../app/lazy-dialogs";
import { useSession } from "../app/session";
import { HistoryButton } from "../history/panel/gauge-history";
import { Icon } from "../ui/icons";
import { Badge } from "./badge";
import { Meters, Tags } from "./meters";

/** Rows of up to this many letters go two abreast. */
const SHORT_ROW = 19;

export function Sheet({ card: { sections, place, tags } }: { card: Card }) {
  const text = Array.isArray(place) ? place.join(", ") : place;
  const all = [
    { title: "", rows: text ? [{ label: "Place", text }] : [] },
    { title: "What its conditions do", rows: tags.filter((tag) => tag.text) },
    ...sections,
  ].filter(({ rows }) => rows.length > 0);
  if (all.length === 0) return null;
  return (
    <div class="sheet">
      {all.map(({ title, rows }) => (
        <>
          {title && <h3>{title}</h3>}
          <dl>
            {rows.map(({ label, text }) => (
              <div class={clsx(label.length + text.length > SHORT_ROW && "long")}>
                <dt>{label}</dt> <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </>
      ))}
    </div>
  );
}

/** A player's own characters, for a screen too narrow to keep the roster in sight. */
export function OwnSheets() {
  const { view } = useSession();
  const own = view.roster.flatMap((id) => view.cards[id] ?? []).filter((card) => card.yours);
  return (
    <section class="sheets" aria-label="Your sheet" tabIndex={0}>
      {own.map((card) => (
        <article key={card.id}>
          <header>
            <Badge card={card} />
            <h2>{card.name}</h2>
            <EditButton card={card} />
            <HistoryButton card={card} />
          </header>
          <Meters card={card} all />
          <Tags card={card} />
          <Sheet card={card} />
        </article>
      ))}
      {own.length === 0 && <NoCharacter />}
    </section>
  );
}

export function NoCharacter() {
  const session = useSession();
  return (
    <div class="empty">
      <p>You have no character in this fight.</p>
      {!session.readOnly && (
        <button class="primary" onClick={() => createCharacter(session)}>
          Create a character
        </button>
      )}
    </div>
  );
}

export function EditButton({ card }: { card: Card }) {
  const session = useSession();
  if (session.readOnly || !(card.yours || session.you.role === "gm")) return null;
  return (
    <button class="chip" onClick={() => editSheet(session, card)}>
      <Icon name="pen" />
      Edit sheet
    </button>
  );
}
