// Looking things up, and sending commands whose refusals a form shows for itself.

/** @import { Finding, Query, Refused } from "frames" */
/** @import { Page } from "../parts/page.js" */

/**
 * @template {Finding["type"]} Type
 * @param {Page} page
 * @param {Query} query
 * @param {Type} [_expected]
 * @returns {Promise<Extract<Finding, { type: Type }> | Refused>}
 */
export async function consult({ seat }, query, _expected) {
  const response = await seat.request({ type: "consult", query });
  return /** @type {any} */ (response.type === "consulted" ? response.answer : response);
}

/**
 * As `consult`, but the page shows a refusal, and the caller gets null for it.
 * @template {Finding["type"]} Type
 * @param {Page} page
 * @param {Query} query
 * @param {Type} expected
 */
export async function lookUp({ seat }, query, expected) {
  const answer = (await seat.ask({ type: "consult", query }, "consulted"))?.answer;
  return answer?.type === expected
    ? /** @type {Extract<Finding, { type: Type }>} */ (answer)
    : null;
}

/**
 * Gives the refusal, if there is one.
 * @param {Page} page
 * @param {import("scene").Command | Record<string, unknown>} command
 */
export async function attempt({ seat }, command) {
  const response = await seat.request({ type: "act", ...seat.seen, command, faces: [] });
  return response.type === "refused" ? response : null;
}
