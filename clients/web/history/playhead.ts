// Which moment of a fight is on show, and moving between moments. The fight may go on meanwhile.

import type { Line, Outline, View } from "frames";
import { isCommitUndone } from "../story/line";
import { observable } from "../ui/observable";

type Moment = { view: View; lines: Line[] };

/** A fight on a server, or in a file. */
interface Recording {
  present: () => Moment | null;
  recall: (seq: number) => Promise<Moment | null>;
  outline: () => Promise<Outline | null>;
}

export const SPEEDS = [0.5, 1, 2, 4, 8];
const STEP_MS = 1200;
/** Dragging the scrubber must stay under the server's limit on requests a second. */
const BETWEEN_RECALLS_MS = 50;

export class Playhead {
  /** The commit on show, or null for the present. */
  @observable accessor at: number | null = null;
  @observable accessor recalled: Moment | null = null;
  @observable accessor playing = false;
  @observable accessor speed = 1;
  #recording;
  #asking = false;
  #timer = 0;
  /** Counts the times that what was recalled has had to be forgotten. */
  #generation = 0;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  get last() {
    return this.#recording.present()?.view.seq ?? 0;
  }

  /** The commit on show, be it the present one. */
  get seq() {
    return this.at ?? this.last;
  }

  /** Shows a commit. From the last one on, it follows the fight. */
  visit(seq: number) {
    if (seq >= this.last) this.leave();
    else this.hold(seq);
  }

  /** Shows a commit, and stays there even if it is the last. */
  hold(seq: number) {
    this.#stop();
    this.#move(seq);
  }

  leave() {
    this.#stop();
    this.at = this.recalled = null;
  }

  /** Plays on from here, until it has caught up with the present. */
  play() {
    this.#stop();
    this.playing = true;
    this.#tick();
  }

  /** Pauses whatever is moving, be it the live fight or a replay. */
  toggle() {
    if (this.playing || this.at === null) this.hold(this.seq);
    else this.play();
  }

  async step(way: 1 | -1) {
    const outline = await this.#recording.outline();
    if (outline) this.visit(this.#neighbour(outline, way));
  }

  /** Goes to the start of a tick or round, or of the nearest before it. */
  async jump(time: number) {
    const times = (await this.#recording.outline())?.times ?? [];
    this.hold(times.findLast(([began]) => began <= time)?.[1] ?? 1);
  }

  /** Asks for the moment on show afresh, as when the GM views as another seat. */
  recallAgain() {
    this.#generation += 1;
    this.recalled = null;
    this.#catchUp();
  }

  /** A step skips what this seat did not see, and what was undone unless it starts there. */
  #neighbour({ stops }: Outline, way: 1 | -1) {
    const { seq } = this;
    const view = this.#recording.present()?.view;
    if (view && isCommitUndone(seq, view)) return seq + way;
    const next = stops.findLastIndex((stop) => stop <= seq) + way;
    return next >= stops.length - 1 ? this.last : (stops[next] ?? 1);
  }

  async #tick() {
    const timer = this.#timer;
    const outline = await this.#recording.outline();
    if (!this.playing || timer !== this.#timer) return;
    const next = outline ? this.#neighbour(outline, 1) : this.last;
    if (next >= this.last) return this.leave();
    this.#move(next);
    this.#timer = setTimeout(() => this.#tick(), STEP_MS / this.speed);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.playing = false;
  }

  #move(seq: number) {
    this.at = Math.max(1, Math.min(seq, this.last));
    // Until the moment asked for comes, the page holds still.
    if (!this.recalled || this.at === this.last) this.recalled = this.#recording.present();
    this.#catchUp();
  }

  /** Asks for one moment at a time, and skips those that the scrubber has already passed. */
  async #catchUp() {
    if (this.#asking) return;
    this.#asking = true;
    while (this.at !== null && this.at !== this.recalled?.view.seq) {
      const generation = this.#generation;
      const recalled = await this.#recording.recall(this.at);
      if (generation !== this.#generation) continue;
      if (!recalled) this.leave();
      else if (this.at !== null) this.recalled = recalled;
      await new Promise((resume) => setTimeout(resume, BETWEEN_RECALLS_MS));
    }
    this.#asking = false;
  }
}
