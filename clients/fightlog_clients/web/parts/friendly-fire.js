// Sending an offer, with a question first if its area would harm friends.

/** @import { Order } from "../orders.js" */
/** @import { Page } from "./page.js" */
import { h } from "../dom.js";
import { showOpenForm } from "../offering.js";
import { wholeCommand } from "./odds.js";

const UNCHECKED = "The server could not say whom it catches.";

/**
 * The button's own line may be late or old, so the server is asked afresh.
 * @param {Page} page
 * @param {Order} offer
 * @returns {Promise<boolean>} Whether it was sent at once, and accepted.
 */
export async function sendOrAsk({ desk, seat, modal }, offer) {
  const filled = desk.filled(offer);
  if (!filled.some(({ field }) => "area" in field && field.area)) return desk.send(offer);
  const encounter = seat.cursor?.encounter ?? "";
  const commands = [wholeCommand(offer, filled)];
  const response = await seat.request({ type: "weigh", encounter, commands });
  const caught = response.type === "weighed" ? response.catches[0] : undefined;
  if (response.type === "weighed" && !caught?.friends.length) return desk.send(offer);
  modal.open({
    title: `${offer.label} on your own side?`,
    body: (page) => question(page, offer, caught?.text ?? UNCHECKED),
  });
  return false;
}

/**
 * @param {Page} page
 * @param {Order} offer
 * @param {string} text
 */
function question({ desk, modal, redraw }, offer, text) {
  const aimAgain = () => {
    modal.close();
    desk.open(offer);
    redraw(showOpenForm);
  };
  const goAhead = async () => (await desk.send(offer)) && modal.close();
  return h(
    "div.ending",
    {},
    h("p", {}, text),
    h("button", { onclick: aimAgain }, "Aim again"),
    h("button.danger", { onclick: goAhead }, "Do it anyway"),
  );
}
