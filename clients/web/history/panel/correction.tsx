// Correcting a line: rulings on the present that cite it, with no rewind.

import type { Card, Grounds } from "frames";
import { useState } from "preact/hooks";
import { useSession } from "../../app/session";
import { StoryLine } from "../../story/line";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { Action, PanelForm, TextField } from "./controls";
import type { PageOf } from "./navigation";

interface Adjustment {
  combatant: string;
  /** `add/GAUGE`, `subtract/GAUGE`, `add_condition` or `end_condition`. */
  change: string;
  /** An amount, or a condition's name. */
  typed: string;
  /** The one instance of a condition to end, until the row is edited. */
  instance?: string | null;
}

/** It starts as whatever would take back what the line's action did, as corrected so far. */
export function CorrectionForm({ page }: { page: PageOf<"correct"> }) {
  const { seat, history, live } = useSession();
  const { line, remedies } = page.grounds;
  const [reason, setReason] = useState("");
  const [adjustments, setAdjustments] = useState(() => remedies.map(fromRuling));
  const send = async () => {
    const rulings = adjustments.map(toRuling);
    const command = { type: "correct", cites: line.seq, action: line.action, reason, rulings };
    if ((await seat.act(command, [])) && history.panel.shown === page) history.panel.back();
  };
  const next = live.cards[adjustments.at(-1)?.combatant ?? live.roster[0] ?? ""];
  const add = (card: Card) => setAdjustments([...adjustments, emptyAdjustment(card)]);
  return (
    <PanelForm label="Correct it" onSend={send}>
      <ol class="headline">
        <StoryLine line={{ ...line, sums: [] }} />
      </ol>
      <TextField label="Reason, for everyone to read" value={reason} onText={setReason} required />
      <h3>Changes to the present</h3>
      {adjustments.map((one, index) => (
        <AdjustmentRow
          {...one}
          onEdit={(edit) =>
            setAdjustments(adjustments.with(index, { ...one, ...edit, instance: null }))
          }
          onRemove={() => setAdjustments(adjustments.filter((other) => other !== one))}
        />
      ))}
      {adjustments.length === 0 && <small>None: it will only go on the record.</small>}
      {next && <Action icon="plus" label="Add a change" onClick={() => add(next)} />}
    </PanelForm>
  );
}

type RowProps = Adjustment & { onEdit: (edit: Partial<Adjustment>) => void; onRemove: () => void };

function AdjustmentRow({ combatant, change, typed, onEdit, onRemove }: RowProps) {
  const { roster, cards } = useSession().live;
  const gauge = gaugeOf(change);
  const pickWho = (id: string) => {
    const card = cards[id] as Card;
    const fits = !gauge || card.meters.some(({ key }) => key === gauge);
    onEdit(fits ? { combatant: id } : emptyAdjustment(card));
  };
  const pickWhat = (picked: string) =>
    onEdit({ change: picked, typed: !gaugeOf(picked) === !gauge ? typed : "" });
  const entry = {
    required: true,
    value: typed,
    onInput: withText((text) => onEdit({ typed: text })),
  };
  return (
    <div class="adjustment" role="group" aria-label="Change">
      <select aria-label="Who" required value={combatant} onChange={withText(pickWho)}>
        {roster.map((id) => (
          <option key={id} value={id}>
            {cards[id]?.name}
          </option>
        ))}
      </select>
      <button class="bare" type="button" aria-label="Leave out" onClick={onRemove}>
        <Icon name="close" />
      </button>
      <select aria-label="What" required value={change} onChange={withText(pickWhat)}>
        {cards[combatant]?.meters.map(({ key, label }) => (
          <>
            <option value={`add/${key}`}>gains {label}</option>
            <option value={`subtract/${key}`}>loses {label}</option>
          </>
        ))}
        <option value="add_condition">is now</option>
        <option value="end_condition">is no longer</option>
      </select>
      {gauge && <input type="number" min={1} max={1_000_000} aria-label="Amount" {...entry} />}
      {!gauge && (
        <input ref={lengthLimit(120)} aria-label="Condition" placeholder="Condition" {...entry} />
      )}
    </div>
  );
}

function emptyAdjustment({ id, meters }: Card): Adjustment {
  const gauge = meters.find((meter) => meter.vital) ?? meters[0];
  return { combatant: id, change: gauge ? `add/${gauge.key}` : "add_condition", typed: "" };
}

function gaugeOf(change: string) {
  return change.split("/")[1];
}

function fromRuling({ combatant, ...ruling }: Grounds["remedies"][number]): Adjustment {
  return ruling.type === "set_gauge"
    ? { combatant, change: `${ruling.how}/${ruling.gauge}`, typed: String(ruling.value) }
    : {
        combatant,
        change: ruling.type,
        typed: ruling.name,
        instance: ruling.type === "end_condition" ? ruling.instance : null,
      };
}

function toRuling({ combatant, change, typed, instance }: Adjustment) {
  const [how, gauge] = change.split("/");
  return gauge
    ? { type: "set_gauge", combatant, gauge, how, value: Number(typed) }
    : { type: change, combatant, name: typed.trim(), ...(instance ? { instance } : {}) };
}
