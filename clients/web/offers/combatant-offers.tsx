// One combatant's own offers, under how it stands and when its next moment comes.

import type { Card } from "frames";
import { useSession } from "../app/session";
import { Badge } from "../roster/badge";
import { Meters, Tags } from "../roster/meters";
import { Icon } from "../ui/icons";
import { ChipGroup, OfferRow } from "./offer";
import { offersOf } from "./visible-offers";

/** In a longer list, all but the first few actions go two abreast. */
const MOST_WIDE = 6;
const WIDE_IN_A_LONG_LIST = 3;

/** A player always has theirs, since it shows how they stand. */
export function CombatantOffers({ card }: { card: Card }) {
  const session = useSession();
  const offers = offersOf(session, "action", card.id);
  const settings = offersOf(session, "table", card.id).filter((offer) => !offer.policy);
  if (session.you.role === "gm" && offers.length + settings.length === 0) return null;
  // A ruleset that offers a repeat of its own knows better than the page what was last done.
  const last = session.ui.drafts.last(card.id);
  const again =
    offers.find(({ key }) => key.startsWith("again/")) ?? offers.find(({ key }) => key === last);
  const rows = again ? [again, ...offers.filter((offer) => offer !== again)] : offers;
  const wide = rows.length > MOST_WIDE ? WIDE_IN_A_LONG_LIST : rows.length;
  return (
    <div class="combatant-offers" role="group" aria-label={card.name}>
      <header>
        <Badge card={card} />
        <h2>{card.name}</h2>
        <Meters card={card} />
        <Tags card={card} />
      </header>
      <NextMoment card={card} />
      {rows.length > 0 && (
        <div class="rows">
          {rows.map((offer, index) => (
            <OfferRow
              key={offer.key}
              offer={offer}
              variant={offer === again ? "again" : index >= wide && "half"}
            />
          ))}
        </div>
      )}
      <ChipGroup offers={settings} />
    </div>
  );
}

function NextMoment({ card }: { card: Card }) {
  const { live } = useSession();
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
        <b>{when}: </b>
        {next.text}
      </span>
      {next.at !== null && <small> {ahead > 0 ? queue : "First in line"}</small>}
    </p>
  );
}
