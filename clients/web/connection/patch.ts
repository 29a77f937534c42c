import type { Operation, View } from "frames";

/** Applies an RFC 6902 patch. Whatever it does not touch is shared with the old view. */
export function patched(view: View, operations: Operation[]) {
  let result: unknown = view;
  for (const operation of operations) {
    const steps = operation.path.split("/").slice(1);
    const path = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    result = changed(result, path, operation);
  }
  return result as View;
}

function changed(node: unknown, [step, ...rest]: string[], operation: Operation): unknown {
  if (step === undefined) return operation.value;
  const op = rest.length ? "replace" : operation.op;
  if (Array.isArray(node)) {
    const index = step === "-" ? node.length : Number(step);
    if (op === "remove") return node.toSpliced(index, 1);
    return node.toSpliced(index, op === "add" ? 0 : 1, changed(node[index], rest, operation));
  }
  const members = node as Record<string, unknown>;
  if (op !== "remove") return { ...members, [step]: changed(members[step], rest, operation) };
  const { [step]: _removed, ...others } = members;
  return others;
}
