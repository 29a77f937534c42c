// Two ways to play on from an earlier moment: in a copy of the fight, or by rewinding it.

import { useState } from "preact/hooks";
import { useSession } from "../../app/session";
import { hasDice } from "../../story/sums";
import { PanelForm, TextField } from "./controls";

export function ForkForm({ at }: { at: number }) {
  const { seat, title: original } = useSession();
  const [title, setTitle] = useState([...`What if: ${original}`].slice(0, 120).join(""));
  const send = async () => {
    const forked = await seat.manage({ type: "fork", encounter: seat.encounterId, at, title });
    if (forked && seat.vantage.encounter) await seat.watch({});
  };
  return (
    <PanelForm label={`Play on from #${at}`} onSend={send}>
      <p>
        Everyone moves to a copy of this fight as it stood at #{at}, with fresh dice. The original
        is untouched, and you can lead the table back to it from Table.
      </p>
      <TextField label="Title" value={title} onText={setTitle} required />
    </PanelForm>
  );
}

export function RewindForm({ to }: { to: number }) {
  const { seat, history, view, live } = useSession();
  const [reason, setReason] = useState("");
  const [freshDice, setFreshDice] = useState(false);
  const send = async () => {
    if (await seat.act({ type: "rewind", to, reason, fresh_dice: freshDice }, [])) history.resume();
  };
  const seenRolls = seat.lines.filter(
    ({ seq, undoable, marks, sums }) =>
      seq > to && undoable && !marks.includes("secret") && sums.some(hasDice),
  );
  return (
    <PanelForm label="Rewind" onSend={send}>
      <p>
        The play that followed is struck through, and can be brought back with Redo. Talk, whispers
        and notes stay.
      </p>
      <TextField label="Reason, for everyone to read" value={reason} onText={setReason} />
      <label class="option">
        <input type="checkbox" checked={freshDice} onChange={() => setFreshDice((on) => !on)} />
        Fresh dice
      </label>
      <small>
        {view.seq === to && view.dice.number !== live.dice.number
          ? "The dice have changed since then, so the same rolls may show other faces."
          : "Without fresh dice, the same rolls will show the same faces again."}
      </small>
      {seenRolls.length > 0 && (
        <>
          <h3>Rolls that the players saw</h3>
          <ul class="seen">
            {seenRolls.map(({ seq, text }) => (
              <li>{`#${seq} ${text}`}</li>
            ))}
          </ul>
        </>
      )}
    </PanelForm>
  );
}
