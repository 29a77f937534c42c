// The log, told as a story.

import type { Line } from "frames";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import type { HistoryState } from "../history/history";
import { askableLine } from "../history/lines";
import { Disclosure } from "../ui/disclosure";
import { memoize } from "../ui/memoize";
import { everyRender } from "../ui/rendering";
import { isUndone, TIME_OF_DAY } from "./line";

/** A line, with its place among those of its commit. */
type Placed = { line: Line; key: string; before: Line | undefined };

/** One line, or several that are folded into one row. */
type Passage = [Placed, ...Placed[]];

const MINUTE_MS = 60_000;
/** Of a longer run of lines that differ only in their numbers, all but the first two are folded. */
const LONGEST_RUN = 5;
/** So many rows are drawn, and as many again each time that the reader nears the top. */
const ROWS = 50;
const NEAR_PX = 200;

/**
 * `from` is the commit from which rows are kept, while the reader has scrolled away from the end
 * of the story of the moment `at`.
 */
const reading = (): { from: number | null; at: number | null } => ({ from: null, at: null });

export function Story() {
  const page = usePage();
  const { history, seat, keepForFight, redraw } = page;
  const read = keepForFight(reading);
  const hasMoved = read.at !== history.at;
  if (hasMoved) Object.assign(read, { from: null, at: history.at });
  const ref = (element: Element) => hasMoved && element.scrollTo({ top: 0 });
  const all = passages(page.lines);
  const held = all.findIndex(([{ line }]) => line.seq >= (read.from ?? Infinity));
  const start = Math.min(Math.max(0, all.length - ROWS), held < 0 ? Infinity : held);
  const seqAt = (row: number) => all[Math.max(0, row)]?.[0].line.seq ?? null;
  const earlier = () => {
    read.from = seqAt(start - ROWS);
    redraw();
  };
  // The column is reversed, so `scrollTop` is 0 at its end and negative above.
  const onScroll = ({ currentTarget }: Event) => {
    const { scrollTop, scrollHeight, clientHeight } = currentTarget as Element;
    if (scrollTop > -1) read.from = null;
    else if (start > 0 && scrollHeight - clientHeight + scrollTop < NEAR_PX) earlier();
    else read.from ??= seqAt(start);
  };
  const aloud = history.at === null && read.from === null;
  return (
    <section
      class="story"
      aria-label="Story"
      tabIndex={0}
      onScroll={onScroll}
      ref={everyRender(ref)}
    >
      <div key={seat.cursor?.encounter}>
        {start > 0 && (
          <button class="chip earlier" onClick={earlier}>
            Earlier lines
          </button>
        )}
        <div role="log" aria-live={aloud ? "polite" : "off"}>
          <ol>{all.slice(start).map(rowOn(page))}</ol>
        </div>
      </div>
    </section>
  );
}

const passages = memoize((lines: Line[]) => {
  const runs: Passage[] = [];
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
    return [...run.map((placed) => [placed]), ...rest] as Passage[];
  });
});

const gist = memoize(({ text }: Line) => text.replace(/\d+/g, ""));

function rowOn({ view, history }: Page) {
  const { now, entries } = view.timeline;
  const keepsTime = now > 0 || entries.some((entry) => entry.at !== null);
  const when = ({ time, at_ms }: Line) => (keepsTime ? time : Math.floor(at_ms / MINUTE_MS));
  const item = ({ line, key, before }: Placed) => {
    const clock = (!before || when(before) !== when(line)) && (keepsTime ? "fight" : "day");
    return told(line, history, key, clock, isUndone(line, view));
  };
  return (passage: Passage) => {
    if (passage.length === 1) return item(passage[0]);
    const summary = <summary>{`${passage.length} more like this`}</summary>;
    const fold = <Disclosure summary={summary}>{() => <ol>{passage.map(item)}</ol>}</Disclosure>;
    return (
      <li key={`from ${passage[0].key}`} class="folded">
        {fold}
      </li>
    );
  };
}

const told = memoize(
  /** @param clock False when the time is that of the line before. */
  (
    line: Line,
    history: HistoryState,
    key: string,
    clock: "fight" | "day" | false,
    undone: boolean,
  ) => {
    const time = clock === "day" ? TIME_OF_DAY.format(line.at_ms) : clock ? String(line.time) : "";
    return askableLine(history, line, { key, time, undone });
  },
);
