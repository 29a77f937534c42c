// The history panel, and which of its pages is on show.

import { type Session, useSession } from "../../app/session";
import { DownloadsButton } from "../downloads/dialog";
import { ReportButton } from "../report/report";
import { Compare } from "./compare";
import { CorrectionForm } from "./correction";
import { ForkForm, RewindForm } from "./fork-or-rewind";
import { PanelBody, PanelFrame } from "./frame";
import { GaugeHistory } from "./gauge-history";
import { Moments } from "./moment";
import type { PanelPage } from "./navigation";
import { Search } from "./search";
import { Undone } from "./undone";
import { Why } from "./why";

const TABS = [
  ["moment", "Moments", Moments],
  ["find", "Find", Search],
  ["undone", "Undone", Undone],
] as const;

/** The past has no actions, so on a wide screen the panel takes their place by itself. */
export function showsHistoryPanel({ history, you }: Session) {
  return !!history.panel.shown || (history.at !== null && you.role !== "spectator");
}

export function HistoryPanel() {
  const { panel } = useSession().history;
  return <PanelFrame panel={panel} {...contentsOf(panel.shown ?? { kind: "browse" })} />;
}

function contentsOf(page: PanelPage) {
  switch (page.kind) {
    case "browse":
      return { title: "Look back", children: <Browse /> };
    case "why":
      return { title: "Why", children: <Why {...page} /> };
    case "gauge":
      return { title: `History of ${page.name}`, children: <GaugeHistory {...page} /> };
    case "compare":
      return { title: "Compare two moments", children: <Compare {...page} /> };
    case "correct":
      return {
        title: `Correct #${page.grounds.line.seq}`,
        children: <CorrectionForm page={page} />,
      };
    case "fork":
      return { title: "What if…", children: <ForkForm at={page.at} /> };
    case "rewind":
      return { title: `Rewind to #${page.to}`, children: <RewindForm to={page.to} /> };
  }
}

function Browse() {
  const { panel } = useSession().history;
  return (
    <>
      <div class="panel-tabs">
        {TABS.map(([name, label]) => (
          <button aria-current={name === panel.tab} onClick={() => (panel.tab = name)}>
            {label}
          </button>
        ))}
      </div>
      <PanelBody>{TABS.map(([name, , Tab]) => name === panel.tab && <Tab />)}</PanelBody>
      <footer>
        <ReportButton />
        <DownloadsButton />
      </footer>
    </>
  );
}
