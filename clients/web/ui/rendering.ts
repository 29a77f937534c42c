// Starting Preact on a page, and running code once it has drawn.

import { type ComponentChild, options, render } from "preact";

let flush: (() => void) | null = null;
const afterwards: (() => void)[] = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => {
  const due = flush;
  flush = null;
  due?.();
  for (const then of afterwards.splice(0)) then();
};

/**
 * A burst of updates is drawn once, in a task of its own. That task is a message, because a
 * background tab gets no animation frames and few timers.
 */
export function mount(page: ComponentChild) {
  options.debounceRendering = (draw) => {
    flush = draw;
    channel.port2.postMessage(null);
  };
  render(page, document.getElementById("page") as HTMLElement);
}

/** Runs once the changes made so far are in the document, as a move of the focus must. */
export function afterRender(then: () => void) {
  afterwards.push(then);
  channel.port2.postMessage(null);
}
