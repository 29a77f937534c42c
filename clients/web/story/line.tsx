// One line of the story, wherever it is shown.

import { clsx } from "clsx";
import type { Line, Sum, View } from "frames";
import type { ComponentChildren } from "preact";
import { hasDice, SumDetails } from "./sums";

const MARKS: Record<string, string> = {
  ruling: "GM ruling",
  entered: "Entered dice",
  overridden: "Overridden",
  secret: "Secret",
  bot: "Bot",
  timeout: "Timed out",
};
export const TIME_OF_DAY = new Intl.DateTimeFormat([], { timeStyle: "short", hourCycle: "h23" });

export interface LineProps {
  line: Line;
  /** What goes in the margin. */
  time?: string;
  undone?: boolean;
  onClick?: (event: MouseEvent) => void;
  children?: ComponentChildren;
}

/** An item for an `ol`. */
export function StoryLine({ line, time, undone, onClick, children }: LineProps) {
  const title = [TIME_OF_DAY.format(line.at_ms), `#${line.seq}`, line.rule];
  const state = { undone, timed: time, rolled: line.sums.some(hasDice), askable: onClick };
  return (
    <li class={clsx("line", line.tone, state)} onClick={onClick}>
      <span class="time">{time}</span>
      <div>
        <p title={title.filter(Boolean).join(" · ")}>
          {undone && <span class="unseen">Undone: </span>}
          {undone ? <s>{line.text}</s> : line.text}
          {line.marks.map((mark) => (
            <Mark kind={mark} label={MARKS[mark] ?? mark} />
          ))}
          {line.whisper.length > 0 && <Mark kind="secret" label="Whisper" />}
        </p>
        {line.sums.map((sum) => !isInText(sum, line) && <SumDetails sum={sum} />)}
        {children}
      </div>
    </li>
  );
}

function Mark({ kind, label }: { kind: string; label: string }) {
  return [" ", <span class={clsx("mark", kind)}>{label}</span>];
}

export function isUndone(line: Line, view: View) {
  return line.undoable && isCommitUndone(line.seq, view);
}

export function isCommitUndone(seq: number, { undone }: View) {
  return undone.some(([first, last]) => first <= seq && seq <= last);
}

/** A bare number that the line has already given need not be repeated. */
function isInText({ total: { value, terms } }: Sum, { text }: Line) {
  const bare = terms.length === 1 && terms[0]?.dice.length === 0;
  return bare && text.split(/[\s.,:()]/).includes(String(value));
}
