// The server's rulesets, which a page asks for once.

import { signal } from "@preact/signals";
import type { RulesetView } from "frames";
import { arrange, type Server } from "./table-admin";

/** Empty until `loadRulesets` has its answer. */
export const rulesets = signal<RulesetView[]>([]);

let loading: Promise<void> | null = null;

export function loadRulesets(server: Server) {
  loading ??= arrange(server, { type: "list_rulesets" }, "rulesets").then((answer) => {
    if (answer) rulesets.value = answer.rulesets;
    else loading = null;
  });
  return loading;
}

export function rulesetById(id: string) {
  return rulesets.value.find((ruleset) => ruleset.id === id);
}
