// The keys for looking back.

import type { Session } from "../app/session";
import { toggleBookmark } from "./bookmarks";

const KEYS: [keys: string, does: string, run: (session: Session) => unknown][] = [
  ["W", "Ask why of the latest roll", explainLatestRoll],
  ["F", "Find lines in the story", find],
  [",", "Step back", ({ history }) => history.step(-1)],
  [".", "Step forward", ({ history }) => history.step(1)],
  ["P", "Pause, or play from here", ({ history }) => history.toggle()],
  ["M", "Bookmark this moment", toggleBookmark],
];

const roles: Session["you"]["role"][] = ["gm", "player", "spectator"];

export const REPLAY_KEYS = KEYS.map(([keys, does, run]) => ({ keys, does, roles, run }));

function explainLatestRoll({ history, lines }: Session) {
  const line = lines.findLast(({ sums }) => sums.length > 0) ?? lines.at(-1);
  if (line) history.panel.open({ kind: "why", seq: line.seq, line });
}

function find({ history }: Session) {
  history.panel.tab = "find";
  history.panel.open({ kind: "browse" });
}
