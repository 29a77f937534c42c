// Adding recruits to the fight, with a seat for each player that they name.

/** @import { Page } from "../parts/page.js" */

/**
 * Gives whether they have joined. If not, nothing has changed, and the page shows why.
 * @param {Page} page
 * @param {Record<string, any>[]} recruits
 */
export function enlist({ seat }, recruits) {
  return seat.manage(enlisting(seat, recruits));
}

/**
 * @param {Page["seat"]} seat
 * @param {Record<string, any>[]} recruits
 */
export function enlisting(seat, recruits) {
  return /** @type {const} */ ({
    type: "enlist",
    ...seat.seen,
    command: { type: "add", recruits },
  });
}
