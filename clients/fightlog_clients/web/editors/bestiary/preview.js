// The chosen creature, as the ruleset in play has it.

/** @import { Card, Section } from "frames" */
/** @import { Page } from "../../parts/page.js" */
/** @import { Browsing } from "./browsing.js" */
import { h, withText } from "../../dom.js";
import { icon } from "../../parts/icons.js";
import { warnings } from "../files/notices.js";
import { focusOn } from "../focus.js";

/**
 * @param {Page} page
 * @param {Browsing} browsing
 */
export function preview(page, browsing) {
  const { chosen, adopted } = browsing;
  const back = () => {
    browsing.previewing = false;
    page.redraw(() => focusOn(".glance[aria-current=true]"));
  };
  const rename = (/** @type {string} */ name) => {
    browsing.name = name;
    page.redraw();
  };
  return h(
    "section.preview",
    { "aria-label": "Preview", tabindex: 0 },
    chosen && [
      h(
        "div.preview-head",
        {},
        h(
          "button.bare.back",
          { type: "button", "aria-label": "Back to the list", onclick: back },
          icon("back"),
        ),
        h("input", {
          "aria-label": "Name in this fight",
          title: "Its name in this fight",
          autocomplete: "off",
          maxlength: 120,
          placeholder: chosen.name,
          value: browsing.name,
          oninput: withText(rename),
        }),
      ),
      adopted && [
        gauges(adopted.card),
        warnings(adopted.warning ? [adopted.warning] : []),
        adopted.card.sections.map(section),
      ],
      chosen.library === "table" && unshelving(page, browsing),
    ],
  );
}

/** @param {Card} card */
function gauges({ meters, size }) {
  const figure = (/** @type {string} */ label, /** @type {unknown} */ value) =>
    h("li", {}, h("b", {}, String(value)), " ", h("small", {}, label));
  return h(
    "ul.figures-row",
    {},
    meters.map(({ label, value }) => Boolean(value) && figure(label, value)),
    size > 1 && figure("squares", `${size}×${size}`),
  );
}

/** @param {Section} section */
function section({ title, rows }) {
  const row = (/** @type {Section["rows"][number]} */ { label, text }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, text));
  return [title && h("h3", {}, title), h("dl", {}, rows.map(row))];
}

/**
 * It takes two taps, because no undo reaches the library.
 * @param {Page} page
 * @param {Browsing} browsing
 */
function unshelving(page, browsing) {
  const sure = browsing.unshelving;
  const onclick = () => {
    browsing.unshelving = !sure;
    if (sure) browsing.unshelve(page);
    page.redraw();
  };
  const label = sure ? "Yes, remove it for good" : "Remove from my library";
  return h("button.unshelve", { type: "button", class: sure && "danger", onclick }, label);
}
