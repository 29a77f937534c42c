// The log, told as a story.

/** @import { Line } from "frames" */
/** @import { Past } from "../past.js" */
/** @import { Page } from "./page.js" */
import { h, memo } from "../dom.js";
import { askableLine } from "../replay/lines.js";
import { disclosure } from "./disclosure.js";
import { isUndone, TIME_OF_DAY } from "./line.js";

/**
 * A line, with its place among those of its commit.
 * @typedef {{ line: Line, key: string, before: Line | undefined }} Placed
 * @typedef {[Placed, ...Placed[]]} Passage One line, or several that are folded into one row.
 */

const MINUTE_MS = 60_000;
/** Of a longer run of lines that differ only in their numbers, all but the first two are folded. */
const LONGEST_RUN = 5;
/** So many rows are drawn, and as many again each time that the reader nears the top. */
const ROWS = 50;
const NEAR_PX = 200;

/**
 * `from` is the commit from which rows are kept, while the reader has scrolled away from the end
 * of the story of the moment `at`.
 * @returns {{ from: number | null, at: number | null }}
 */
const reading = () => ({ from: null, at: null });

/** @param {Page} page */
export function story(page) {
  const { past, seat, keepForFight, redraw } = page;
  const read = keepForFight(reading);
  const hasMoved = read.at !== past.at;
  if (hasMoved) Object.assign(read, { from: null, at: past.at });
  const ref = (/** @type {Element} */ element) => hasMoved && element.scrollTo({ top: 0 });
  const all = passages(page.lines);
  const held = all.findIndex(([{ line }]) => line.seq >= (read.from ?? Infinity));
  const start = Math.min(Math.max(0, all.length - ROWS), held < 0 ? Infinity : held);
  const seqAt = (/** @type {number} */ row) => all[Math.max(0, row)]?.[0].line.seq ?? null;
  const earlier = () => {
    read.from = seqAt(start - ROWS);
    redraw();
  };
  // The column is reversed, so `scrollTop` is 0 at its end and negative above.
  const onscroll = (/** @type {Event} */ { currentTarget }) => {
    const { scrollTop, scrollHeight, clientHeight } = /** @type {Element} */ (currentTarget);
    if (scrollTop > -1) read.from = null;
    else if (start > 0 && scrollHeight - clientHeight + scrollTop < NEAR_PX) earlier();
    else read.from ??= seqAt(start);
  };
  const aloud = past.at === null && read.from === null;
  return h(
    "section.story",
    { "aria-label": "Story", tabindex: 0, onscroll, ref },
    h(
      "div",
      { key: seat.cursor?.encounter },
      start > 0 && h("button.chip.earlier", { onclick: earlier }, "Earlier lines"),
      h(
        "div",
        { role: "log", "aria-live": aloud ? "polite" : "off" },
        h("ol", {}, all.slice(start).map(rowOn(page))),
      ),
    ),
  );
}

const passages = memo((/** @type {Line[]} */ lines) => {
  /** @type {Passage[]} */
  const runs = [];
  let first = 0;
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1];
    if (before?.seq !== line.seq) first = index;
    const placed = { line, key: `${line.seq}.${index - first}`, before };
    if (before?.seq === line.seq && gist(before) === gist(line)) runs.at(-1)?.push(placed);
    else runs.push([placed]);
  }
  return runs.flatMap((run) => {
    const rest = run.length > LONGEST_RUN ? [run.splice(2)] : [];
    return /** @type {Passage[]} */ ([...run.map((placed) => [placed]), ...rest]);
  });
});

const gist = memo((/** @type {Line} */ { text }) => text.replace(/\d+/g, ""));

/** @param {Page} page */
function rowOn({ view, past }) {
  const { now, entries } = view.timeline;
  const keepsTime = now > 0 || entries.some((entry) => entry.at !== null);
  const when = (/** @type {Line} */ { time, at_ms }) =>
    keepsTime ? time : Math.floor(at_ms / MINUTE_MS);
  const item = (/** @type {Placed} */ { line, key, before }) => {
    const clock = (!before || when(before) !== when(line)) && (keepsTime ? "fight" : "day");
    return told(line, past, key, clock, isUndone(line, view));
  };
  return (/** @type {Passage} */ passage) => {
    if (passage.length === 1) return item(passage[0]);
    const summary = h("summary", {}, `${passage.length} more like this`);
    const fold = disclosure("details", summary, () => h("ol", {}, passage.map(item)));
    return h("li.folded", { key: `from ${passage[0].key}` }, fold);
  };
}

const told = memo(
  /**
   * @param {Line} line
   * @param {Past} past
   * @param {string} key
   * @param {"fight" | "day" | false} clock False when the time is that of the line before.
   * @param {boolean} undone
   */
  (line, past, key, clock, undone) => {
    const time = clock === "day" ? TIME_OF_DAY.format(line.at_ms) : clock ? String(line.time) : "";
    return askableLine(past, line, { key, time, undone });
  },
);
