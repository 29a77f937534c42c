// An offer's exact odds: a line on its button, and tables in its form.

/** @import { Case, Catch, Odds } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Filled } from "../forms.js" */
/** @import { Order } from "../orders.js" */
/** @import { Page } from "./page.js" */
import { h, render } from "../dom.js";
import { commandFrom } from "../forms.js";
import { together } from "../orders.js";
import { Scales } from "../scales.js";

const newScales = () => new Scales();

/**
 * Whom an area catches, and the first roll. With no form to show the others, the second too.
 * @param {Page} page
 * @param {Order} offer
 * @param {Filled[]} filled
 */
export function oddsLines(page, offer, filled) {
  const most = filled.some(({ field }) => field.kind !== "faces") ? 1 : 2;
  return weighed(page, offer, filled, (odds, old, caught) => {
    const several = caught || new Set(odds.flatMap(({ about }) => about ?? [])).size > 1;
    const whose = (/** @type {Odds} */ { about }) => several && page.live.cards[about ?? ""]?.name;
    return [
      odds.slice(0, most).map((one) => line(one, whose(one), old)),
      caught &&
        h(
          "small.catch",
          { class: [old && "old", caught.friends.length > 0 && "harms"] },
          ` ${caught.text}`,
        ),
    ];
  });
}

/**
 * @param {Page} page
 * @param {Order} offer
 * @param {Filled[]} filled
 */
export function oddsTables(page, offer, filled) {
  return weighed(
    page,
    offer,
    filled,
    (odds, old) => odds.length > 0 && h("div.odds", { class: old && "old" }, odds.map(table)),
  );
}

/**
 * A place for odds, which is drawn alone when they come, so that an update draws the page once.
 * @param {Page} page
 * @param {Order} offer
 * @param {Filled[]} filled
 * @param {(odds: Odds[], old: boolean, caught: Catch | null) => Child} show
 */
function weighed({ seat, keepForFight }, offer, filled, show) {
  if (offer.policy || ["clock", "history"].includes(offer.group)) return null;
  const command = wholeCommand(offer, filled);
  const scales = keepForFight(newScales);
  const contents = () => {
    const { odds, old, caught } = scales.oddsOf(seat, offer.key, command);
    return show(odds, old, caught);
  };
  const ref = (/** @type {Element} */ place) =>
    scales.watch(place, () => render(place, [contents()]));
  return h("span.weighed", { ref }, contents());
}

/**
 * @param {Order} offer
 * @param {Filled[]} filled
 */
export function wholeCommand(offer, filled) {
  const { command } = commandFrom(offer, filled);
  return together((offer.orders ?? [{}]).map((order) => ({ ...order, ...command })));
}

/**
 * @param {Odds} odds
 * @param {string | false | undefined} whose Given where the button names others too.
 * @param {boolean} old
 */
function line(odds, whose, old) {
  const taken = odds.cases.find((each) => each.taken);
  return h(
    "small.chance",
    { class: old && "old", title: odds.title },
    taken && bar(odds, taken),
    h("span", {}, whose ? ` ${whose}: ${odds.brief}` : ` ${odds.brief}`),
  );
}

/** @param {Odds} odds */
function table(odds) {
  const { title, cases, good } = odds;
  const outcomes = Object.keys(cases[0]?.chances ?? {}).filter((outcome) =>
    cases.some(({ chances }) => share(chances[outcome]) > 0),
  );
  const several = cases.length > 1;
  const row = (/** @type {Case} */ one) =>
    h(
      "tr",
      { "aria-current": several && one.taken ? "true" : null },
      several && h("th", { scope: "row" }, one.label),
      good.length > 0 && h("td.drawn", {}, bar(odds, one)),
      outcomes.map((name) => h("td", { title: one.chances[name] }, percent(one.chances[name]))),
    );
  return h(
    "table",
    {},
    h("caption", {}, title),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        several && h("td"),
        good.length > 0 && h("td"),
        outcomes.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, cases.map(row)),
  );
}

/**
 * The successes, with the best at the left and the darkest.
 * @param {Odds} odds
 * @param {Case} one
 */
function bar({ good }, { chances }) {
  const parts = good.map((name) => h("i", { "--share": share(chances[name]) }));
  return good.length > 0 && h("span.odds-bar", { "aria-hidden": "true" }, parts);
}

function share(fraction = "0/1") {
  const [ways, outOf] = fraction.split("/");
  return Number(ways) / Number(outOf);
}

/** Never rounded to a certainty. */
function percent(fraction = "0/1") {
  const [ways, outOf] = fraction.split("/");
  const exact = (100 * Number(ways)) / Number(outOf);
  if (exact > 0 && exact < 0.5) return "<1%";
  return exact >= 99.5 && exact < 100 ? ">99%" : `${Math.round(exact)}%`;
}
