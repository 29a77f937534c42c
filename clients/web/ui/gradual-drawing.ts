// Spreading what there is to draw over several frames, so that no one frame is long.
// A background tab gets no frames, so there everything is drawn at once.

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

/** The next step of each list that is behind. One step is taken in each frame. */
const steps = new Set<() => void>();
/** What waits until no list is behind. */
const finalSteps = new Set<() => void>();
let isStepDue = false;

document.addEventListener("visibilitychange", () => {
  while (document.hidden && steps.size + finalSteps.size > 0) takeStep();
});

/**
 * What to draw of a list for now. If its new items weigh more than `most`, it stays as it was for a
 * frame, which is left to the controls, and then gains that much at each step, in their order.
 * A first drawing is whole.
 */
export function useGradualList<Item extends { key: unknown }>(
  wanted: Item[],
  most: number,
  weigh: (item: Item) => number = () => 1,
) {
  const [step, advance] = useReducer<number, void>((taken) => taken + 1, 0);
  const last = useRef({ drawn: wanted, step });
  const known = new Set(last.current.drawn.map(({ key }) => key));
  const fresh = wanted.filter(({ key }) => !known.has(key));
  let weight = 0;
  const late = new Set(fresh.filter((item) => (weight += weigh(item)) > most));
  const hasStep = step !== last.current.step;
  if (hasStep) late.delete(fresh[0] as Item);
  const isBehind = late.size > 0 && !document.hidden;
  const next = () => (hasStep ? wanted.filter((item) => !late.has(item)) : last.current.drawn);
  last.current = { drawn: isBehind ? next() : wanted, step };
  useStep(isBehind && advance, step);
  return last.current.drawn;
}

/** How many of `total` controls to draw for now. It only grows, so what is drawn is never stale. */
export function useGradualCount(total: number, perFrame: number, isAllNeeded: boolean) {
  const [step, advance] = useReducer<number, void>((taken) => taken + 1, 0);
  const drawn = useRef(0);
  const due = isAllNeeded || document.hidden ? total : step * perFrame;
  drawn.current = Math.max(drawn.current, due);
  useStep(drawn.current < total && advance, step);
  return drawn.current;
}

/** Runs now, or in a frame of its own once no list is behind. */
export function whenCaughtUp(then: () => void) {
  if (steps.size > 0) finalSteps.add(then);
  else then();
}

function useStep(advance: (() => void) | false, taken: number) {
  useLayoutEffect(() => {
    if (!advance) return;
    steps.add(advance);
    planStep();
    return () => void steps.delete(advance);
  }, [advance, taken]);
}

/** What a step changes is drawn in a task after the frame, and so is painted in the next. */
function planStep() {
  if (isStepDue || steps.size + finalSteps.size === 0) return;
  isStepDue = true;
  requestAnimationFrame(() => {
    isStepDue = false;
    takeStep();
    planStep();
  });
}

function takeStep() {
  const queue = steps.size > 0 ? steps : finalSteps;
  const [step] = queue;
  if (step && queue.delete(step)) step();
}
