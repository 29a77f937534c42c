// One line of the story, wherever it is shown.

/** @import { Line, View } from "frames" */
/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { sum } from "./sums.js";

/** @type {Record<string, string>} */
const MARKS = {
  ruling: "GM ruling",
  entered: "Entered dice",
  overridden: "Overridden",
  secret: "Secret",
  bot: "Bot",
  timeout: "Timed out",
};
export const TIME_OF_DAY = new Intl.DateTimeFormat([], { timeStyle: "short", hourCycle: "h23" });

/**
 * @param {Line} line
 * @param {View} view
 */
export function isUndone({ undoable, seq }, { undone }) {
  return undoable && undone.some(([first, last]) => first <= seq && seq <= last);
}

/**
 * An item for an `ol`. `time` goes in the margin, and `after` at the end of the line.
 * @param {Line} line
 * @param {{ key?: string, time?: string, undone?: boolean, after?: Child, onclick?: (event: MouseEvent) => void }} [setting]
 */
export function storyLine(line, { key, time = "", undone = false, after, onclick } = {}) {
  const title = [TIME_OF_DAY.format(line.at_ms), `#${line.seq}`, line.rule];
  const rolled = line.sums.some(({ total }) => total.terms.some(({ dice }) => dice.length > 0));
  const state = [undone && "undone", time && "timed", rolled && "rolled", onclick && "askable"];
  return h(
    "li.line",
    { key, class: [line.tone, ...state], onclick },
    h("span.time", {}, time),
    h(
      "div",
      {},
      h(
        "p",
        { title: title.filter(Boolean).join(" · ") },
        undone ? [h("span.unseen", {}, "Undone: "), h("s", {}, line.text)] : line.text,
        line.marks.map((mark) => [" ", h("span.mark", { class: mark }, MARKS[mark] ?? mark)]),
        line.whisper.length > 0 && [" ", h("span.mark.secret", {}, "Whisper")],
      ),
      line.sums.filter((one) => !isSaid(one, line)).map(sum),
      after,
    ),
  );
}

/**
 * A bare number that the line has already given needs no second telling.
 * @param {Line["sums"][number]} sum
 * @param {Line} line
 */
function isSaid({ total: { value, terms } }, { text }) {
  const bare = terms.length === 1 && terms[0]?.dice.length === 0;
  return bare && text.split(/[\s.,:()]/).includes(String(value));
}
