// A narrow screen shows one part of the page at a time.

import { clsx } from "clsx";
import type { Actor } from "frames";
import { useRef } from "preact/hooks";
import { isAwaited } from "../offers/visible-offers";
import { whispersTo } from "../story/chat";
import { Icon } from "../ui/icons";
import { type Session, useSession } from "./session";

export type Tab = keyof typeof TABS;

const TABS = {
  play: { label: "Play", icon: "play" },
  sheet: { label: "Sheet", icon: "person" },
  roster: { label: "Roster", icon: "roster" },
  story: { label: "Story", icon: "story" },
} as const;
const BY_ROLE: Record<Actor["role"], [Tab, ...Tab[]]> = {
  gm: ["play", "roster", "story"],
  player: ["play", "sheet", "roster", "story"],
  spectator: ["story", "roster"],
};

export function currentTab({ you, tab }: Session) {
  const own = BY_ROLE[you.role];
  return own.includes(tab) ? tab : own[0];
}

export function Tabs() {
  const session = useSession();
  const current = currentTab(session);
  // The last commit whose whispers have been in sight.
  const readSeq = useRef(session.live.seq);
  if (current === "story") readSeq.current = session.live.seq;
  const news: Partial<Record<Tab, string | false>> = {
    play: isAwaited(session) && "Your move",
    story: whispersTo(session).some((seq) => seq > readSeq.current) && "Whisper",
  };
  const show = (tab: Tab) => {
    session.tab = tab;
    session.history.panel.close();
  };
  return (
    <nav class="tabs" aria-label="Parts of the page">
      {BY_ROLE[session.you.role].map((tab) => {
        const call = tab !== current && news[tab];
        return (
          <button
            key={tab}
            class={clsx(call && "called")}
            aria-current={tab === current}
            onClick={() => show(tab)}
          >
            <Icon name={TABS[tab].icon} />
            {call || TABS[tab].label}
          </button>
        );
      })}
    </nav>
  );
}
