// What the panel shows, and the way back through what it showed before.

import type { Grounds, Line, TraceCondition, TraceGauge } from "frames";
import { observable } from "../../ui/observable";
import { afterRender } from "../../ui/rendering";

export const PANEL = ".history-panel";

/** A gauge or a condition. */
export type Subject = { label: string; query: TraceGauge | TraceCondition };

export type PanelPage =
  | { kind: "browse" }
  // A line may be given by its index among those of its commit.
  | { kind: "why"; seq: number; line: Line | number }
  | { kind: "gauge"; combatant: string; name: string; subject?: Subject; before?: number | null }
  | { kind: "compare"; first: number; second: number }
  | { kind: "correct"; grounds: Grounds }
  | { kind: "fork"; at: number }
  | { kind: "rewind"; to: number };

export type PageOf<Kind> = Extract<PanelPage, { kind: Kind }>;

export class PanelNavigation {
  @observable accessor stack: PanelPage[] = [];
  @observable accessor tab: "moment" | "find" | "undone" = "moment";
  /** Counts the pages visited, so that each starts afresh and scrolled to its top. */
  @observable accessor visits = 0;
  #opener: Element | null = null;

  get shown() {
    return this.stack.at(-1);
  }

  /** Starts a new stack, for someone who asked for it. */
  open(page: PanelPage) {
    this.#opener = document.activeElement;
    this.#visit([page], focusPanel);
  }

  follow(page: PanelPage) {
    const before: PanelPage[] = this.shown ? this.stack : [{ kind: "browse" }];
    this.#visit([...before, page], focusPanel);
  }

  /** Shows what the GM has sent, and leaves the focus where it is. */
  show(page: PanelPage) {
    this.#visit([page]);
  }

  /** Changes the page on show, so that Back finds it as it was left. */
  replace(page: PanelPage) {
    this.stack = [...this.stack.slice(0, -1), page];
  }

  back() {
    if (this.stack.length > 1) this.#visit(this.stack.slice(0, -1), focusPanel);
    else this.close();
  }

  /** There the panel covers the fight, so it goes when there is a moment to look at. */
  closeOnPhone() {
    if (matchMedia("(width < 60rem)").matches) this.close();
  }

  close() {
    const opener = document.activeElement?.closest(PANEL) && this.#opener;
    this.#visit([], () => focus(opener));
  }

  #visit(stack: PanelPage[], then?: () => void) {
    this.stack = stack;
    this.visits += 1;
    if (then) afterRender(then);
  }
}

function focusPanel() {
  focus(document.querySelector(`${PANEL} [data-first]`) ?? document.querySelector(PANEL));
}

function focus(element: unknown) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
