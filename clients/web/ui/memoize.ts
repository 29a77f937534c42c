/**
 * Reuses what was last made of a subject while the other arguments stay the same. Preact skips an
 * element that it has already drawn, so `build` must depend on nothing but its arguments.
 */
export function memoize<Arguments extends [object, ...unknown[]], Made>(
  build: (...given: Arguments) => Made,
): (...given: Arguments) => Made {
  const last = new WeakMap<object, { given: Arguments; made: Made }>();
  return (...given) => {
    const kept = last.get(given[0]);
    if (kept?.given.every((value, index) => value === given[index])) return kept.made;
    const made = build(...given);
    last.set(given[0], { given, made });
    return made;
  };
}
