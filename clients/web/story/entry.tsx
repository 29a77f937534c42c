// The entries of a story. Each tells what mattered, and opens into all its lines and their rolls.

import { clsx } from "clsx";
import type { Line } from "frames";
import { useState } from "preact/hooks";
import { GameIcon } from "../art/game-icon";
import { AskableLine } from "../history/askable-line";
import type { PanelNavigation } from "../history/panel/navigation";
import { useGradualList } from "../ui/gradual-drawing";
import { memoize } from "../ui/memoize";
import { type Entry, toldIn } from "./entries";
import { TIME_OF_DAY } from "./line";

/** So many folded lines of an entry are still there for a screen reader. */
const MOST_READ_OUT = 24;
const LINES_IN_A_FRAME = 12;
const MINUTE_MS = 60_000;

interface Props {
  entries: Entry[];
  panel: PanelNavigation;
  /** Whether the margin has the fight's own clock, and not the time of day. */
  keepsTime: boolean;
  /** Whether the reader is at the live end, where entries come unasked and can wait a few frames. */
  isFollowed?: boolean;
}

export function Entries({ entries: all, panel, keepsTime, isFollowed }: Props) {
  const entries = useGradualList(all, isFollowed ? LINES_IN_A_FRAME : Infinity, weightOf);
  const when = (entry: Entry | undefined) =>
    entry && (keepsTime ? entry.lines[0].time : Math.floor(entry.lines[0].at_ms / MINUTE_MS));
  return (
    <ol>
      {entries.map((entry, index) => {
        const clock = when(entries[index - 1]) !== when(entry) && (keepsTime ? "fight" : "day");
        const isLatest = entry.kind === "routine" && index === entries.length - 1;
        return entryElement(entry, panel, clock, isLatest);
      })}
    </ol>
  );
}

/** An entry's own frame costs about as much to draw as two of its lines. */
function weightOf({ kind, lines }: Entry) {
  return 2 + (kind === "alike" ? 1 : lines.length);
}

const entryElement = memoize(
  (entry: Entry, panel: PanelNavigation, clock: EntryProps["clock"], isLatest: boolean) => (
    <StoryEntry key={entry.key} entry={entry} panel={panel} clock={clock} isLatest={isLatest} />
  ),
);

interface EntryProps {
  entry: Entry;
  panel: PanelNavigation;
  /** False when its time is that of the entry before. */
  clock: "fight" | "day" | false;
  isLatest: boolean;
}

/** A line keeps its element as it is folded, so that a screen reader does not read it again. */
function StoryEntry({ entry, panel, clock, isLatest }: EntryProps) {
  const [open, setOpen] = useState(false);
  const { kind, lines, undone } = entry;
  const [first] = lines;
  const told = toldIn(entry, isLatest);
  const isBrief = !open && kind !== "line";
  const time = clock === "day" ? TIME_OF_DAY.format(first.at_ms) : clock && first.time;
  const label = labelOf(entry, told);
  const item = (line: Line, place: number) => {
    const folded = isBrief && !told.includes(line);
    if (folded && (kind === "alike" || place >= MOST_READ_OUT)) return null;
    const form = folded ? "folded" : !isBrief ? "full" : line === told[0] ? "lead" : "brief";
    return <AskableLine key={place} panel={panel} line={line} undone={undone} form={form} />;
  };
  return (
    <li class={clsx("story-entry", `of-${kind}`, { timed: clock, open })}>
      <span class="entry-margin">
        <span class="time">{time}</span>
        {kind === "action" && <GameIcon name={told.find(({ cue }) => cue)?.cue?.icon} />}
      </span>
      <div>
        <ol>{lines.map(item)}</ol>
        {label && (
          <button
            class="entry-toggle"
            aria-live="off"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {label}
          </button>
        )}
      </div>
    </li>
  );
}

/** What opening it would show, if anything. */
function labelOf({ kind, lines }: Entry, told: Line[]) {
  const more = lines.length - told.length;
  const hasSums = lines.some(({ sums }) => sums.length > 0);
  if (kind === "line") return "";
  if (kind === "alike") return `${more} more like this`;
  if (hasSums && kind === "action") return "Rolls";
  return more ? `${more} more` : hasSums ? "Rolls" : "";
}
