// A number with its dice, which opens into the terms that it is made of.

import { clsx } from "clsx";
import type { Die, Sum, Term } from "frames";
import { Disclosure } from "../ui/disclosure";

const MOST_DICE = 8;

export function sum({ label, total }: Sum) {
  const dice = total.terms.flatMap((term) => term.dice);
  const added = total.terms.reduce((all, term) => all + (term.dice.length ? 0 : term.value), 0);
  const plain = dice.length === 1 && dice[0]?.face === total.value;
  return (
    <Disclosure
      class="sum"
      summary={
        <summary>
          <span>{`${label} `}</span>
          {dice.slice(0, MOST_DICE).map(die)}
          {dice.length > MOST_DICE && "…"}
          {dice.length > 0 && !plain && ` ${added ? signed(added) : ""} =`}
          {!plain && <b>{` ${figure(total.value)}`}</b>}
        </summary>
      }
    >
      {() => (
        <table>
          <tbody>{total.terms.map(term)}</tbody>
        </table>
      )}
    </Disclosure>
  );
}

function term({ label, value, rule, dice }: Term, index: number) {
  return (
    <tr>
      <td>{index > 0 ? signed(value) : figure(value)}</td>
      <th scope="row">
        {`${label} `}
        {dice.map(die)}
      </th>
      <td class="rule">{rule}</td>
    </tr>
  );
}

export function die({ sides, face, kept, source }: Die) {
  const shown = sides === "F" ? (["−", "0", "+"][face + 1] ?? "") : String(face);
  const notes = [`d${sides}: ${shown}`, !kept && "dropped", source !== "rolled" && source];
  const label = notes.filter(Boolean).join(", ");
  const state = [sides !== "F" && sides > 10 && "many", !kept && "dropped"];
  return (
    <span class={clsx("die", state)} role="img" title={label} aria-label={label}>
      {shown}
    </span>
  );
}

export function figure(value: number) {
  return String(value).replace("-", "−");
}

export function signed(value: number) {
  return value < 0 ? figure(value) : `+${value}`;
}
