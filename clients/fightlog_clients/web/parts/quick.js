// The GM's commonest rulings on whoever is selected, each in one step.

/** @import { Card, Meter } from "frames" */
/** @import { Command } from "../orders.js" */
/** @import { Page } from "./page.js" */
import { h, withText } from "../dom.js";
import { together } from "../orders.js";
import { icon } from "./icons.js";
import { holdBack } from "./reserves.js";

/** What is typed for the cards that are `selected`, and for no others. `how` is what Enter does. */
export const tally = () => ({
  selected: "",
  amount: "",
  gauge: "",
  how: "subtract",
  sending: false,
});

/**
 * @param {Page} page
 * @param {Card[]} cards
 */
export function quickRulings(page, cards) {
  const rule = (/** @type {Command[]} */ orders) => page.seat.act(together(orders), []);
  const afflicted = cards.flatMap((card) =>
    conditionsOf(page, card).map((name) => ({ combatant: card.id, name })),
  );
  const ending = (/** @type {string} */ condition) => {
    const orders = afflicted.filter(({ name }) => name === condition);
    const onclick = () => rule(orders.map((order) => ({ type: "end_condition", ...order })));
    return h("button.chip", { key: condition, onclick }, icon("close"), `End ${condition}`);
  };
  const hidden = cards.every((card) => card.secrecy?.presence !== "shown");
  const presence = hidden ? "shown" : "hidden";
  const onclick = () =>
    rule(cards.map(({ id }) => ({ type: "set_secrecy", combatant: id, presence })));
  return [
    harm(page, cards),
    cards.every((card) => !card.player) && [
      h(
        "button.chip.veil",
        { onclick },
        hidden ? [icon("eye"), "Reveal"] : [icon("hidden"), "Hide"],
      ),
      h(
        "button.chip",
        {
          title: "Keep as reinforcements",
          onclick: () =>
            holdBack(
              page,
              cards.map(({ id }) => id),
            ),
        },
        "Hold back",
      ),
    ],
    [...new Set(afflicted.map(({ name }) => name))].map(ending),
    cards.every((card) => !card.player) && alreadySeen(page, cards),
  ];
}

/**
 * Hiding someone, or giving them an alias, takes nothing out of the players' story.
 * @param {Page} page
 * @param {Card[]} cards
 */
function alreadySeen({ live }, cards) {
  if (live.phase === "preparing") return null;
  const seen = cards.flatMap(({ id }) => live.seen_as[id] ?? []);
  const text =
    seen.length === 0
      ? `Players have not seen ${cards.length > 1 ? "them" : "it"}.`
      : cards.length > 1
        ? `Players have already seen ${cards.filter(({ id }) => id in live.seen_as).length} of them.`
        : `Players have already seen it as ${seen.join(" and as ")}.`;
  return h("small.seen", {}, text);
}

/**
 * A card's tags hold more than conditions. The ruling that ends one knows which are which.
 * @param {Page} page
 * @param {Card} card
 */
function conditionsOf({ live }, card) {
  const [who] = live.offers.find(({ key }) => key === "end_condition")?.fields ?? [];
  const own = who?.kind === "choice" ? who.choices.find(({ value }) => value === card.id) : null;
  const [which] = own?.fields ?? [];
  return which?.kind === "choice" ? which.choices.map(({ value }) => String(value)) : [];
}

/**
 * @param {Page} page
 * @param {Card[]} cards
 */
function harm({ seat, keepForFight, redraw }, cards) {
  const entered = keepForFight(tally);
  const selected = cards.map(({ id }) => id).join();
  if (entered.selected !== selected) Object.assign(entered, tally(), { selected });
  const gauges = new Map(cards.flatMap((card) => card.meters.map((one) => [one.key, one])));
  const all = [...gauges.values()];
  const gauge = gauges.get(entered.gauge) ?? all.find(isLife) ?? all[0];
  if (!gauge) return null;
  const rule = async (/** @type {string} */ how) => {
    if (entered.sending) return;
    const ruling = { gauge: gauge.key, how, value: Number(entered.amount) };
    const orders = cards
      .filter((card) => card.meters.some(({ key }) => key === gauge.key))
      .map(({ id }) => ({ type: "set_gauge", combatant: id, ...ruling }));
    entered.sending = true;
    const accepted = await seat.act(together(orders), []);
    if (accepted && entered.selected === selected) Object.assign(entered, tally());
    entered.sending = false;
    redraw();
  };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    rule(entered.how);
  };
  const enter = (/** @type {"amount" | "gauge"} */ name) =>
    withText((text) => {
      entered[name] = text;
      redraw();
    });
  const send = (/** @type {string} */ how, /** @type {string} */ label) => {
    const onclick = (/** @type {Event} */ { currentTarget }) => {
      if (/** @type {HTMLButtonElement} */ (currentTarget).form?.reportValidity()) rule(how);
    };
    return h("button", { type: "button", class: entered.how === how && "primary", onclick }, label);
  };
  return h(
    "form.harm",
    { onsubmit },
    h("input", {
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: 1_000_000,
      required: true,
      placeholder: "0",
      "aria-label": `Amount of ${gauge.label}`,
      value: entered.amount,
      oninput: enter("amount"),
    }),
    send("subtract", gauge.vital ? "Damage" : "Spend"),
    send("add", gauge.vital ? "Heal" : "Restore"),
    all.length > 1 &&
      h(
        "select",
        { "aria-label": "Which gauge", value: gauge.key, onchange: enter("gauge") },
        all.map(({ key, label }) => h("option", { key, value: key }, label)),
      ),
  );
}

/** @param {Meter} meter */
function isLife({ vital, value }) {
  return vital && value !== 0;
}
