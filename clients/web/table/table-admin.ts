// Whoever sets a table: the host at Home, or the GM in their panel. The parts serve both alike.

import type { Arrangement, Errand, RulesetView, TableCommand, TableView } from "frames";
import type { ComponentChildren } from "preact";
import type { Seat } from "../connection/seat";
import type { Keep } from "../ui/bridge";

export interface TableAdmin {
  server: Pick<Seat, "request" | "ask" | "refusal" | "sizes">;
  keep: Keep;
  redraw: (then?: () => void) => void;
  /** Shows a dialog. */
  open: (title: string, body: () => ComponentChildren) => void;
  /** A fight has been added, or has gone live. */
  done: (live: boolean) => void;
  /** Goes to the GM's screen. */
  visit: (table: TableView, encounter: string | null) => void;
  /** Who is connected, which only the GM is told. */
  present: Seat["present"] | null;
}

/** @returns The table as it then is, unless that was refused. */
export async function manage(
  { server }: TableAdmin,
  table: TableView,
  command: TableCommand,
): Promise<TableView | undefined> {
  server.refusal = "";
  const answer = await server.ask({ type: "manage", table: table.id, command }, "tables");
  return answer?.tables[0];
}

export async function arrange<Type extends Arrangement["type"]>(
  { server }: TableAdmin,
  errand: Errand,
  expected: Type,
) {
  const arranged = await server.ask({ type: "arrange", errand }, "arranged");
  if (arranged?.answer.type !== expected) return null;
  return arranged.answer as Extract<Arrangement, { type: Type }>;
}

const unlisted = () => ({ listed: null as Promise<RulesetView[]> | null });
const untitled = () => ({ asked: false, titles: new Map() });

export function rulesets(admin: TableAdmin) {
  const kept = admin.keep(unlisted);
  kept.listed ??= arrange(admin, { type: "list_rulesets" }, "rulesets").then((answer) => {
    if (!answer) kept.listed = null;
    return answer?.rulesets ?? [];
  });
  return kept.listed;
}

/** A ruleset's title, or its id until the server has said. */
export function gameTitle(admin: TableAdmin, id: string): string {
  const kept = admin.keep(untitled);
  if (!kept.asked) {
    kept.asked = true;
    rulesets(admin).then((games) => {
      for (const game of games) kept.titles.set(game.id, game.title);
      admin.redraw();
    });
  }
  return kept.titles.get(id) ?? id;
}
