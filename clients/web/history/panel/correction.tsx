// Correcting a line: rulings on the present that cite it, with no rewind.

import type { Card, Grounds } from "frames";
import type { VNode } from "preact";
import type { Page } from "../../app/session";
import { storyLine } from "../../story/line";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { action, leafForm, textBox } from "./frame";
import type { CorrectLeaf } from "./navigation";

interface Adjustment {
  combatant: string;
  /** `add/GAUGE`, `subtract/GAUGE`, `add_condition` or `end_condition`. */
  change: string;
  /** An amount, or a condition's name. */
  typed: string;
}

export type Correction = { reason: string; adjustments: Adjustment[] };

/** It starts as whatever would take back what the line's action did, as corrected so far. */
export function correctionOf({ remedies }: Grounds): Correction {
  const adjustments = remedies.map((one) =>
    one.type === "set_gauge"
      ? { combatant: one.combatant, change: `${one.how}/${one.gauge}`, typed: String(one.value) }
      : { combatant: one.combatant, change: one.type, typed: one.name },
  );
  return { reason: "", adjustments };
}

export function correcting(page: Page, leaf: CorrectLeaf) {
  const { seat, history, live, redraw } = page;
  const { line, draft } = leaf;
  const send = async () => {
    const rulings = draft.adjustments.map(ruling);
    const named = { cites: line.seq, action: line.action };
    const command = { type: "correct", ...named, reason: draft.reason, rulings };
    if ((await seat.act(command, [])) && history.panel.shown === leaf) history.panel.back();
  };
  const someone = live.cards[draft.adjustments.at(-1)?.combatant ?? live.roster[0] ?? ""];
  const add = (card: Card) => {
    draft.adjustments.push(plainAdjustment(card));
    redraw();
  };
  const explain = (reason: string) => Object.assign(draft, { reason });
  return {
    title: `Correct #${line.seq}`,
    body: leafForm(leaf, send, "Correct it", [
      <ol class="verdict">{storyLine({ ...line, sums: [] })}</ol>,
      textBox("Reason, for everyone to read", draft.reason, explain, {
        required: true,
        "data-first": true,
      }),
      <h3>Changes to the present</h3>,
      draft.adjustments.map((one) => adjustment(page, draft, one)),
      draft.adjustments.length === 0 && <small>None: it will only go on the record.</small>,
      someone && action(<Icon name="plus" />, "Add a change", () => add(someone)),
    ]),
  };
}

function plainAdjustment({ id, meters }: Card) {
  const gauge = meters.find((meter) => meter.vital) ?? meters[0];
  return { combatant: id, change: gauge ? `add/${gauge.key}` : "add_condition", typed: "" };
}

function ruling({ combatant, change, typed }: Adjustment) {
  const [how, gauge] = change.split("/");
  return gauge
    ? { type: "set_gauge", combatant, gauge, how, value: Number(typed) }
    : { type: change, combatant, name: typed.trim() };
}

function adjustment({ live, redraw }: Page, draft: Correction, one: Adjustment) {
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
  const choice: (
    label: string,
    value: string,
    options: string[][],
    pick: (value: string) => object,
  ) => VNode = (label, value, options, pick) => {
    const onChange = withText((picked) => Object.assign(one, pick(picked)) && redraw());
    const option = ([key, text]: string[]) => (
      <option key={key} value={key}>
        {text}
      </option>
    );
    return (
      <select aria-label={label} required value={value} onChange={onChange}>
        {options.map(option)}
      </select>
    );
  };
  const remove = () => {
    draft.adjustments.splice(draft.adjustments.indexOf(one), 1);
    redraw();
  };
  return (
    <div class="adjustment" role="group" aria-label="Change">
      {choice(
        "Who",
        one.combatant,
        everyone.map(({ id, name }) => [id, name]),
        (id) => {
          const other = live.cards[id] as Card;
          const fits = !counts || other.meters.some(({ key }) => one.change.endsWith(`/${key}`));
          return fits ? { combatant: id } : plainAdjustment(other);
        },
      )}
      <button class="bare" type="button" aria-label="Leave out" onClick={remove}>
        <Icon name="close" />
      </button>
      {choice("What", one.change, changes, (change) => ({
        change,
        typed: change.includes("/") === counts ? one.typed : "",
      }))}
      <input
        key={counts}
        {...(counts
          ? { type: "number", min: 1, max: 1_000_000, "aria-label": "Amount" }
          : { ref: lengthLimit(120), "aria-label": "Condition", placeholder: "Condition" })}
        required
        value={one.typed}
        onInput={withText((typed) => Object.assign(one, { typed }))}
      />
    </div>
  );
}
