// An explanation, drawn: the line, its sums term by term, its causes and its rules.

/** @import { Explanation, Grounds, Line, RuleText, Sum, Term } from "frames" */
/** @import { Child } from "../dom.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Trail, WhyLeaf } from "./trail.js" */
import { h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { storyLine, TIME_OF_DAY } from "../parts/line.js";
import { die, figure, signed } from "../parts/sums.js";
import { askableLine, numberedLines } from "./lines.js";

/** @typedef {Playhead & { panel: Trail }} Reader */

/** One tick of a battle can tell of hundreds. */
const NEIGHBOURS = 4;

/**
 * Which of a commit's lines was asked about. Another seat may read it with other sums.
 * @param {Explanation} explanation
 * @param {WhyLeaf} leaf
 */
export function placeOf({ grounds }, { line }) {
  if (typeof line === "number") return Math.min(line, grounds.length - 1);
  const sums = JSON.stringify(line.sums);
  const alike = grounds.filter(
    (one) => one.line.text === line.text && one.line.action === line.action,
  );
  const found = alike.find((one) => JSON.stringify(one.line.sums) === sums) ?? alike[0];
  return found ? grounds.indexOf(found) : 0;
}

/**
 * @param {Reader} reader
 * @param {Explanation} explanation
 * @param {number} place
 */
export function explained(reader, explanation, place) {
  const { grounds, rules, impetus, unit } = explanation;
  const asked = /** @type {Grounds} */ (grounds[place]);
  const { line, causes, corrections } = asked;
  const when = [`#${line.seq}`, line.time > 0 && `${unit} ${line.time}`];
  const near = grounds.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1);
  return h(
    "div.grounds",
    {},
    h("p.dateline", {}, [...when, TIME_OF_DAY.format(line.at_ms)].filter(Boolean).join(" · ")),
    h(
      "ol.verdict",
      { "aria-live": "polite" },
      storyLine({ ...line, sums: [] }, { undone: explanation.undone && line.undoable }),
    ),
    corrections.length > 0 &&
      part("Corrected since", numberedLines(reader, corrections), "corrections"),
    line.sums.map((sum) => reckoning(reader, sum, asked, rules)),
    causes.length > 0 && part("Because of", numberedLines(reader, causes), "causes"),
    asked.rules.some((id) => id in rules) &&
      part(
        "By these rules",
        h(
          "dl.rules",
          {},
          tellingFirst(asked).map((id) => rule(id, rules[id])),
        ),
      ),
    part(near.length > 1 ? "In the same moment" : "What set it going", [
      near.length > 1 &&
        h(
          "ol.lines",
          {},
          near.map((one) =>
            one === asked
              ? storyLine({ ...line, sums: [] }, { time: "▸" })
              : askableLine(reader, one.line),
          ),
        ),
      h("p.impetus", {}, impetus.text, impetus.seq !== line.seq && ` (#${impetus.seq})`),
    ]),
  );
}

/**
 * @param {string} title
 * @param {Child} body
 * @param {string} [kind]
 */
export function part(title, body, kind) {
  return h("div.part", { class: kind }, h("h3", {}, title), body);
}

/**
 * @param {Reader} reader
 * @param {Sum} sum
 * @param {Grounds} grounds
 * @param {Explanation["rules"]} rules
 */
function reckoning(reader, { label, total }, { causes }, rules) {
  const row = (/** @type {Term} */ term, /** @type {number} */ index) =>
    h(
      "tr",
      {},
      h("td.amount", {}, index > 0 ? signed(term.value) : figure(term.value)),
      h(
        "th",
        { scope: "row" },
        h("span", {}, `${term.label} `, term.dice.map(die)),
        term.rule && h("small", {}, ` ${ruleName(term, rules)}`),
      ),
      h("td", {}, since(reader, term, causes)),
    );
  return h(
    "table.reckoning",
    {},
    h("caption", {}, h("b", {}, figure(total.value)), h("span", {}, ` ${label}`)),
    h("tbody", {}, total.terms.map(row)),
  );
}

/**
 * A rule that the term is named after is given by its id.
 * @param {Term} term
 * @param {Explanation["rules"]} rules
 */
function ruleName({ label, rule }, rules) {
  const title = rules[rule]?.title;
  return title && title.toLowerCase() !== label.toLowerCase() ? title : rule;
}

/**
 * A dispute most often turns on a term that an earlier moment brought about.
 * @param {Grounds} grounds
 */
function tellingFirst({ line, rules }) {
  const caused = line.sums.flatMap(({ total }) => total.terms).filter(({ seq }) => seq !== null);
  return [...new Set([...caused.map((term) => term.rule), ...rules])];
}

/**
 * The way to the moment that brought a term about, if this seat saw it.
 * @param {Reader} reader
 * @param {Term} term
 * @param {Line[]} causes
 */
function since(reader, { seq, label, rule }, causes) {
  const told = causes.filter((cause) => cause.seq === seq);
  const line =
    told.find(({ text }) => text.toLowerCase().includes(label.toLowerCase())) ??
    told.find((cause) => cause.rule === rule) ??
    told[0];
  if (!line) return null;
  const onclick = () => {
    reader.hold(line.seq);
    reader.panel.follow({ kind: "why", seq: line.seq, line });
  };
  return h("button.since", { title: line.text, onclick }, `since #${line.seq}`, icon("forward"));
}

/**
 * @param {string} id
 * @param {RuleText | undefined} text
 */
function rule(id, text) {
  return (
    text &&
    h(
      "div",
      {},
      h("dt", {}, text.title, h("small", {}, ` ${[id, ...text.origins].join(" · ")}`)),
      h("dd", {}, text.text),
    )
  );
}
