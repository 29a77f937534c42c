import { Fragment, h, isValidElement } from "preact";

/**
 * Reuses what was last made of a subject while the other arguments stay the same. Markup that is
 * reused is not drawn again, so `build` must depend on nothing but its arguments.
 */
export function memoize<Arguments extends [object, ...unknown[]], Made>(
  build: (...given: Arguments) => Made,
): (...given: Arguments) => Made {
  const last = new WeakMap<object, { given: Arguments; made: Made }>();
  return (...given) => {
    const kept = last.get(given[0]);
    if (kept?.given.every((value, index) => value === given[index])) return kept.made;
    const made = skippable(build(...given));
    last.set(given[0], { given, made });
    return made;
  };
}

/** Preact passes over a component or a fragment that it has already drawn, but not an element. */
function skippable<Made>(made: Made) {
  return isValidElement(made) ? (h(Fragment, { key: made.key }, made) as Made) : made;
}
