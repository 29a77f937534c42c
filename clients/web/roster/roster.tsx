// Everyone in the fight, by side.

import { signal } from "@preact/signals";
import { clsx } from "clsx";
import type { Card, View } from "frames";
import { useState } from "preact/hooks";
import { createCharacter, openBestiary, openFiles, openLibrary } from "../app/lazy-dialogs";
import { perFight, type Session, useSession } from "../app/session";
import { isFolded, isWide, showsMenu } from "../gm/panels";
import { QuickRulings } from "../gm/quick-rulings";
import { Icon } from "../ui/icons";
import { RosterCard } from "./card";

const SIDES = { party: "Party", foes: "Foes" };
/** Past this many, a side's cards take one line each and the roster can be searched. */
const CROWD = 10;
const SEARCH_LABEL = "Find by name or condition";

/** The shortcuts that step through the roster need the search too. */
const searchOf = perFight(() => signal(""));

/** The cards that the search lets through, in the order that they are shown. */
export function listedCards(session: Session) {
  const { view } = session;
  const isSearched = isCrowded(view) && !isFolded(session, "roster");
  const words = isSearched ? searchOf(session).value.toLowerCase().match(/\S+/g) : null;
  const everyone = view.roster.flatMap((id) => view.cards[id] ?? []);
  const cards = words ? everyone.filter((card) => matches(card, words)) : everyone;
  return Object.keys(SIDES).flatMap((side) => cards.filter((card) => card.side === side));
}

function isCrowded({ roster }: View) {
  return roster.length > CROWD;
}

function matches({ name, tags, down, secrecy, known_as }: Card, words: string[]) {
  const alias = secrecy?.alias ?? known_as;
  const known = [name, down && "down", alias, secrecy?.presence === "hidden" && "hidden"];
  const text = [...known, ...tags.map((tag) => tag.label)].filter(Boolean).join(" ");
  return words.every((word) => text.toLowerCase().includes(word));
}

/** On a narrow screen, a crowd's cards are not built until their tab is opened. */
export function Roster() {
  const session = useSession();
  const { view, you, readOnly, ui } = session;
  if (!isWide.value && session.tab !== "roster" && isCrowded(view)) return null;
  const cards = listedCards(session);
  const rules = you.role === "gm" && !readOnly;
  const nobody = view.roster.length > 0 ? "Nobody matches." : "Nobody is in the fight yet.";
  return (
    <section class="roster" aria-label="Roster">
      {rules && <AddButtons />}
      {isCrowded(view) && <SearchBox />}
      <div class="sides">
        {Object.entries(SIDES).map(([side, title]) => (
          <Side
            key={side}
            title={title}
            cards={cards.filter((card) => card.side === side)}
            rules={rules}
          />
        ))}
        {cards.length === 0 && <p class="empty">{nobody}</p>}
      </div>
      {rules && ui.selection.length > 1 && !showsMenu(session) && !isFolded(session, "roster") && (
        <GroupBar />
      )}
    </section>
  );
}

function AddButtons() {
  const session = useSession();
  return (
    <div class="add-buttons">
      <button class="chip to-bestiary" title="Bestiary" onClick={() => openBestiary(session)}>
        <Icon name="book" />
        <span class="word">Bestiary</span>
      </button>
      <button class="chip" title="New character" onClick={() => createCharacter(session)}>
        <Icon name="person" />
        <span class="word">New character</span>
      </button>
      <button class="chip" title="Library" onClick={() => openLibrary(session)}>
        <Icon name="pen" />
        <span class="word">Library</span>
      </button>
      <button
        class="chip"
        aria-label="Files"
        title="Import and save files"
        onClick={() => openFiles(session)}
      >
        <Icon name="file" />
      </button>
    </div>
  );
}

function SearchBox() {
  const search = searchOf(useSession());
  return (
    <input
      class="roster-search"
      type="search"
      aria-label={SEARCH_LABEL}
      placeholder={SEARCH_LABEL}
      value={search.value}
      onInput={({ currentTarget }) => (search.value = currentTarget.value)}
    />
  );
}

function Side({ title, cards, rules }: { title: string; cards: Card[]; rules: boolean }) {
  const session = useSession();
  const { ui, view } = session;
  const [drawn] = useState(() => new Map<string, Card>());
  if (cards.length === 0) return null;
  // A card shows no place, so a crowd that walks is not drawn again.
  for (const card of cards) if (!looksAlike(card, drawn.get(card.id))) drawn.set(card.id, card);
  const isStrip = isFolded(session, "roster");
  const awaited = new Set(view.waiting);
  const standing = cards.filter((card) => !card.down).map((card) => card.id);
  const all = standing.length > 0 && standing.every((id) => ui.isSelected(id));
  return (
    <>
      <div class="side">
        <h2>
          {title}
          <small>{` ${standing.length} of ${cards.length} standing`}</small>
        </h2>
        {rules && standing.length > 1 && (
          <label class="tick">
            <input
              type="checkbox"
              aria-label={`Select all standing: ${title}`}
              checked={all}
              onChange={() => ui.selectGroup(all ? [] : standing)}
            />
          </label>
        )}
      </div>
      <ul class={clsx(cards.length > CROWD && "crowd")}>
        {cards.map((card) => (
          <RosterCard
            key={card.id}
            card={drawn.get(card.id) ?? card}
            awaited={awaited.has(card.id)}
            rules={rules}
            isStrip={isStrip}
          />
        ))}
      </ul>
    </>
  );
}

function looksAlike(card: Card, other: Card | undefined) {
  const keys = Object.keys(card) as (keyof Card)[];
  return card === other || keys.every((key) => key === "place" || card[key] === other?.[key]);
}

function GroupBar() {
  const { ui, live } = useSession();
  const cards = ui.selection.flatMap((id) => live.cards[id] ?? []);
  return (
    <div class="tools together" role="group" aria-label="The selected">
      <div class="count">
        <strong>{cards.length} selected</strong>
        <button class="bare" aria-label="Select nobody" onClick={() => ui.select(null)}>
          <Icon name="close" />
        </button>
      </div>
      <QuickRulings cards={cards} />
    </div>
  );
}
