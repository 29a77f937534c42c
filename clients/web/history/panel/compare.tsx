// Two moments side by side.

import type { Comparison, Difference } from "frames";
import type { Page } from "../../app/session";
import { withText } from "../../ui/events";
import { everyRender } from "../../ui/rendering";
import { onceAnswered } from "./frame";
import type { CompareLeaf } from "./navigation";

export function comparing({ history, redraw }: Page, leaf: CompareLeaf) {
  const { first, second } = leaf;
  const box = (which: "first" | "second", label: string) => {
    const onInput = withText((text) => {
      if (/^[1-9]\d{0,14}$/.test(text)) leaf[which] = Number(text);
      redraw();
    });
    // It is filled once, and then left to whoever is typing in it.
    const ref = (input: HTMLInputElement) => {
      input.defaultValue ||= String(leaf[which]);
    };
    const input = (
      <input type="number" min={1} max={history.last} onInput={onInput} ref={everyRender(ref)} />
    );
    return (
      <label class="box">
        <span>{label}</span>
        {input}
      </label>
    );
  };
  const reply = history.queries.latest({ type: "compare", first, second }, "comparison");
  return {
    title: "Compare two moments",
    body: [
      <div class="pair">
        {box("first", "From #")}
        {box("second", "To #")}
      </div>,
      onceAnswered(reply, (answer) => differences(answer, leaf)),
    ],
  };
}

function differences({ differences: all }: Comparison, { first, second }: CompareLeaf) {
  if (all.length === 0) return <p class="empty">Nothing that you can see differs.</p>;
  const rows = (one: Difference, index: number) => (
    <>
      {one.combatant !== all[index - 1]?.combatant && (
        <tr class="whose">
          <th colSpan={3}>{one.combatant ? one.name : "The fight"}</th>
        </tr>
      )}
      <tr>
        <th scope="row">{one.what}</th>
        <td>{one.first || "—"}</td>
        <td>{one.second || "—"}</td>
      </tr>
    </>
  );
  const heading = (text: string) => <th scope="col">{text}</th>;
  return (
    <table class="differences">
      <thead>
        <tr>{["What", `#${first}`, `#${second}`].map(heading)}</tr>
      </thead>
      <tbody>{all.map(rows)}</tbody>
    </table>
  );
}
