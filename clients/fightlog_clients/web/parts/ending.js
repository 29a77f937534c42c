// Ending a fight that neither side has lost, which the GM is asked to confirm.

/** @import { Offer } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Page } from "./page.js" */
import { h } from "../dom.js";

/**
 * Once a side is down, the offer is among the clock's controls instead, and takes one tap.
 * @param {Page} page
 * @param {Offer} offer
 * @param {Child} sign
 */
export function endingChip({ modal }, { key, label }, sign) {
  const onclick = () => modal.open({ title: `${label}?`, body: (page) => question(page, key) });
  const button = h("button.chip", { "aria-haspopup": "dialog", onclick }, sign, label);
  return h("div.head", { key }, button);
}

/**
 * @param {Page} page
 * @param {string} key
 */
function question({ live, desk, modal }, key) {
  const offer = live.offers.find((one) => one.key === key);
  if (!offer) return h("p", {}, "The fight is not in play.");
  const end = async () => (await desk.send(offer)) && modal.close();
  return h(
    "div.ending",
    {},
    offer.group === "ruling" && h("p", {}, "Neither side is down yet."),
    h("button", { onclick: () => modal.close() }, "Fight on"),
    h("button.danger", { onclick: end }, "End it now"),
  );
}
