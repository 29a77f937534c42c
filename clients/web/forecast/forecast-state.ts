// What the GM has asked to be forecast, and how far the server has got.

import type { Foresee, Progress, Variation } from "frames";
import type { Seat } from "../connection/seat";

const ASK_EVERY_MS = 400;

export class ForecastState {
  runs = 200;
  against: Variation | null = null;
  progress: Progress | null = null;
  /** Why the last forecast was refused, or cut short. */
  trouble = "";
  #asked = 0;
  #timer = 0;

  start(seat: Seat, changed: () => void) {
    const { runs, against } = this;
    const encounter = seat.cursor?.encounter ?? "";
    // The same moment gives the same forecast, so asking twice cannot shop for a better one.
    const seed = seat.cursor?.seq ?? 0;
    return this.#wish(seat, changed, { type: "start", encounter, runs, seed, against });
  }

  stop(seat: Seat, changed: () => void) {
    return this.#wish(seat, changed, { type: "stop" });
  }

  async #wish(seat: Seat, changed: () => void, wish: Foresee["wish"]) {
    clearTimeout(this.#timer);
    const turn = ++this.#asked;
    const response = await seat.request({ type: "foresee", wish });
    if (turn !== this.#asked) return;
    const last = this.progress;
    if (response.type === "foreseen" && response.progress.wanted > 0) {
      this.progress = response.progress;
      this.trouble = response.progress.trouble;
    } else if (response.type === "refused") this.trouble = response.message;
    else if (last?.running) {
      // A forecast ends with its socket, and the new socket has never heard of it.
      this.progress = { ...last, running: false };
      this.trouble = "It stopped when the connection dropped.";
    }
    if (this.progress?.running) {
      this.#timer = setTimeout(() => this.#wish(seat, changed, { type: "check" }), ASK_EVERY_MS);
    }
    changed();
  }
}
