// Adding recruits to the fight, with a seat for each player that they name.

import type { Page } from "../app/session";

/** Gives whether they have joined. If not, nothing has changed, and the page shows why. */
export function addCombatants({ seat }: Page, recruits: Record<string, any>[]) {
  return seat.manage(enlisting(seat, recruits));
}

export function enlisting(seat: Page["seat"], recruits: Record<string, any>[]) {
  return {
    type: "enlist",
    ...seat.seen,
    command: { type: "add", recruits },
  } as const;
}
