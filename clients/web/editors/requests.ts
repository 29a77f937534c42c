// Looking things up, and sending commands whose refusals a form shows for itself.

import type { Finding, Query, Refused } from "frames";
import type { Page } from "../app/session";

export async function consult<Type extends Finding["type"]>(
  { seat }: Page,
  query: Query,
  _expected?: Type,
): Promise<Extract<Finding, { type: Type }> | Refused> {
  const response = await seat.request({ type: "consult", query });
  return (response.type === "consulted" ? response.answer : response) as any;
}

/** As `consult`, but the page shows a refusal, and the caller gets null for it. */
export async function lookUp<Type extends Finding["type"]>(
  { seat }: Page,
  query: Query,
  expected: Type,
) {
  const answer = (await seat.ask({ type: "consult", query }, "consulted"))?.answer;
  return answer?.type === expected ? (answer as Extract<Finding, { type: Type }>) : null;
}

/** Gives the refusal, if there is one. */
export async function attempt(
  { seat }: Page,
  command: import("scene").Command | Record<string, unknown>,
) {
  const response = await seat.request({ type: "act", ...seat.seen, command, faces: [] });
  return response.type === "refused" ? response : null;
}
