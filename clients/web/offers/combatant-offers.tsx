// One combatant's own offers, under how it stands and when its next moment comes.

import { useSignal } from "@preact/signals";
import type { Card, Offer } from "frames";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "../app/session";
import { findAnything } from "../palette/button";
import { Badge } from "../roster/badge";
import { Meters, Tags } from "../roster/meters";
import { useGradualCount } from "../ui/gradual-drawing";
import { Icon } from "../ui/icons";
import { leadingOffers, OTHER, repeatAmong, sectionsOf } from "./arranging";
import { ChipGroup, OfferRow } from "./offer";
import { offersOf } from "./visible-offers";

/** A list of up to this many is not split into sections. */
const MOST_UNSORTED = 5;
/** Past this many, a player gets a bar that jumps to each section. */
const MOST_WITHOUT_INDEX = 18;
/** The leading actions are drawn at once, and those below them so many in each frame. */
const ROWS_IN_A_FRAME = 6;

/** A player always has theirs, since it shows how they stand. */
export function CombatantOffers({ card }: { card: Card }) {
  const session = useSession();
  const offers = offersOf(session, "action", card.id);
  const settings = offersOf(session, "table", card.id).filter((offer) => !offer.policy);
  if (session.you.role === "gm" && offers.length + settings.length === 0) return null;
  return (
    <div class="combatant-offers" role="group" aria-label={card.name}>
      <header>
        <Badge card={card} />
        <h2>{card.name}</h2>
        <Meters card={card} />
        <Tags card={card} />
      </header>
      <NextMoment card={card} />
      {offers.length > 0 && <ActionList card={card} offers={offers} />}
      <ChipGroup offers={settings} />
    </div>
  );
}

/** All are siblings, so a form that is open survives a move to another section. */
function ActionList({ card, offers }: { card: Card; offers: Offer[] }) {
  const session = useSession();
  const showsAll = useSignal(false);
  const isGm = session.you.role === "gm";
  const again = repeatAmong(session, card, offers);
  const lead = leadingOffers(session, card, offers);
  const rest = offers.filter((offer) => !lead.includes(offer));
  const isShort = offers.length <= MOST_UNSORTED;
  const sections = isShort ? [] : sectionsOf(rest);
  const isDue = !isGm && session.live.waiting.includes(card.id);
  const whole = (offer: Offer) => (
    <OfferRow key={offer.key} offer={offer} variant={offer === again && "again"} />
  );
  const rows = sections.flatMap(({ title, offers }) => {
    // What every creature can do is seldom what the GM wants of one.
    const folds = isGm && title === OTHER;
    const isShown = ({ key }: Offer) => !folds || showsAll.value || key === session.ui.opened;
    const toggle = () => (showsAll.value = !showsAll.value);
    return [
      <h3 key={title} data-section={title} tabIndex={-1}>
        {folds ? (
          <button class="bare" aria-expanded={showsAll.value} onClick={toggle}>
            <Icon name={showsAll.value ? "expand" : "forward"} />
            Other actions
          </button>
        ) : (
          title
        )}
      </h3>,
      ...offers
        .filter(isShown)
        .map((offer) => <OfferRow key={offer.key} offer={offer} variant="compact" />),
    ];
  });
  const drawn = useGradualCount(rows.length, ROWS_IN_A_FRAME, session.ui.opened !== null);
  const list = useRef<HTMLDivElement>(null);
  // A player's move starts at their best actions, wherever the last one left the list.
  useLayoutEffect(() => {
    if (!isDue) return;
    // Scrolling needs the page laid out, which the next frame does in any case.
    const request = requestAnimationFrame(() => {
      if (!session.ui.openOffer) list.current?.parentElement?.scrollIntoView({ block: "start" });
    });
    return () => cancelAnimationFrame(request);
  }, [isDue, again?.key, drawn >= rows.length]);
  const hasIndex = !isGm && offers.length > MOST_WITHOUT_INDEX;
  return (
    <>
      <div ref={list} class="rows">
        {[...(isShort ? [...lead, ...rest] : lead).map(whole), ...rows.slice(0, drawn)]}
      </div>
      {hasIndex && <SectionIndex titles={sections.map(({ title }) => title)} />}
    </>
  );
}

function SectionIndex({ titles }: { titles: string[] }) {
  const jump = (from: HTMLElement, at: number) => {
    const list = from.closest(".combatant-offers");
    const heading = list?.querySelectorAll<HTMLElement>("[data-section]")[at];
    (heading ?? list)?.scrollIntoView({ block: "start" });
    heading?.focus({ preventScroll: true });
  };
  return (
    <div class="section-index" role="group" aria-label="Kinds of action">
      <button class="bare" aria-label="Find an action" onClick={findAnything}>
        <Icon name="search" />
      </button>
      {["Best", ...titles].map((title, at) => (
        <button
          key={title}
          class="bare"
          onClick={({ currentTarget }) => jump(currentTarget, at - 1)}
        >
          {title}
        </button>
      ))}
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
