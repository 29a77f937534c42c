// An explanation, drawn: the line, its sums term by term, its causes and its rules.

import { clsx } from "clsx";
import type { Explanation, Grounds, Line, RuleText, Sum, Term } from "frames";
import type { ComponentChildren } from "preact";
import { storyLine, TIME_OF_DAY } from "../../story/line";
import { die, figure, signed } from "../../story/sums";
import { Icon } from "../../ui/icons";
import { askableLine, numberedLines } from "../lines";
import type { Playhead } from "../playhead";
import type { PanelNavigation, WhyLeaf } from "./navigation";

type Reader = Playhead & { panel: PanelNavigation };

/** One tick of a battle can tell of hundreds. */
const NEIGHBOURS = 4;

/** Which of a commit's lines was asked about. Another seat may read it with other sums. */
export function placeOf({ grounds }: Explanation, { line }: WhyLeaf) {
  if (typeof line === "number") return Math.min(line, grounds.length - 1);
  const sums = JSON.stringify(line.sums);
  const alike = grounds.filter(
    (one) => one.line.text === line.text && one.line.action === line.action,
  );
  const found = alike.find((one) => JSON.stringify(one.line.sums) === sums) ?? alike[0];
  return found ? grounds.indexOf(found) : 0;
}

export function explained(reader: Reader, explanation: Explanation, place: number) {
  const { grounds, rules, impetus, unit } = explanation;
  const asked = grounds[place] as Grounds;
  const { line, causes, corrections } = asked;
  const when = [`#${line.seq}`, line.time > 0 && `${unit} ${line.time}`];
  const near = grounds.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1);
  return (
    <div class="grounds">
      <p class="dateline">
        {[...when, TIME_OF_DAY.format(line.at_ms)].filter(Boolean).join(" · ")}
      </p>
      <ol class="verdict" aria-live="polite">
        {storyLine({ ...line, sums: [] }, { undone: explanation.undone && line.undoable })}
      </ol>
      {corrections.length > 0 &&
        part("Corrected since", numberedLines(reader, corrections), "corrections")}
      {line.sums.map((sum) => reckoning(reader, sum, asked, rules))}
      {causes.length > 0 && part("Because of", numberedLines(reader, causes), "causes")}
      {asked.rules.some((id) => id in rules) &&
        part(
          "By these rules",
          <dl class="rules">{tellingFirst(asked).map((id) => rule(id, rules[id]))}</dl>,
        )}
      {part(near.length > 1 ? "In the same moment" : "What set it going", [
        near.length > 1 && (
          <ol class="lines">
            {near.map((one) =>
              one === asked
                ? storyLine({ ...line, sums: [] }, { time: "▸" })
                : askableLine(reader, one.line),
            )}
          </ol>
        ),
        <p class="impetus">
          {impetus.text}
          {impetus.seq !== line.seq && ` (#${impetus.seq})`}
        </p>,
      ])}
    </div>
  );
}

export function part(title: string, body: ComponentChildren, kind?: string) {
  return (
    <div class={clsx("part", kind)}>
      <h3>{title}</h3>
      {body}
    </div>
  );
}

function reckoning(
  reader: Reader,
  { label, total }: Sum,
  { causes }: Grounds,
  rules: Explanation["rules"],
) {
  const row = (term: Term, index: number) => (
    <tr>
      <td class="amount">{index > 0 ? signed(term.value) : figure(term.value)}</td>
      <th scope="row">
        <span>
          {`${term.label} `}
          {term.dice.map(die)}
        </span>
        {term.rule && <small>{` ${ruleName(term, rules)}`}</small>}
      </th>
      <td>{since(reader, term, causes)}</td>
    </tr>
  );
  return (
    <table class="reckoning">
      <caption>
        <b>{figure(total.value)}</b>
        <span>{` ${label}`}</span>
      </caption>
      <tbody>{total.terms.map(row)}</tbody>
    </table>
  );
}

/** A rule that the term is named after is given by its id. */
function ruleName({ label, rule }: Term, rules: Explanation["rules"]) {
  const title = rules[rule]?.title;
  return title && title.toLowerCase() !== label.toLowerCase() ? title : rule;
}

/** A dispute most often turns on a term that an earlier moment brought about. */
function tellingFirst({ line, rules }: Grounds) {
  const caused = line.sums.flatMap(({ total }) => total.terms).filter(({ seq }) => seq !== null);
  return [...new Set([...caused.map((term) => term.rule), ...rules])];
}

/** The way to the moment that brought a term about, if this seat saw it. */
function since(reader: Reader, { seq, label, rule }: Term, causes: Line[]) {
  const told = causes.filter((cause) => cause.seq === seq);
  const line =
    told.find(({ text }) => text.toLowerCase().includes(label.toLowerCase())) ??
    told.find((cause) => cause.rule === rule) ??
    told[0];
  if (!line) return null;
  const onClick = () => {
    reader.hold(line.seq);
    reader.panel.follow({ kind: "why", seq: line.seq, line });
  };
  return (
    <button class="since" title={line.text} onClick={onClick}>
      {`since #${line.seq}`}
      <Icon name="forward" />
    </button>
  );
}

function rule(id: string, text: RuleText | undefined) {
  return (
    text && (
      <div>
        <dt>
          {text.title}
          <small>{` ${[id, ...text.origins].join(" · ")}`}</small>
        </dt>
        <dd>{text.text}</dd>
      </div>
    )
  );
}
