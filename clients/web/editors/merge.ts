// Putting together two people's changes to one sheet.

type Clash = { path: string[]; theirs: unknown };

/**
 * Keeps whatever either has changed. Where both changed the same thing, mine stands, as a clash.
 */
export function merge(base: unknown, mine: unknown, theirs: unknown) {
  const clashes: Clash[] = [];
  return { value: merged(base, mine, theirs, [], clashes), clashes };
}

export function same(one: unknown, other: unknown) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @returns Undefined for what has been removed. */
function merged(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  path: string[],
  clashes: Clash[],
): unknown {
  if (same(mine, base) || same(mine, theirs)) return theirs;
  if (same(theirs, base)) return mine;
  const [before, own, other] = [base, mine, theirs].map(byName);
  if (!before || !own || !other) {
    clashes.push({ path, theirs });
    return mine;
  }
  const listed = Array.isArray(mine);
  const kept: [string, unknown][] = [];
  for (const key of new Set([...own.keys(), ...other.keys()])) {
    // A clash over something that I removed has no field of its own to be shown at.
    const step = own.has(key) ? [listed ? String(kept.length) : key] : [];
    const part = merged(before.get(key), own.get(key), other.get(key), [...path, ...step], clashes);
    if (part !== undefined) kept.push([key, part]);
  }
  return listed ? kept.map(([, part]) => part) : Object.fromEntries(kept);
}

/** A record's fields, or a list's items if their names tell them apart. */
function byName(value: unknown): Map<string, unknown> | null {
  if (typeof value !== "object" || value === null) return null;
  if (!Array.isArray(value)) return new Map(Object.entries(value));
  const items = new Map(value.map((item) => [item?.name ?? JSON.stringify(item), item]));
  return items.size === value.length ? items : null;
}
