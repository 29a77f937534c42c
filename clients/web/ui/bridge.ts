// Temporary: what parts that keep their state outside signals and hooks need in order to be drawn.
// Nothing new may use it. It goes with `Page`, `usePage` and `legacy` in app/session.ts.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { afterRender } from "./rendering";

export type Keep = <State>(start: () => State) => State;

const redraws = signal(0);

/** Draws again every component that calls `useRedraws`. */
export function redraw(then?: () => void) {
  redraws.value = redraws.peek() + 1;
  if (then) afterRender(then);
}

export function useRedraws() {
  return redraws.value;
}

export function Redrawn({ draw }: { draw: () => ComponentChildren }) {
  useRedraws();
  return draw();
}

/** The first call with a function starts the state, and later calls with it give the same state. */
export function keeping(): Keep {
  const states = new Map<() => unknown, unknown>();
  return <State>(start: () => State) => {
    if (!states.has(start)) states.set(start, start());
    return states.get(start) as State;
  };
}
