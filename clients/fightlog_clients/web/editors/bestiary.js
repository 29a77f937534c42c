// The GM's bestiary: find a creature, look it over, and add it to the fight.

/** @import { Glance } from "frames" */
/** @import { Page } from "../parts/page.js" */
import { h, withText } from "../dom.js";
import { icon } from "../parts/icons.js";
import { Browsing, MOST_AT_ONCE } from "./bestiary/browsing.js";
import { attacksInBrief } from "./bestiary/glances.js";
import { preview } from "./bestiary/preview.js";
import { focusOn } from "./focus.js";

const OWNERS = { table: " Yours", host: " Host's" };

/** @param {Page} page */
export function openBestiary(page) {
  const browsing = new Browsing();
  page.modal.open({ title: "Bestiary", wide: true, body: (now) => bestiary(now, browsing) });
  browsing.search(page);
  // On a phone, the keyboard would cover the list.
  page.redraw(() => matchMedia("(pointer: fine)").matches && focusOn(".bestiary [type=search]"));
}

/**
 * @param {Page} page
 * @param {Browsing} browsing
 */
function bestiary(page, browsing) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    browsing.add(page);
  };
  return h(
    "form.bestiary",
    { class: browsing.previewing && "previewing", onsubmit },
    h("div.shelves", {}, searchBox(page, browsing), list(page, browsing)),
    preview(page, browsing),
    orders(page, browsing),
  );
}

/**
 * @param {Page} page
 * @param {Browsing} browsing
 */
function searchBox(page, browsing) {
  const type = (/** @type {string} */ text) => {
    browsing.text = text;
    browsing.search(page);
    page.redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const { found, chosen } = browsing;
    const next = step && chosen && found[found.indexOf(chosen) + step];
    if (!next) return;
    event.preventDefault();
    browsing.choose(page, next);
    const current = ".glance[aria-current=true]";
    page.redraw(() => document.querySelector(current)?.scrollIntoView({ block: "nearest" }));
  };
  return h("input", {
    type: "search",
    "aria-label": "Search the bestiary",
    placeholder: "Search by name",
    autocomplete: "off",
    maxlength: 120,
    value: browsing.text,
    oninput: withText(type),
    onkeydown,
  });
}

/**
 * @param {Page} page
 * @param {Browsing} browsing
 */
function list(page, browsing) {
  const { found, total } = browsing;
  if (total === 0) return h("p.empty", { role: "status" }, "No creature has that name.");
  const left = (total ?? 0) - found.length;
  const more = h(
    "button.more",
    { type: "button", onclick: () => browsing.showMore(page) },
    `Show more (${left.toLocaleString("en")} left)`,
  );
  return h(
    "ul",
    { "aria-label": "Creatures", key: found[0]?.name },
    found.map((glance) => row(page, browsing, glance)),
    left > 0 && h("li", { key: "" }, more),
  );
}

/**
 * @param {Page} page
 * @param {Browsing} browsing
 * @param {Glance} glance
 */
function row(page, browsing, glance) {
  const onclick = () => {
    browsing.previewing = true;
    browsing.choose(page, glance);
    page.redraw(() => document.activeElement?.checkVisibility() || focusOn(".bestiary .preview"));
  };
  return h(
    "li",
    { key: `${glance.library}/${glance.name}` },
    h(
      "button.glance",
      { type: "button", "aria-current": glance === browsing.chosen, onclick },
      h("strong", {}, glance.name, glance.library && h("span.shelved", {}, OWNERS[glance.library])),
      h("span", {}, h("small", {}, " HP "), glance.hp),
      h("span", {}, h("small", {}, " AC "), glance.ac),
      h("small.attacks", {}, " ", attacksInBrief(glance)),
    ),
  );
}

/**
 * @param {Page} page
 * @param {Browsing} browsing
 */
function orders(page, browsing) {
  const { count, side, hidden, chosen } = browsing;
  const set = (/** @type {Partial<Browsing>} */ changes) => {
    Object.assign(browsing, changes);
    page.redraw();
  };
  const step = (/** @type {string} */ label, /** @type {number} */ by) => {
    const next = Math.min(MOST_AT_ONCE, Math.max(1, Math.round(Number(count)) + by));
    const onclick = () => set({ count: String(next) });
    const sign = icon(by > 0 ? "plus" : "minus");
    return h("button", { type: "button", "aria-label": label, onclick }, sign);
  };
  return h(
    "div.editor-foot",
    {},
    h("p.news", { role: "status" }, browsing.news),
    h(
      "div.counter",
      {},
      step("Fewer", -1),
      h("input", {
        type: "number",
        inputmode: "numeric",
        "aria-label": "How many",
        required: true,
        min: 1,
        max: MOST_AT_ONCE,
        value: count,
        oninput: withText((typed) => set({ count: typed })),
      }),
      step("More", 1),
    ),
    h(
      "select",
      {
        "aria-label": "Side",
        value: side,
        oninput: withText((picked) => set({ side: picked === "party" ? "party" : "foes" })),
      },
      h("option", { value: "foes" }, "Foes"),
      h("option", { value: "party" }, "Party"),
    ),
    h(
      "label",
      {},
      h("input", { type: "checkbox", checked: hidden, onchange: () => set({ hidden: !hidden }) }),
      "Hidden",
    ),
    h(
      "button.primary",
      { "aria-disabled": !chosen },
      h("span", {}, "Add ", Number(count) > 1 && `${count} × `, browsing.name || chosen?.name),
    ),
  );
}
