// One offer: a button that sends it as it stands, and a form that changes it.

/** @import { Offer } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Filled } from "../forms.js" */
/** @import { Page } from "./page.js" */
import { h } from "../dom.js";
import { showOpenForm } from "../offering.js";
import { control } from "./fields.js";
import { sendOrAsk } from "./friendly-fire.js";
import { icon } from "./icons.js";
import { oddsLines, oddsTables } from "./odds.js";
import { isChanged, summary } from "./summary.js";

/**
 * A row may repeat the last action, be a second choice, or go two abreast.
 * @typedef {"again" | "lesser" | "half" | false} Standing
 */

/**
 * For what is done often: one tap sends it, and the button beside it opens its form.
 * @param {Page} page
 * @param {Offer} offer
 * @param {Standing} [standing]
 */
export function offerRow(page, offer, standing = false) {
  const filled = page.desk.filled(offer);
  const open = isOpen(page, offer, filled);
  // A hint speaks of the defaults, and may be untrue of anything else.
  const changed = filled.some(isChanged);
  const label = `${open ? "Close" : "Change"}: ${offer.label}`;
  return form(page, offer, filled, "row", standing, [
    h(
      "button.send",
      {
        title: offer.hint || null,
        ...(!open &&
          isUnready(page, offer, filled) && { type: "button", onclick: toggle(page, offer) }),
      },
      h("strong", {}, standing === "again" && icon("repeat"), offer.label),
      !open && summary(page, filled, changed ? offer.label : `${offer.label} ${offer.hint}`),
      offer.hint && h("small.hint", { class: changed && "stale" }, ` ${offer.hint}`),
      oddsLines(page, offer, filled),
    ),
    filled.length > 0 &&
      h(
        "button.change",
        {
          type: "button",
          "aria-label": label,
          "aria-expanded": open,
          onclick: toggle(page, offer),
        },
        icon(open ? "close" : "change"),
      ),
  ]);
}

/**
 * For a question that asks only what someone's own dice show. The box needs no tap to open it.
 * @param {Page} page
 * @param {Offer} offer
 */
export function offerThrow(page, offer) {
  const [dice, ...others] = page.desk.filled(offer);
  if (dice?.field.kind !== "faces" || others.length > 0) return offerRow(page, offer);
  const send = h("button.send.primary", {}, offer.label, oddsLines(page, offer, [dice]));
  return form(page, offer, [], "throw", false, [control(page, offer, dice), send]);
}

/**
 * Sending a move to where the mover stands, or an action under a stand-in name, would waste the
 * tap. That tap opens the form.
 * @param {Page} page
 * @param {Offer} offer
 * @param {Filled[]} filled
 */
function isUnready({ live }, { combatant, weight, group }, filled) {
  const mover = combatant ?? filled.find(({ field }) => field.kind === "combatant")?.value;
  const here = String(live.cards[String(mover)]?.place);
  const standIn = (/** @type {Filled} */ { field, value }) =>
    field.kind === "place"
      ? String(value) === here
      : field.kind === "text" && group === "action" && value !== "" && value === field.default;
  return !weight && filled.some(standIn);
}

/**
 * For what is seldom right as it stands: a tap opens its form, if it has one.
 * @param {Page} page
 * @param {Offer} offer
 * @param {Child} [sign]
 */
export function offerChip(page, offer, sign) {
  const filled = page.desk.filled(offer);
  const open = isOpen(page, offer, filled);
  const opens = { type: "button", "aria-expanded": open, onclick: toggle(page, offer) };
  return form(page, offer, filled, "small", false, [
    h(
      "button.chip",
      { title: offer.hint || null, ...(filled.length > 0 && opens) },
      sign,
      h("span", {}, offer.label),
      open && icon("close"),
    ),
  ]);
}

/**
 * @param {Page} page
 * @param {string} title
 * @param {Offer[]} offers
 */
export function chipGroup(page, title, offers) {
  const chips = offers.map((offer) => offerChip(page, offer));
  return (
    chips.length > 0 && h("div.group", {}, title && h("h2", {}, title), h("div.chips", {}, chips))
  );
}

/**
 * @param {Page} page
 * @param {Offer} offer
 * @param {Filled[]} filled
 */
function isOpen({ desk }, offer, filled) {
  return desk.opened === offer.key && filled.length > 0;
}

/**
 * @param {Page} page
 * @param {Offer} offer
 * @param {Filled[]} filled
 * @param {"row" | "small" | "throw"} shape
 * @param {Standing} standing
 * @param {Child[]} head
 */
function form(page, offer, filled, shape, standing, head) {
  const { desk, redraw } = page;
  const open = isOpen(page, offer, filled);
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    const pane = element.closest(".actions");
    if (!(await sendOrAsk(page, offer))) return;
    // The next action is likeliest to be among the first.
    if (offer.group === "action" && offer.combatant) redraw(() => pane?.scrollTo({ top: 0 }));
    // The field that had the focus goes when the form closes, and the keyboard needs a place.
    if (open && element.contains(document.activeElement)) {
      element.querySelector("button")?.focus({ preventScroll: true });
    }
  };
  return h(
    "form.offer",
    {
      key: offer.key,
      class: [shape, open ? "open" : standing, offer.weight > 0 && "likely"],
      "data-offer": offer.key,
      "aria-busy": desk.sending.has(offer.key),
      autocomplete: "off",
      onsubmit,
    },
    h("div.head", {}, head),
    open &&
      h(
        "div.fields",
        {},
        shape === "small" && offer.hint && h("p.hint", {}, offer.hint),
        filled.map((one) => control(page, offer, one)),
        oddsTables(page, offer, filled),
        h("button.primary", {}, offer.label),
      ),
  );
}

/**
 * @param {Page} page
 * @param {Offer} offer
 */
function toggle({ desk, redraw }, offer) {
  return () => {
    if (desk.opened === offer.key) return desk.close();
    desk.open(offer);
    redraw(() => {
      showOpenForm();
      const first = document.querySelector(".offer.open .field");
      // A phone's keyboard would cover suggestions that take one tap.
      const suggests = first?.querySelector(".chips") && matchMedia("(pointer: coarse)").matches;
      if (first?.matches(".text") && !suggests) first.querySelector("input")?.focus();
    });
  };
}
