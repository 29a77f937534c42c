// The creatures that were found in a file, to tick for the fight.

/** @import { CreaturesFound, Sighting } from "frames" */
/** @import { Page } from "../../parts/page.js" */
/** @import { Importing } from "./importing.js" */
import { h, withText } from "../../dom.js";
import { counted, form } from "../../home/controls.js";
import { players } from "../../parts/company.js";
import { attacksInBrief } from "../bestiary/glances.js";
import { clashChoice, clashing, comparison } from "./namesakes.js";
import { footer, warnings } from "./notices.js";

const MOST_SHOWN = 200;
const FEW = 8;

/**
 * @param {Page} page
 * @param {Importing} importing
 * @param {CreaturesFound} found
 */
export function creatures(page, importing, found) {
  const { summoned, sought } = importing;
  const all = [...found.creatures.entries()];
  const matching = all.filter(([, { name }]) => name.toLowerCase().includes(sought.toLowerCase()));
  const shown = matching.slice(0, MOST_SHOWN);
  const isAll = shown.length > 0 && shown.every(([row]) => summoned.has(row));
  const tickAll = () => {
    for (const [row, { side }] of shown) {
      if (isAll) summoned.delete(row);
      else if (!summoned.has(row)) summoned.set(row, side);
    }
    page.redraw();
  };
  const search = h("input", {
    type: "search",
    "aria-label": "Search the file",
    placeholder: `Search ${counted(all.length, "creature")}`,
    value: sought,
    oninput: withText((text) => {
      importing.sought = text;
      page.redraw();
    }),
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && event.preventDefault(),
  });
  const hidden = matching.length - shown.length;
  return form(
    "form.sightings",
    () => importing.accept(page, found),
    warnings(found.warnings),
    clashChoice(page, importing, found),
    h(
      "div.sifting",
      {},
      h(
        "label",
        {},
        h("input", { type: "checkbox", checked: isAll, onchange: tickAll }),
        "Add to this fight",
      ),
      all.length > FEW && search,
    ),
    h(
      "ul",
      { "aria-label": "Creatures in the file" },
      shown.map(([row, sighting]) => line(page, importing, row, sighting)),
    ),
    hidden > 0 && h("p.empty", {}, `And ${hidden.toLocaleString("en")} more. Search to see them.`),
    footer(page, importing, "", verdict(importing, found)),
  );
}

/**
 * @param {Importing} importing
 * @param {CreaturesFound} found
 */
function verdict({ summoned, onClash }, found) {
  const { creatures } = found;
  const joining = [...summoned.keys()].reduce((sum, row) => sum + (creatures[row]?.count ?? 0), 0);
  if (!creatures[0]?.glance) return `Add ${joining} to the fight`;
  const clashes = clashing(found).length;
  const kept = creatures.length - (onClash === "skip" ? clashes : 0);
  const replacing = onClash === "replace" ? ` (replacing ${clashes.toLocaleString("en")})` : "";
  const keep = `Keep ${kept.toLocaleString("en")}${replacing}`;
  return joining ? `${keep}, and add ${joining} to the fight` : `${keep} in my bestiary`;
}

/**
 * @param {Page} page
 * @param {Importing} importing
 * @param {number} row
 * @param {Sighting} sighting
 */
function line(page, importing, row, { name, count, side, glance, warning, namesake }) {
  const { summoned } = importing;
  const joins = summoned.get(row);
  const summon = (/** @type {string | undefined} */ as) => {
    if (as === "party" || as === "foes") summoned.set(row, as);
    else summoned.delete(row);
    page.redraw();
  };
  const onchange = () => summon(joins ? undefined : side);
  return h(
    "li",
    { key: row },
    h(
      "label",
      {},
      h("input", { type: "checkbox", checked: !!joins, onchange }),
      h("strong", {}, name, count > 1 && ` × ${count}`),
    ),
    glance && h("span", {}, h("small", {}, "HP "), glance.hp, h("small", {}, " · AC "), glance.ac),
    h(
      "select",
      { "aria-label": `Side of ${name}`, value: joins ?? side, oninput: withText(summon) },
      h("option", { value: "party" }, "Party"),
      h("option", { value: "foes" }, "Foes"),
    ),
    joins === "party" && playedBy(page, importing, row, name),
    glance && h("small.attacks", {}, attacksInBrief(glance)),
    namesake && warnings([comparison(namesake)]),
    warning && warnings([warning]),
  );
}

/**
 * Without this, players who were invited first would see their characters get seats of their own.
 * @param {Page} page
 * @param {Importing} importing
 * @param {number} row
 * @param {string} name
 */
function playedBy(page, { picked }, row, name) {
  const seats = players(page).map((seat) => seat.name);
  if (seats.length === 0) return null;
  const oninput = withText((seat) => {
    picked.set(row, seat);
    page.redraw();
  });
  return h(
    "label.played-by",
    {},
    "Played by",
    h(
      "select",
      { "aria-label": `${name} is played by`, value: picked.get(row) ?? "", oninput },
      h("option", { value: "" }, "The file's player, or a new seat"),
      seats.map((seat) => h("option", { value: seat }, seat)),
    ),
  );
}
