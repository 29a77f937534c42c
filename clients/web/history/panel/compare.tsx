// Two moments side by side.

import type { Difference } from "frames";
import { useState } from "preact/hooks";
import { useSession } from "../../app/session";
import { Labelled } from "../../ui/controls";
import { withText } from "../../ui/events";
import { NoAnswer } from "./controls";
import { PanelBody } from "./frame";

type Pair = { first: number; second: number };

export function Compare(initial: Pair) {
  const { queries } = useSession().history;
  const [first, setFirst] = useState(initial.first);
  const [second, setSecond] = useState(initial.second);
  const reply = queries.latest({ type: "compare", first, second }, "comparison");
  return (
    <PanelBody>
      <div class="pair">
        <MomentField label="From #" initial={initial.first} onPick={setFirst} />
        <MomentField label="To #" initial={initial.second} onPick={setSecond} />
      </div>
      {reply?.type === "comparison" ? (
        <Differences rows={reply.differences} first={first} second={second} />
      ) : (
        <NoAnswer reply={reply} />
      )}
    </PanelBody>
  );
}

type FieldProps = { label: string; initial: number; onPick: (seq: number) => void };

/** It is filled once, and then left to whoever is typing in it. */
function MomentField({ label, initial, onPick }: FieldProps) {
  const { last } = useSession().history;
  const onInput = withText((text) => /^[1-9]\d{0,14}$/.test(text) && onPick(Number(text)));
  return (
    <Labelled label={label}>
      <input type="number" min={1} max={last} defaultValue={initial} onInput={onInput} />
    </Labelled>
  );
}

function Differences({ rows, first, second }: Pair & { rows: Difference[] }) {
  if (rows.length === 0) return <p class="empty">Nothing that you can see differs.</p>;
  return (
    <table class="differences">
      <thead>
        <tr>
          <th scope="col">What</th>
          <th scope="col">#{first}</th>
          <th scope="col">#{second}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <>
            {row.combatant !== rows[index - 1]?.combatant && (
              <tr class="subheading">
                <th colSpan={3}>{row.combatant ? row.name : "The fight"}</th>
              </tr>
            )}
            <tr>
              <th scope="row">{row.what}</th>
              <td>{row.first || "—"}</td>
              <td>{row.second || "—"}</td>
            </tr>
          </>
        ))}
      </tbody>
    </table>
  );
}
