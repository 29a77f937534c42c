// The panel in which the past is questioned.

import type { Page } from "../../app/session";
import { usePage } from "../../app/session";
import { downloadsButton } from "../downloads/dialog";
import { reportButton } from "../report/report";
import { comparing } from "./compare";
import { correcting } from "./correction";
import { forking, rewinding } from "./fork-or-rewind";
import type { Sheet } from "./frame";
import { framed } from "./frame";
import { tracing } from "./gauge-history";
import { moment } from "./moment";
import type { Leaf } from "./navigation";
import { searching } from "./search";
import { undoneHistory } from "./undone";
import { why } from "./why";

const TABS = [
  ["moment", "Moments", moment],
  ["find", "Find", searching],
  ["undone", "Undone", undoneHistory],
] as const;

/** The past has no actions, so on a wide desk the panel takes their place unbidden. */
export function showsHistoryPanel({ history, you }: Page) {
  return !!history.panel.shown || (history.at !== null && you.role !== "spectator");
}

export function HistoryPanel() {
  const page = usePage();
  const { panel } = page.history;
  return framed(panel, sheetFor(page, panel.shown ?? { kind: "browse" }));
}

function sheetFor(page: Page, leaf: Leaf): Sheet {
  switch (leaf.kind) {
    case "browse":
      return browsing(page);
    case "why":
      return why(page, leaf);
    case "trace":
      return tracing(page, leaf);
    case "compare":
      return comparing(page, leaf);
    case "correct":
      return correcting(page, leaf);
    case "fork":
      return forking(page, leaf);
    case "rewind":
      return rewinding(page, leaf);
  }
}

function browsing(page: Page) {
  const { panel } = page.history;
  const tab = ([name, label]: (typeof TABS)[number]) => {
    const onClick = () => {
      panel.tab = name;
      page.redraw();
    };
    return (
      <button aria-current={name === panel.tab} onClick={onClick}>
        {label}
      </button>
    );
  };
  return {
    title: "Look back",
    head: <div class="segments">{TABS.map(tab)}</div>,
    body: TABS.map(([name, , draw]) => name === panel.tab && draw(page)),
    foot: [reportButton(page), downloadsButton(page)],
  };
}
