// A file's creatures whose names are taken in the table's library, and what became of them.

/** @import { CreaturesFound, Glance, Shelved } from "frames" */
/** @import { Page } from "../../parts/page.js" */
import { h, withText } from "../../dom.js";
import { counted } from "../../home/controls.js";

const MOST_NAMED = 3;
const CHOICES = /** @type {const} */ ([
  ["keep_both", "Keep both"],
  ["replace", "Replace mine"],
  ["skip", "Keep only mine"],
]);

/** @typedef {(typeof CHOICES)[number][0]} OnClash */

/**
 * @param {Page} page
 * @param {{ onClash: OnClash }} importing
 * @param {CreaturesFound} found
 */
export function clashChoice(page, importing, found) {
  const names = clashing(found);
  if (names.length === 0) return null;
  const oninput = withText((picked) => {
    importing.onClash = CHOICES.find(([value]) => value === picked)?.[0] ?? "keep_both";
    page.redraw();
  });
  return h(
    "label.clashes",
    {},
    h("span", {}, `Your library already has a different ${aFew(names)}.`),
    h(
      "select",
      { value: importing.onClash, oninput },
      CHOICES.map(([value, label]) => h("option", { value }, label)),
    ),
  );
}

/** @param {CreaturesFound} found */
export function clashing({ creatures }) {
  return creatures.filter(({ namesake }) => namesake).map(({ name }) => name);
}

/** @param {Glance} namesake */
export function comparison({ name, hp, ac }) {
  return `Your ${name} has ${hp} HP and AC ${ac}.`;
}

/** @param {Shelved} shelved */
export function keptNews({ count, renamed = [], replaced = 0 }) {
  const news = [`Kept ${counted(count, "creature")} in your bestiary.`];
  if (replaced > 0) news.push(`Replaced ${replaced.toLocaleString("en")} of yours.`);
  const renamings = renamed.map(({ name, kept_as }) => `${name} as ${kept_as}`);
  if (renamings.length > 0) news.push(`Filed ${aFew(renamings)}.`);
  return news.join(" ");
}

/** @param {string[]} names */
function aFew(names) {
  const more = names.length - MOST_NAMED;
  const rest = more > 0 ? [`${more.toLocaleString("en")} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...rest]);
}
