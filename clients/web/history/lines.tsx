// Lines of the story that open into their Why.

import type { Line } from "frames";
import { storyLine } from "../story/line";
import type { PanelNavigation } from "./panel/navigation";

/**
 * A tap anywhere on the line asks. The button is for the keyboard, and shows that it can be done.
 */
export function askableLine(
  { panel }: { panel: PanelNavigation },
  line: Line,
  setting: { key?: string; time?: string; undone?: boolean } = {},
) {
  const onClick = (event: MouseEvent) => {
    const tapped = event.target as Element;
    const selecting = !tapped.closest("button") && getSelection()?.type === "Range";
    if (selecting || tapped.closest("details")) return;
    const leaf = { kind: "why", seq: line.seq, line } as const;
    if (tapped.closest(".inquest")) panel.follow(leaf);
    else panel.open(leaf);
  };
  const after = (
    <button class="why" aria-label={`Why? #${line.seq}`}>
      Why?
    </button>
  );
  return storyLine(line, { ...setting, after, onClick });
}

/** Lines from all over the fight, each moment under its number. */
export function numberedLines(
  history: { panel: PanelNavigation },
  lines: Line[],
  isUndone: (line: Line) => boolean = () => false,
) {
  const item = (line: Line, index: number) => {
    const time = lines[index - 1]?.seq === line.seq ? "" : `#${line.seq}`;
    return askableLine(history, line, { time, undone: isUndone(line) });
  };
  return <ol class="lines">{lines.map(item)}</ol>;
}
