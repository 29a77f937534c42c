// The GM's panel for what outlasts a fight: the same parts as Home, a tab at a time.

import type { TableView } from "frames";
import type { ComponentChildren } from "preact";
import type { Page } from "../app/session";
import { legacy } from "../app/session";
import { fights } from "./fights";
import { seats } from "./seats";
import { settings } from "./settings";
import { maskLinks } from "./sharing";
import { stream } from "./stream";
import type { TableAdmin } from "./table-admin";

const TABS = {
  // A GM who revoked their own link would be shut out, so that is left to the host.
  Players: (admin, table) =>
    seats(
      admin,
      table,
      table.seats.filter(({ role }) => role !== "gm"),
    ),
  Fights: fights,
  Stream: stream,
  Settings: settings,
} satisfies Record<string, (admin: TableAdmin, table: TableView) => ComponentChildren>;

const firstTab = () => ({ tab: "Players" as keyof typeof TABS });

/** @param tab By default, the one that was last on show. */
export function openTablePanel(page: Page, tab?: keyof typeof TABS) {
  if (tab) page.keep(firstTab).tab = tab;
  // The screen may be on stream, so no link is still showing when the panel next opens.
  page.dialogs.open({ title: "Table", body: legacy(panel), closed: () => maskLinks(page) });
}

function panel(page: Page) {
  const state = page.keep(firstTab);
  const buttons = Object.keys(TABS).map((tab) => {
    const onClick = () => {
      Object.assign(state, { tab });
      maskLinks(page);
      page.redraw();
    };
    return (
      <button aria-current={tab === state.tab} onClick={onClick}>
        {tab}
      </button>
    );
  });
  return (
    <div class="setting table-panel">
      <nav aria-label="Parts of the table">{buttons}</nav>
      <div key={state.tab} class="stack">
        {TABS[state.tab](adminOf(page), page.table)}
      </div>
    </div>
  );
}

function adminOf(page: Page): TableAdmin {
  const { seat, dialogs, keep, redraw } = page;
  const turnTo = (encounter: string | null) => {
    dialogs.close();
    seat.watch({ encounter, seat: null });
  };
  return {
    server: seat,
    keep,
    redraw,
    open: (title, draw) => dialogs.open({ title, body: legacy(draw), wide: true }),
    done: (live) => (live ? turnTo(null) : openTablePanel(page)),
    visit: (_, encounter) => turnTo(encounter),
    present: seat.present,
  };
}
