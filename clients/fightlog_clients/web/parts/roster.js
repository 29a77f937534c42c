// Everyone in the fight, by side.

/** @import { Card } from "frames" */
/** @import { Page } from "./page.js" */
import { h, withText } from "../dom.js";
import { openBestiary } from "../editors/bestiary.js";
import { createCharacter } from "../editors/character.js";
import { openFiles } from "../editors/files.js";
import { rosterCard } from "./card.js";
import { icon } from "./icons.js";
import { quickRulings } from "./quick.js";

const SIDES = { party: "Party", foes: "Foes" };
/** Past this many, a side's cards take one line each and the roster can be searched. */
const CROWD = 10;

const search = () => ({ words: "" });

/**
 * The cards that the search lets through, in the order that they are shown.
 * @param {Page} page
 */
export function listed({ view, keepForFight }) {
  const words = isCrowded(view) ? keepForFight(search).words.toLowerCase().match(/\S+/g) : null;
  const matches = (/** @type {Card} */ { name, tags, down, secrecy }) => {
    const known = [
      name,
      down && "down",
      secrecy?.alias,
      secrecy?.presence === "hidden" && "hidden",
    ];
    const text = [...known, ...tags.map((tag) => tag.label)].filter(Boolean).join(" ");
    return words?.every((word) => text.toLowerCase().includes(word));
  };
  const everyone = view.roster.flatMap((id) => view.cards[id] ?? []);
  const cards = words ? everyone.filter(matches) : everyone;
  return Object.keys(SIDES).flatMap((side) => cards.filter((card) => card.side === side));
}

/** @param {Page} page */
export function roster(page) {
  const { view, you, readOnly } = page;
  const cards = listed(page);
  const rules = you.role === "gm" && !readOnly;
  const nobody = view.roster.length > 0 ? "Nobody matches." : "Nobody is in the fight yet.";
  return h(
    "section.roster",
    { "aria-label": "Roster" },
    rules && recruiting(page),
    isCrowded(view) && finder(page),
    h(
      "div.sides",
      {},
      Object.entries(SIDES).map(([name, title]) =>
        side(
          page,
          title,
          cards.filter((card) => card.side === name),
        ),
      ),
      cards.length === 0 && h("p.empty", {}, nobody),
    ),
    rules && page.desk.selection.length > 1 && groupBar(page),
  );
}

/** @param {Page} page */
function recruiting(page) {
  return h(
    "div.recruiting",
    {},
    h("button.chip.to-bestiary", { onclick: () => openBestiary(page) }, icon("book"), "Bestiary"),
    h("button.chip", { onclick: () => createCharacter(page) }, icon("person"), "New character"),
    h(
      "button.chip",
      { "aria-label": "Files", title: "Import and save files", onclick: () => openFiles(page) },
      icon("file"),
    ),
  );
}

/** @param {Page["view"]} view */
function isCrowded({ roster }) {
  return roster.length > CROWD;
}

/** @param {Page} page */
function finder({ keepForFight, redraw }) {
  const sought = keepForFight(search);
  const oninput = withText((text) => {
    sought.words = text;
    redraw();
  });
  const label = "Find by name or condition";
  return h("input.finder", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value: sought.words,
    oninput,
  });
}

/**
 * @param {Page} page
 * @param {string} title
 * @param {Card[]} members
 */
function side(page, title, members) {
  if (members.length === 0) return null;
  const { desk, you, readOnly, view } = page;
  const awaited = new Set(view.waiting);
  const standing = members.filter((card) => !card.down).map((card) => card.id);
  const all = standing.length > 0 && standing.every((id) => desk.isSelected(id));
  return [
    h(
      "div.side",
      {},
      h("h2", {}, title, h("small", {}, ` ${standing.length} of ${members.length} standing`)),
      you.role === "gm" &&
        !readOnly &&
        standing.length > 1 &&
        h(
          "label.tick",
          {},
          h("input", {
            type: "checkbox",
            "aria-label": `Select all standing: ${title}`,
            checked: all,
            onchange: () => desk.selectGroup(all ? [] : standing),
          }),
        ),
    ),
    h(
      "ul",
      { class: members.length > CROWD && "crowd" },
      members.map((card) => rosterCard(page, card, awaited.has(card.id))),
    ),
  ];
}

/** @param {Page} page */
function groupBar(page) {
  const { desk, live } = page;
  const cards = desk.selection.flatMap((id) => live.cards[id] ?? []);
  return h(
    "div.tools.together",
    { role: "group", "aria-label": "The selected" },
    h(
      "div.count",
      {},
      h("strong", {}, `${cards.length} selected`),
      h(
        "button.bare",
        { "aria-label": "Select nobody", onclick: () => desk.select(null) },
        icon("close"),
      ),
    ),
    quickRulings(page, cards),
  );
}
