// Two ways to play on from an earlier moment: in a copy of the fight, or by rewinding it.

import type { Page } from "../../app/session";
import { leafForm, textBox } from "./frame";
import type { ForkLeaf, RewindLeaf } from "./navigation";

export function forking({ seat }: Page, leaf: ForkLeaf) {
  const send = async () => {
    const encounter = seat.cursor?.encounter ?? "";
    const forked = await seat.manage({ type: "fork", encounter, at: leaf.at, title: leaf.title });
    if (forked && seat.vantage.encounter) await seat.watch({});
  };
  const name = (text: string) => Object.assign(leaf, { title: text });
  return {
    title: "What if…",
    body: leafForm(leaf, send, `Play on from #${leaf.at}`, [
      <p>
        {`Everyone moves to a copy of this fight as it stood at #${leaf.at}, with fresh dice. `}The
        original is untouched, and you can lead the table back to it from Table.
      </p>,
      textBox("Title", leaf.title, name, { required: true, "data-first": true }),
    ]),
  };
}

export function rewinding({ seat, history, view, live }: Page, leaf: RewindLeaf) {
  const send = async () => {
    const { to, reason, fresh_dice } = leaf;
    if (await seat.act({ type: "rewind", to, reason, fresh_dice }, [])) history.resume();
  };
  const explain = (reason: string) => Object.assign(leaf, { reason });
  const onChange = () => Object.assign(leaf, { fresh_dice: !leaf.fresh_dice });
  const lost = seat.lines.filter((line) => line.seq > leaf.to && line.undoable);
  const rolls = lost.filter(
    ({ sums, marks }) =>
      !marks.includes("secret") && sums.some(({ total }) => total.terms.some((t) => t.dice.length)),
  );
  const dice =
    view.seq === leaf.to && view.dice.number !== live.dice.number
      ? "The dice have changed since then, so the same rolls may show other faces."
      : "Without fresh dice, the same rolls will show the same faces again.";
  return {
    title: `Rewind to #${leaf.to}`,
    body: leafForm(leaf, send, "Rewind", [
      <p>
        The play that followed is struck through, and can be brought back with Redo. Talk, whispers
        and notes stay.
      </p>,
      textBox("Reason, for everyone to read", leaf.reason, explain, { "data-first": true }),
      <label class="option">
        <input type="checkbox" checked={leaf.fresh_dice} onChange={onChange} />
        Fresh dice
      </label>,
      <small>{dice}</small>,
      rolls.length > 0 && (
        <>
          <h3>Rolls that the players saw</h3>
          <ul class="seen">
            {rolls.map(({ seq, text }) => (
              <li>{`#${seq} ${text}`}</li>
            ))}
          </ul>
        </>
      ),
    ]),
  };
}
