// The GM's rulings: on whoever is selected, and on the fight as a whole.

import type { Offer } from "frames";
import type { ComponentChildren } from "preact";
import { setUpMap } from "../app/lazy-dialogs";
import type { Page } from "../app/session";
import { asksWho } from "../offers/group-orders";
import { offerChip } from "../offers/offer";
import { offersIn } from "../offers/visible-offers";
import type { IconName } from "../ui/icons";
import { Icon } from "../ui/icons";
import { endingChip } from "./end-fight";

/** Those that every fight has, in the order that they are shown. A ruleset's own come after. */
const SIGNS: Record<string, IconName> = {
  add_condition: "tag",
  end_condition: "close",
  set_gauge: "heart",
  grant_bonus: "bonus",
  put: "move",
  set_presence: "hidden",
  set_alias: "pen",
  set_health: "eye",
  hand_over: "person",
  hand_to_bot: "bot",
  remove: "door",
  improvise: "plus",
  pass_time: "forward",
  set_timeout: "hourglass",
  fresh_dice: "die",
  end: "flag",
};
const ORDER = Object.keys(SIGNS);
/** These have controls of their own. */
const WAVES = ["hold_wave", "call_wave", "drop_wave"];

export function rulings(page: Page) {
  const { ui, live } = page;
  const all = offersIn(page, "ruling").filter(
    ({ command }) => !WAVES.includes(String(command.type)),
  );
  const personal = all.filter(
    (offer) => asksWho(offer) || offer.combatant === (ui.selected ?? "") || isOpen(page, offer),
  );
  const joint = ui.orders.filter((order) => order.group === "ruling");
  const whom =
    joint.length > 0 ? `${ui.selection.length} selected` : live.cards[ui.selected ?? ""]?.name;
  return [
    panel(page, whom ? `Rulings · ${whom}` : "Rulings", joint.length > 0 ? joint : personal),
    panel(
      page,
      "The fight",
      all.filter((offer) => offer.combatant === null && !asksWho(offer)),
      !live.board && addMap(page),
    ),
  ];
}

/** A form that is open stays, whoever is selected meanwhile. */
function isOpen({ ui }: Page, { key, combatant }: Offer) {
  return combatant !== null && ui.opened === key;
}

function panel(page: Page, title: string, offers: Offer[], more?: ComponentChildren) {
  const name = ({ key }: Offer) => key.replace("together/", "");
  const rank = (offer: Offer) => ORDER.indexOf(name(offer)) + 1 || ORDER.length + 1;
  const chip = (offer: Offer) =>
    (offer.key === "end" ? endingChip : offerChip)(
      page,
      offer,
      <Icon name={SIGNS[name(offer)] ?? "change"} />,
    );
  const chips = offers.toSorted((a, b) => rank(a) - rank(b)).map(chip);
  return (
    offers.length > 0 && (
      <div class="group">
        <h2>{title}</h2>
        <div class="rulings">
          {chips}
          {more}
        </div>
      </div>
    )
  );
}

function addMap(page: Page) {
  const button = (
    <button class="chip" onClick={() => setUpMap(page)}>
      <Icon name="map" />
      Add a map
    </button>
  );
  return <div class="head">{button}</div>;
}
