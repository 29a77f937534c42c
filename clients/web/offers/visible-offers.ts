// Which of a seat's offers belong on the page now, and what a tap on the fight does with them.

import type { Card, Offer } from "frames";
import type { Session } from "../app/session";
import { isFolded } from "../gm/panels";
import { focusOn } from "../ui/focus";
import { afterRender } from "../ui/rendering";
import type { Place } from "./forms";
import { lists } from "./forms";

/** How many awaited combatants have their actions laid out for the GM at once. */
const MOST_ACTING = 2;

/** The past has no offers, and nor has another seat's view. */
export function offersIn({ live, readOnly, ui }: Session, group: Offer["group"]) {
  const isAllowed = (offer: Offer) => offer.command.own_dice !== true || ui.allowsOwnDice(offer);
  return readOnly ? [] : live.offers.filter((offer) => offer.group === group && isAllowed(offer));
}

/** @param combatant Null for the offers that are nobody's in particular. */
export function offersOf(
  session: Session,
  group: Offer["group"],
  combatant: string | null | undefined,
) {
  return offersIn(session, group).filter((offer) => offer.combatant === combatant);
}

export function offerNamed(session: Session, key: "undo" | "redo") {
  return offersIn(session, "history").find((offer) => offer.key === key);
}

/** Whether the table is waiting for this seat. */
export function isAwaited(session: Session) {
  return (
    calls(session).length > 0 || session.live.waiting.some((id) => session.live.cards[id]?.yours)
  );
}

/** What is asked of this seat, by id. A GM's own creatures are due too often to count. */
export function calls({ live, you }: Session) {
  const yours = (id: string | null) => id === null || live.cards[id]?.yours;
  return [
    ...live.prompts.filter(({ holds, combatant }) => holds && yours(combatant)).map(({ id }) => id),
    ...live.offers.filter(({ group }) => group === "request").map(({ key }) => key),
    ...(you.role === "player" ? live.waiting.filter(yours) : []),
  ];
}

/**
 * The combatants whose actions are laid out. A player gets all their own. The GM could act for
 * anyone, so gets the selected one and the first that are awaited. A form that is open stays.
 */
export function actingCards(session: Session): Card[] {
  const { live, ui, you } = session;
  const able = new Set(offersIn(session, "action").map((offer) => offer.combatant));
  const awaited = live.waiting.filter((id) => able.has(id) && live.cards[id]?.yours);
  const ids =
    you.role === "gm"
      ? [
          ui.selected,
          ...awaited.slice(0, ui.group.length ? 0 : MOST_ACTING),
          ui.openOffer?.combatant,
        ]
      : live.roster.filter((id) => live.cards[id]?.yours || able.has(id));
  return [...new Set(ids)].flatMap((id) => live.cards[id ?? ""] ?? []);
}

/**
 * The open form takes a tapped card. Otherwise the card is selected, or let go, and a player takes
 * aim at a foe. A phone's Roster tab has no actions, so there a tap only opens the sheet.
 */
export function tapCard(session: Session, card: Card) {
  const { ui, readOnly, you } = session;
  const isFoe = you.role === "player" && card.side !== actingCards(session)[0]?.side;
  const seesActions = !!document.querySelector<HTMLElement>(".actions")?.offsetParent;
  if (!readOnly && ui.fillIn({ combatant: card.id })) {
    // One who reads each foe's sheet in turn still gets the next.
    if (isFoe && (ui.selected || !seesActions)) ui.select(card.id);
    return;
  }
  if (isFolded(session, "roster")) toggleMenu(session, card);
  else toggle(session, card);
  if (isFoe && seesActions) takeAim(session, card);
}

/** As for a card, but a token also stands for its place, and a player can aim at a friend's. */
export function tapToken(session: Session, card: Card) {
  const { ui, readOnly, you } = session;
  if (!readOnly && ui.fillIn({ combatant: card.id, place: card.place })) return;
  if (you.role === "gm" && !readOnly) toggleMenu(session, card);
  else toggle(session, card);
  if (you.role === "player" && !card.yours) takeAim(session, card);
}

function toggle({ ui }: Session, card: Card) {
  ui.select(ui.selected === card.id ? null : card.id);
  afterRender(showSelected);
}

/** An amount can be typed at once, except where that would bring up a phone's keyboard. */
function toggleMenu({ ui }: Session, card: Card) {
  const wasOpen = ui.selected === card.id && ui.hasMenu;
  ui.select(wasOpen ? null : card.id);
  ui.hasMenu = !wasOpen;
  afterRender(() => {
    showSelected();
    if (matchMedia("(pointer: fine)").matches) focusOn(".token-menu .harm input");
  });
}

function takeAim(session: Session, card: Card) {
  const actions = offersOf(session, "action", actingCards(session)[0]?.id);
  session.ui.start(actions, { combatant: card.id });
  afterRender(showOpenForm);
}

/**
 * With no form that takes a place, a tap opens one. The action that asks for least besides a place
 * is the likeliest to be a move. Failing that, a ruling can put the selected combatant there.
 */
export function tapPlace(session: Session, place: Place) {
  const { ui, readOnly } = session;
  if (readOnly || ui.fillIn({ place })) return;
  const cards = actingCards(session);
  const actor = cards.find((card) => card.id === ui.selected) ?? cards[0];
  const own = offersOf(session, "action", actor?.id);
  const shared = offersOf(session, "action", null).filter(({ fields }) =>
    fields.some((field) => ui.selected && lists(field, ui.selected, session.live)),
  );
  const actions = [...own, ...shared].sort((a, b) => otherFields(a) - otherFields(b));
  ui.start([...actions, ...(ui.selected ? offersIn(session, "ruling") : [])], { place });
  afterRender(showOpenForm);
}

function otherFields({ fields }: Offer) {
  return fields.filter((field) => field.kind !== "place").length;
}

export function showOpenForm() {
  document.querySelector(".offer.open")?.scrollIntoView({ block: "nearest" });
}

/** A whole sheet may not fit, but its name and its tools do. */
export function showSelected() {
  for (const part of [".tools", "button"]) {
    document.querySelector(`.card.selected > ${part}`)?.scrollIntoView({ block: "nearest" });
  }
}
