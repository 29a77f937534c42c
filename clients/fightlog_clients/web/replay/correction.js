// Correcting a line: rulings on the present that cite it, with no rewind.

/** @import { Card, Grounds } from "frames" */
/** @import { Page } from "../parts/page.js" */
/** @import { CorrectLeaf } from "./trail.js" */
import { h, withText } from "../dom.js";
import { icon } from "../parts/icons.js";
import { storyLine } from "../parts/line.js";
import { action, leafForm, textBox } from "./frame.js";

/**
 * @typedef {object} Adjustment
 * @property {string} combatant
 * @property {string} change `add/GAUGE`, `subtract/GAUGE`, `add_condition` or `end_condition`.
 * @property {string} typed An amount, or a condition's name.
 *
 * @typedef {{ reason: string, adjustments: Adjustment[] }} Correction
 */

/**
 * It starts as whatever would take back what the line's action did, as corrected so far.
 * @param {Grounds} grounds
 * @returns {Correction}
 */
export function correctionOf({ remedies }) {
  const adjustments = remedies.map((one) =>
    one.type === "set_gauge"
      ? { combatant: one.combatant, change: `${one.how}/${one.gauge}`, typed: String(one.value) }
      : { combatant: one.combatant, change: one.type, typed: one.name },
  );
  return { reason: "", adjustments };
}

/**
 * @param {Page} page
 * @param {CorrectLeaf} leaf
 */
export function correcting(page, leaf) {
  const { seat, past, live, redraw } = page;
  const { line, draft } = leaf;
  const send = async () => {
    const rulings = draft.adjustments.map(ruling);
    const named = { cites: line.seq, action: line.action };
    const command = { type: "correct", ...named, reason: draft.reason, rulings };
    if ((await seat.act(command, [])) && past.panel.shown === leaf) past.panel.back();
  };
  const someone = live.cards[draft.adjustments.at(-1)?.combatant ?? live.roster[0] ?? ""];
  const add = (/** @type {Card} */ card) => {
    draft.adjustments.push(plainAdjustment(card));
    redraw();
  };
  const explain = (/** @type {string} */ reason) => Object.assign(draft, { reason });
  return {
    title: `Correct #${line.seq}`,
    body: leafForm(leaf, send, "Correct it", [
      h("ol.verdict", {}, storyLine({ ...line, sums: [] })),
      textBox("Reason, for everyone to read", draft.reason, explain, {
        required: true,
        "data-first": true,
      }),
      h("h3", {}, "Changes to the present"),
      draft.adjustments.map((one) => adjustment(page, draft, one)),
      draft.adjustments.length === 0 && h("small", {}, "None: it will only go on the record."),
      someone && action(icon("plus"), "Add a change", () => add(someone)),
    ]),
  };
}

/** @param {Card} card */
function plainAdjustment({ id, meters }) {
  const gauge = meters.find((meter) => meter.vital) ?? meters[0];
  return { combatant: id, change: gauge ? `add/${gauge.key}` : "add_condition", typed: "" };
}

/** @param {Adjustment} adjustment */
function ruling({ combatant, change, typed }) {
  const [how, gauge] = change.split("/");
  return gauge
    ? { type: "set_gauge", combatant, gauge, how, value: Number(typed) }
    : { type: change, combatant, name: typed.trim() };
}

/**
 * @param {Page} page
 * @param {Correction} draft
 * @param {Adjustment} one
 */
function adjustment({ live, redraw }, draft, one) {
  const everyone = live.roster.flatMap((id) => live.cards[id] ?? []);
  const card = live.cards[one.combatant];
  const counts = one.change.includes("/");
  const changes = [
    ...(card?.meters ?? []).flatMap(({ key, label }) => [
      [`add/${key}`, `gains ${label}`],
      [`subtract/${key}`, `loses ${label}`],
    ]),
    ["add_condition", "is now"],
    ["end_condition", "is no longer"],
  ];
  /** @type {(label: string, value: string, options: string[][], pick: (value: string) => object) => ReturnType<typeof h>} */
  const choice = (label, value, options, pick) => {
    const onchange = withText((picked) => Object.assign(one, pick(picked)) && redraw());
    const option = (/** @type {string[]} */ [key, text]) => h("option", { key, value: key }, text);
    return h(
      "select",
      { "aria-label": label, required: true, value, onchange },
      options.map(option),
    );
  };
  const remove = () => {
    draft.adjustments.splice(draft.adjustments.indexOf(one), 1);
    redraw();
  };
  return h(
    "div.adjustment",
    { role: "group", "aria-label": "Change" },
    choice(
      "Who",
      one.combatant,
      everyone.map(({ id, name }) => [id, name]),
      (id) => {
        const other = /** @type {Card} */ (live.cards[id]);
        const fits = !counts || other.meters.some(({ key }) => one.change.endsWith(`/${key}`));
        return fits ? { combatant: id } : plainAdjustment(other);
      },
    ),
    h("button.bare", { type: "button", "aria-label": "Leave out", onclick: remove }, icon("close")),
    choice("What", one.change, changes, (change) => ({
      change,
      typed: change.includes("/") === counts ? one.typed : "",
    })),
    h("input", {
      key: counts,
      ...(counts
        ? { type: "number", min: 1, max: 1_000_000, "aria-label": "Amount" }
        : { maxlength: 120, "aria-label": "Condition", placeholder: "Condition" }),
      required: true,
      value: one.typed,
      oninput: withText((typed) => Object.assign(one, { typed })),
    }),
  );
}
