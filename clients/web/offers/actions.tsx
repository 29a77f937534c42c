// A seat's offers, by group.

import type { Card, Offer } from "frames";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { notes } from "../gm/notes";
import { reserves } from "../gm/reserves";
import { rulings } from "../gm/rulings";
import { badge } from "../roster/badge";
import { characterless } from "../roster/sheet";
import { isTalk } from "../story/chat";
import { hand } from "./combatant-offers";
import { chipGroup, offerChip, offerRow } from "./offer";
import { inHand, offersIn, offersOf } from "./visible-offers";

const MOST_AWAITED = 12;
/** Past this many, actions that belong to nobody get a row only while they are worth taking. */
const MOST_ROWS = 3;

export function Clock() {
  const page = usePage();
  const { seat, readOnly } = page;
  const { encounter } = seat;
  if (encounter?.draft && !readOnly) return null;
  const rows = offersIn(page, "clock").map((offer) => offerRow(page, offer));
  return (
    rows.length > 0 && (
      <section class="clock" aria-label="Clock">
        {rows}
      </section>
    )
  );
}

export function Actions() {
  const page = usePage();
  const rules = page.you.role === "gm" && !page.readOnly;
  const cards = inHand(page);
  const general = offersOf(page, "action", null);
  const atTable = offersOf(page, "table", null).filter((offer) => !offer.policy && !isTalk(offer));
  const mine = (group: Offer["group"]) =>
    offersIn(page, group).filter((offer) => concerns(page, offer));
  const policies = mine("table").filter((offer) => offer.policy);
  const downtime = mine("downtime");
  const rowOrChip = (offer: Offer) =>
    (general.length <= MOST_ROWS || offer.weight > 0 ? offerRow : offerChip)(page, offer);
  return (
    <section class="actions" aria-label="What you can do">
      {rules && groupOrders(page)}
      {cards.map((card) => hand(page, card))}
      {page.you.role === "player" && cards.length === 0 && characterless(page)}
      {general.length > 0 && <div class="chips">{general.map(rowOrChip)}</div>}
      {rules && (
        <>
          {othersAwaited(page, cards)}
          {reserves(page)}
        </>
      )}
      {chipGroup(page, "At the table", atTable)}
      {chipGroup(page, "Standing policies", policies)}
      {rules && rulings(page)}
      {downtime.length > 0 && (
        <details class="tucked">
          <summary>Rests and advancement</summary>
          {chipGroup(page, "", downtime)}
        </details>
      )}
      {rules && notes(page)}
    </section>
  );
}

/** Of the offers that belong to one combatant, the GM is shown the selected one's. */
function concerns({ you, ui }: Page, { key, combatant }: Offer) {
  return you.role !== "gm" || [null, ui.selected].includes(combatant) || ui.opened === key;
}

function groupOrders(page: Page) {
  const { orders, selection } = page.ui;
  const rows = orders.filter(({ group }) => group === "action").map((one) => offerRow(page, one));
  const title = `Orders for ${selection.length}`;
  return (
    rows.length > 0 && (
      <div class="hand" role="group" aria-label={title}>
        <header>
          <h2>{title}</h2>
        </header>
        <div class="rows">{rows}</div>
      </div>
    )
  );
}

function othersAwaited(page: Page, shown: Card[]) {
  const { live, ui } = page;
  const able = new Set(offersIn(page, "action").map((offer) => offer.combatant));
  const awaited = live.waiting.flatMap((id) => (able.has(id) && live.cards[id]) || []);
  const others = awaited.filter((card) => !shown.includes(card));
  const own = awaited.filter((card) => card.yours).map((card) => card.id);
  const chip = (card: Card) => (
    <button key={card.id} class="chip" onClick={() => ui.select(card.id)}>
      {badge(card)}
      {card.name}
    </button>
  );
  return (
    others.length > 0 && (
      <div class="group">
        <h2>Act for</h2>
        <div class="chips">
          {own.length > 1 && (
            <button
              class="chip"
              onClick={() => ui.selectGroup(own)}
            >{`All ${own.length} of yours`}</button>
          )}
          {others.slice(0, MOST_AWAITED).map(chip)}
        </div>
      </div>
    )
  );
}
