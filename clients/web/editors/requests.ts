// What the editors ask of the server. Those that begin with `try` leave a refusal to the caller.

import type { Finding, Query, Refused } from "frames";
import type { Seat } from "../connection/seat";
import type { JsonObject } from "../schema-form/shapes";

type Answer<Type> = Extract<Finding, { type: Type }>;

export async function tryLookUp<Type extends Finding["type"]>(
  seat: Seat,
  query: Query,
  _expected?: Type,
) {
  const response = await seat.request({ type: "consult", query });
  return (response.type === "consulted" ? response.answer : response) as Answer<Type> | Refused;
}

/** The page shows a refusal, and the caller gets null for it. */
export async function lookUp<Type extends Finding["type"]>(
  seat: Seat,
  query: Query,
  expected: Type,
) {
  const answer = (await seat.ask({ type: "consult", query }, "consulted"))?.answer;
  return answer?.type === expected ? (answer as Answer<Type>) : null;
}

export function tryCommand(seat: Seat, command: JsonObject) {
  return seat.request({ type: "act", ...seat.seen, command, faces: [] });
}

/** The table's command that adds combatants, with a seat for each player that they name. */
export function enlistCommand(seat: Seat, recruits: JsonObject[]) {
  return { type: "enlist", ...seat.seen, command: { type: "add", recruits } } as const;
}
