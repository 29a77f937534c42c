import type { Operation, View } from "frames";

type Members = Record<string, unknown>;

/** Applies an RFC 6902 patch. Whatever it does not touch is shared with the old view. */
export function patched(view: View, operations: Operation[]) {
  // Each node is copied once, however many of a crowd's changes lie under it.
  const copies = new Set<unknown>();
  const writable = (node: unknown) => {
    if (copies.has(node)) return node as Members;
    const copy = Array.isArray(node) ? [...node] : { ...(node as Members) };
    copies.add(copy);
    return copy as Members;
  };
  const root: Members = { "": view };
  for (const operation of operations) {
    const path = operation.path
      .split("/")
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = path.pop() as string;
    let parent = root;
    for (const step of path) parent = put(parent, step, writable(parent[step]));
    change(parent, last, operation);
  }
  return root[""] as View;
}

function change(node: Members, step: string, { op, value }: Operation) {
  if (Array.isArray(node)) {
    const index = step === "-" ? node.length : Number(step);
    node.splice(index, op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
  } else if (op === "remove") delete node[step];
  else put(node, step, value);
}

/** A key may be a user's own word, and plain assignment would take `__proto__` for something else. */
function put<Value>(node: Members, key: string, value: Value) {
  Object.defineProperty(node, key, { value, writable: true, enumerable: true, configurable: true });
  return value;
}
