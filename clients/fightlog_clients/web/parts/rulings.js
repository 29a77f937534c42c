// The GM's rulings: on whoever is selected, and on the fight as a whole.

/** @import { Offer } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Page } from "./page.js" */
import { h } from "../dom.js";
import { setUpMap } from "../map/setup.js";
import { offersIn } from "../offering.js";
import { asksWho } from "../orders.js";
import { endingChip } from "./ending.js";
import { icon } from "./icons.js";
import { offerChip } from "./offer.js";

/**
 * Those that every fight has, in the order that they are shown. A ruleset's own come after.
 * @type {Record<string, Parameters<typeof icon>[0]>}
 */
const SIGNS = {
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

/** @param {Page} page */
export function rulings(page) {
  const { desk, live } = page;
  const all = offersIn(page, "ruling").filter(
    ({ command }) => !WAVES.includes(String(command.type)),
  );
  const personal = all.filter(
    (offer) => asksWho(offer) || offer.combatant === (desk.selected ?? "") || isOpen(page, offer),
  );
  const joint = desk.orders.filter((order) => order.group === "ruling");
  const whom =
    joint.length > 0 ? `${desk.selection.length} selected` : live.cards[desk.selected ?? ""]?.name;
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

/**
 * A form that is open stays, whoever is selected meanwhile.
 * @param {Page} page
 * @param {Offer} offer
 */
function isOpen({ desk }, { key, combatant }) {
  return combatant !== null && desk.opened === key;
}

/**
 * @param {Page} page
 * @param {string} title
 * @param {Offer[]} offers
 * @param {Child} [more]
 */
function panel(page, title, offers, more) {
  const name = (/** @type {Offer} */ { key }) => key.replace("together/", "");
  const rank = (/** @type {Offer} */ offer) => ORDER.indexOf(name(offer)) + 1 || ORDER.length + 1;
  const chip = (/** @type {Offer} */ offer) =>
    (offer.key === "end" ? endingChip : offerChip)(
      page,
      offer,
      icon(SIGNS[name(offer)] ?? "change"),
    );
  const chips = offers.toSorted((a, b) => rank(a) - rank(b)).map(chip);
  return (
    offers.length > 0 && h("div.group", {}, h("h2", {}, title), h("div.rulings", {}, chips, more))
  );
}

/** @param {Page} page */
function addMap(page) {
  const button = h("button.chip", { onclick: () => setUpMap(page) }, icon("map"), "Add a map");
  return h("div.head", {}, button);
}
