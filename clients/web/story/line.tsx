// One line of the story, wherever it is shown.

import { clsx } from "clsx";
import type { Line, View } from "frames";
import type { ComponentChildren } from "preact";
import { sum } from "./sums";

const MARKS: Record<string, string> = {
  ruling: "GM ruling",
  entered: "Entered dice",
  overridden: "Overridden",
  secret: "Secret",
  bot: "Bot",
  timeout: "Timed out",
};
export const TIME_OF_DAY = new Intl.DateTimeFormat([], { timeStyle: "short", hourCycle: "h23" });

export function isUndone({ undoable, seq }: Line, { undone }: View) {
  return undoable && undone.some(([first, last]) => first <= seq && seq <= last);
}

/** An item for an `ol`. `time` goes in the margin, and `after` at the end of the line. */
export function storyLine(
  line: Line,
  {
    key,
    time = "",
    undone = false,
    after,
    onClick,
  }: {
    key?: string;
    time?: string;
    undone?: boolean;
    after?: ComponentChildren;
    onClick?: (event: MouseEvent) => void;
  } = {},
) {
  const title = [TIME_OF_DAY.format(line.at_ms), `#${line.seq}`, line.rule];
  const rolled = line.sums.some(({ total }) => total.terms.some(({ dice }) => dice.length > 0));
  const state = [undone && "undone", time && "timed", rolled && "rolled", onClick && "askable"];
  return (
    <li key={key} class={clsx("line", line.tone, ...state)} onClick={onClick}>
      <span class="time">{time}</span>
      <div>
        <p title={title.filter(Boolean).join(" · ")}>
          {undone ? (
            <>
              <span class="unseen">Undone: </span>
              <s>{line.text}</s>
            </>
          ) : (
            line.text
          )}
          {line.marks.map((mark) => (
            <>
              {" "}
              <span class={clsx("mark", mark)}>{MARKS[mark] ?? mark}</span>
            </>
          ))}
          {line.whisper.length > 0 && (
            <>
              {" "}
              <span class="mark secret">Whisper</span>
            </>
          )}
        </p>
        {line.sums.filter((one) => !isSaid(one, line)).map(sum)}
        {after}
      </div>
    </li>
  );
}

/** A bare number that the line has already given needs no second telling. */
function isSaid({ total: { value, terms } }: Line["sums"][number], { text }: Line) {
  const bare = terms.length === 1 && terms[0]?.dice.length === 0;
  return bare && text.split(/[\s.,:()]/).includes(String(value));
}
