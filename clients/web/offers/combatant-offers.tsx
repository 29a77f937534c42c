// One combatant's own offers, under how it stands and when its next moment comes.

import type { Card, Offer } from "frames";
import type { Page } from "../app/session";
import { badge } from "../roster/badge";
import { meters, tags } from "../roster/meters";
import { Icon } from "../ui/icons";
import { chipGroup, offerRow } from "./offer";
import { offersOf } from "./visible-offers";

/** In a longer list, all but the first few actions go two abreast. */
const MOST_WIDE = 6;
const WIDE_IN_A_LONG_LIST = 3;

/** A player always has theirs, since it shows how they stand. */
export function hand(page: Page, card: Card) {
  const offers = offersOf(page, "action", card.id);
  const settings = offersOf(page, "table", card.id).filter((offer) => !offer.policy);
  if (page.you.role === "gm" && offers.length + settings.length === 0) return null;
  const again = repeat(page, card, offers);
  const rows = again ? [again, ...offers.filter((offer) => offer !== again)] : offers;
  const wide = rows.length > MOST_WIDE ? WIDE_IN_A_LONG_LIST : rows.length;
  return (
    <div key={card.id} class="hand" role="group" aria-label={card.name}>
      <header>
        {badge(card)}
        <h2>{card.name}</h2>
        {meters(card)}
        {tags(card)}
      </header>
      {nextMoment(page, card)}
      {rows.length > 0 && (
        <div class="rows">
          {rows.map((offer, index) =>
            offerRow(page, offer, offer === again ? "again" : index >= wide && "half"),
          )}
        </div>
      )}
      {chipGroup(page, "", settings)}
    </div>
  );
}

/** A ruleset that offers a repeat of its own knows better than the page what was last done. */
function repeat({ ui }: Page, card: Card, offers: Offer[]) {
  const last = ui.drafts.last(card.id);
  return (
    offers.find(({ key }) => key.startsWith("again/")) ?? offers.find(({ key }) => key === last)
  );
}

function nextMoment({ live }: Page, card: Card) {
  const { entries, now, label } = live.timeline;
  const ahead = entries.findIndex(({ combatant }) => combatant === card.id);
  const next = entries[ahead];
  if (!next || live.waiting.includes(card.id)) return null;
  // The label starts with the clock's unit, as in "Tick 7" or "Round 2".
  const unit = /^(\p{L}+) \d/u.exec(label)?.[1] ?? "At";
  const when =
    next.at !== null && next.at > now ? `${unit} ${next.at}, in ${next.at - now}` : "Next";
  const before = live.cards[entries[ahead - 1]?.combatant ?? ""]?.name;
  const queue = ahead > 1 ? `After ${before} and ${ahead - 1} more` : `After ${before}`;
  return (
    <p class="next">
      <Icon name="hourglass" />
      <span>
        <b>{`${when}: `}</b>
        {next.text}
      </span>
      {next.at !== null && <small>{ahead > 0 ? ` ${queue}` : " First in line"}</small>}
    </p>
  );
}
