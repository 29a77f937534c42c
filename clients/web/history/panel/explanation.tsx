// Why a line is as it is: its sums term by term, its causes and its rules.

import type { Explanation, Grounds, Line, RuleText, Sum, Term } from "frames";
import { StoryLine, TIME_OF_DAY } from "../../story/line";
import { Dice, figure, signed } from "../../story/sums";
import { Icon } from "../../ui/icons";
import { AskableLine, NumberedLines } from "../askable-line";
import type { Playhead } from "../playhead";
import { Section } from "./frame";
import type { PanelNavigation } from "./navigation";

/** One tick of a battle can tell of hundreds. */
const NEIGHBOURS = 4;

/** Which of a commit's lines was asked about. Another seat may read it with other sums. */
export function indexOfLine({ grounds }: Explanation, line: Line | number) {
  if (typeof line === "number") return Math.min(line, grounds.length - 1);
  const sums = JSON.stringify(line.sums);
  const alike = grounds.filter(
    (one) => one.line.text === line.text && one.line.action === line.action,
  );
  const found = alike.find((one) => JSON.stringify(one.line.sums) === sums) ?? alike[0];
  return found ? grounds.indexOf(found) : 0;
}

interface Props {
  playhead: Playhead;
  panel: PanelNavigation;
  explanation: Explanation;
  index: number;
}

export function LineExplanation({ playhead, panel, explanation, index }: Props) {
  const { grounds, rules, impetus: trigger, unit } = explanation;
  const asked = grounds[index] as Grounds;
  const { line, causes, corrections } = asked;
  const withoutSums = { ...line, sums: [] };
  const when = [`#${line.seq}`, line.time > 0 && `${unit} ${line.time}`];
  const near = grounds.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
  const cited = rulesInOrder(asked).filter((id) => id in rules);
  const goToCause = (cause: Line) => {
    playhead.hold(cause.seq);
    panel.follow({ kind: "why", seq: cause.seq, line: cause });
  };
  return (
    <div class="explanation">
      <p class="subtitle">
        {[...when, TIME_OF_DAY.format(line.at_ms)].filter(Boolean).join(" · ")}
      </p>
      <ol class="headline" aria-live="polite">
        <StoryLine line={withoutSums} undone={explanation.undone && line.undoable} />
      </ol>
      {corrections.length > 0 && (
        <Section title="Corrected since" class="corrections">
          <NumberedLines panel={panel} lines={corrections} />
        </Section>
      )}
      {line.sums.map((sum) => (
        <SumTable sum={sum} causes={causes} rules={rules} onCause={goToCause} />
      ))}
      {causes.length > 0 && (
        <Section title="Because of" class="causes">
          <NumberedLines panel={panel} lines={causes} />
        </Section>
      )}
      {cited.length > 0 && (
        <Section title="By these rules">
          <dl class="rules">
            {cited.map((id) => (
              <Rule id={id} rule={rules[id] as RuleText} />
            ))}
          </dl>
        </Section>
      )}
      <Section title={near.length > 1 ? "In the same moment" : "What set it going"}>
        {near.length > 1 && (
          <ol class="lines">
            {near.map((one) =>
              one === asked ? (
                <StoryLine line={withoutSums} time="▸" />
              ) : (
                <AskableLine panel={panel} line={one.line} />
              ),
            )}
          </ol>
        )}
        <p class="trigger">
          {trigger.text}
          {trigger.seq !== line.seq && ` (#${trigger.seq})`}
        </p>
      </Section>
    </div>
  );
}

interface SumTableProps {
  sum: Sum;
  causes: Line[];
  rules: Explanation["rules"];
  onCause: (cause: Line) => void;
}

function SumTable({ sum: { label, total }, causes, rules, onCause }: SumTableProps) {
  return (
    <table class="sum-table">
      <caption>
        <b>{figure(total.value)}</b> {label}
      </caption>
      <tbody>
        {total.terms.map((term, index) => {
          const cause = causeOf(term, causes);
          return (
            <tr>
              <td class="amount">{index > 0 ? signed(term.value) : figure(term.value)}</td>
              <th scope="row">
                <span>
                  {term.label} <Dice dice={term.dice} most={Infinity} />
                </span>
                {term.rule && <small> {ruleName(term, rules)}</small>}
              </th>
              <td>
                {cause && (
                  <button class="since" title={cause.text} onClick={() => onCause(cause)}>
                    since #{cause.seq}
                    <Icon name="forward" />
                  </button>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Rule({ id, rule }: { id: string; rule: RuleText }) {
  return (
    <div>
      <dt>
        {rule.title}
        <small> {[shownId(id), ...rule.origins].filter(Boolean).join(" · ")}</small>
      </dt>
      <dd>{rule.text}</dd>
    </div>
  );
}

/** A rule that the term is named after is given by its id. */
function ruleName({ label, rule }: Term, rules: Explanation["rules"]) {
  const title = rules[rule]?.title;
  return title && title.toLowerCase() !== label.toLowerCase() ? title : shownId(rule);
}

/** A definition's id is a hash, which means nothing to a reader. */
function shownId(id: string) {
  return id.startsWith("FX-") ? "" : id;
}

/** A dispute most often turns on a term that an earlier moment brought about, so those lead. */
function rulesInOrder({ line, rules }: Grounds) {
  const caused = line.sums.flatMap(({ total }) => total.terms).filter(({ seq }) => seq !== null);
  return [...new Set([...caused.map((term) => term.rule), ...rules])];
}

/** The line that brought a term about, if this seat saw it. */
function causeOf({ seq, label, rule }: Term, causes: Line[]) {
  const lines = causes.filter((cause) => cause.seq === seq);
  return (
    lines.find(({ text }) => text.toLowerCase().includes(label.toLowerCase())) ??
    lines.find((cause) => cause.rule === rule) ??
    lines[0]
  );
}
