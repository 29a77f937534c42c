// The keys for looking back.

import type { Page } from "../app/session";
import { toggleBookmark } from "./bookmarks";

const KEYS: [keys: string, does: string, run: (page: Page) => unknown][] = [
  ["W", "Ask why of the latest roll", askOfLatest],
  ["F", "Find lines in the story", find],
  [",", "Step back", ({ history }) => history.step(-1)],
  [".", "Step forward", ({ history }) => history.step(1)],
  ["P", "Pause, or play from here", ({ history }) => history.toggle()],
  ["M", "Bookmark this moment", toggleBookmark],
];

const roles: Page["you"]["role"][] = ["gm", "player", "spectator"];

export const REPLAY_KEYS = KEYS.map(([keys, does, run]) => ({ keys, does, roles, run }));

function askOfLatest({ history, lines }: Page) {
  const line = lines.findLast(({ sums }) => sums.length > 0) ?? lines.at(-1);
  if (line) history.panel.open({ kind: "why", seq: line.seq, line });
}

function find({ history }: Page) {
  history.panel.tab = "find";
  history.panel.open({ kind: "browse" });
}
