// What the panel shows, and the way back through what it showed before.

import type { Line } from "frames";
import { observable } from "../../ui/observable";
import { afterRender } from "../../ui/rendering";
import type { Correction } from "./correction";
import type { Subject } from "./gauge-history";

/** A number is the line's place. */
export type WhyLeaf = { kind: "why"; seq: number; line: Line | number };

export type TraceLeaf = {
  kind: "trace";
  combatant: string;
  name: string;
  of?: Subject;
  before?: number | null;
};

export type CompareLeaf = { kind: "compare"; first: number; second: number };

export type CorrectLeaf = { kind: "correct"; line: Line; draft: Correction };

export type ForkLeaf = { kind: "fork"; at: number; title: string };

export type RewindLeaf = { kind: "rewind"; to: number; reason: string; fresh_dice: boolean };

export type Leaf =
  { kind: "browse" } | WhyLeaf | TraceLeaf | CompareLeaf | CorrectLeaf | ForkLeaf | RewindLeaf;

export class PanelNavigation {
  @observable accessor leaves: Leaf[] = [];
  @observable accessor tab: "moment" | "find" | "undone" = "moment";
  /** Counts the leaves turned to, so that each starts scrolled to its top. */
  @observable accessor turns = 0;
  #opener: Element | null = null;

  get shown() {
    return this.leaves.at(-1);
  }

  /** Starts a new trail, for someone who asked for it. */
  open(leaf: Leaf) {
    this.#opener = document.activeElement;
    this.#turnTo([leaf], focusPanel);
  }

  follow(leaf: Leaf) {
    const before: Leaf[] = this.shown ? this.leaves : [{ kind: "browse" }];
    this.#turnTo([...before, leaf], focusPanel);
  }

  /** Shows what the GM has sent, and leaves the focus where it is. */
  present(leaf: Leaf) {
    this.#turnTo([leaf]);
  }

  back() {
    if (this.leaves.length > 1) this.#turnTo(this.leaves.slice(0, -1), focusPanel);
    else this.close();
  }

  /** On a phone the panel covers the fight, so it goes when there is a moment to look at. */
  makeWay() {
    if (matchMedia("(width < 60rem)").matches) this.close();
  }

  close() {
    const opener = document.activeElement?.closest(".inquest") && this.#opener;
    this.#turnTo([], () => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }

  #turnTo(leaves: Leaf[], then?: () => void) {
    this.leaves = leaves;
    this.turns += 1;
    if (then) afterRender(then);
  }
}

function focusPanel() {
  const first =
    document.querySelector(".inquest [data-first]") ?? document.querySelector(".inquest");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}
