// The log, told as a story.

import { signal } from "@preact/signals";
import type { Line } from "frames";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSession } from "../app/session";
import { AskableLine } from "../history/askable-line";
import type { PanelNavigation } from "../history/panel/navigation";
import { Disclosure } from "../ui/disclosure";
import { memoize } from "../ui/memoize";
import { isUndone, TIME_OF_DAY } from "./line";

type Entry = { line: Line; key: string; previous: Line | undefined };

/** One line, or several that are folded together. */
type Row = [Entry, ...Entry[]];

const MINUTE_MS = 60_000;
/** Of a longer run of lines that differ only in their numbers, all but the first two are folded. */
const LONGEST_RUN = 5;
/** So many rows are drawn, and as many again each time that the reader nears the top. */
const ROWS = 50;
const NEAR_PX = 200;

export function Story() {
  const { history, seat, lines } = useSession();
  const scroller = useRef<HTMLElement>(null);
  // The commit from which rows are kept, while the reader has scrolled away from the end.
  const keptFrom = useMemo(() => signal<number | null>(null), [seat.encounterId, history.at]);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [keptFrom]);

  const rows = useMemo(() => rowsOf(lines), [lines]);
  const from = keptFrom.value;
  const firstKept = from === null ? -1 : rows.findIndex(([{ line }]) => line.seq >= from);
  const start = Math.min(Math.max(0, rows.length - ROWS), firstKept < 0 ? Infinity : firstKept);
  const seqAt = (row: number) => rows[Math.max(0, row)]?.[0].line.seq ?? null;
  const showEarlier = () => (keptFrom.value = seqAt(start - ROWS));
  // The column is reversed, so `scrollTop` is 0 at its end and negative above.
  const onScroll = ({ currentTarget }: Event) => {
    const { scrollTop, scrollHeight, clientHeight } = currentTarget as Element;
    if (scrollTop > -1) keptFrom.value = null;
    else if (start > 0 && scrollHeight - clientHeight + scrollTop < NEAR_PX) showEarlier();
    else keptFrom.value ??= seqAt(start);
  };
  return (
    <section class="story" aria-label="Story" tabIndex={0} onScroll={onScroll} ref={scroller}>
      <div key={seat.encounterId}>
        {start > 0 && (
          <button class="chip earlier" onClick={showEarlier}>
            Earlier lines
          </button>
        )}
        <div role="log" aria-live={history.at === null && from === null ? "polite" : "off"}>
          <Rows rows={rows.slice(start)} />
        </div>
      </div>
    </section>
  );
}

function Rows({ rows }: { rows: Row[] }) {
  const { view, history } = useSession();
  const { now, entries } = view.timeline;
  const keepsTime = now > 0 || entries.some((entry) => entry.at !== null);
  const when = ({ time, at_ms }: Line) => (keepsTime ? time : Math.floor(at_ms / MINUTE_MS));
  const item = ({ line, key, previous }: Entry) => {
    const clock = (!previous || when(previous) !== when(line)) && (keepsTime ? "fight" : "day");
    return lineElement(line, history.panel, key, clock, isUndone(line, view));
  };
  return (
    <ol>
      {rows.map((row) =>
        row.length === 1 ? (
          item(row[0])
        ) : (
          <li key={`from ${row[0].key}`} class="folded">
            <Disclosure summary={<summary>{row.length} more like this</summary>}>
              {() => <ol>{row.map(item)}</ol>}
            </Disclosure>
          </li>
        ),
      )}
    </ol>
  );
}

/** A line is drawn once. `clock` is false when its time is that of the line before. */
const lineElement = memoize(
  (
    line: Line,
    panel: PanelNavigation,
    key: string,
    clock: "fight" | "day" | false,
    undone: boolean,
  ) => {
    const time = clock === "day" ? TIME_OF_DAY.format(line.at_ms) : clock ? String(line.time) : "";
    return <AskableLine key={key} panel={panel} line={line} time={time} undone={undone} />;
  },
);

function rowsOf(lines: Line[]) {
  const runs: Row[] = [];
  let first = 0;
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    if (previous?.seq !== line.seq) first = index;
    const entry = { line, key: `${line.seq}.${index - first}`, previous };
    if (previous?.seq === line.seq && wording(previous) === wording(line)) runs.at(-1)?.push(entry);
    else runs.push([entry]);
  }
  return runs.flatMap((run) => {
    const folded = run.length > LONGEST_RUN ? [run.splice(2)] : [];
    return [...run.map((entry) => [entry]), ...folded] as Row[];
  });
}

const wording = memoize(({ text }: Line) => text.replace(/\d+/g, ""));
