// The odds of the forms on show. They are in no view, so the page asks for them as it draws.

import { signal } from "@preact/signals";
import type { Catch, Odds } from "frames";
import type { Seat } from "../connection/seat";
import { afterRender } from "../ui/rendering";
import type { Command } from "./group-orders";

const MOST_PER_REQUEST = 40;
/** A seat's requests are rationed, and a fast clock or a typist must not use them up. */
const REST_MS = 100;
/** Odds that come sooner are never marked as old, so the same odds again need no painting. */
const LATE_MS = 500;

export class OddsStore {
  /** By offer: the last odds that came, and the command and commit that they are for. */
  #known: Map<string, { question: string; odds: Odds[]; caught: Catch | null }> = new Map();
  #wanted: Map<string, { question: string; command: Command }> = new Map();
  /** Changes when whatever shows odds must ask for them again. */
  #revision = signal(0);
  #busy = false;
  #lateTimer = 0;
  #late = false;

  constructor(private readonly seat: Seat) {}

  /** Until fresh odds come, the last ones keep their room, so that nothing jumps under a finger. */
  oddsOf(key: string, command: Command) {
    this.#revision.value;
    const question = `${this.seat.cursor?.hash} ${JSON.stringify(command)}`;
    const known = this.#known.get(key);
    const fresh = known?.question === question;
    if (fresh) this.#wanted.delete(key);
    else this.#wanted.set(key, { question, command });
    if (!fresh) this.#lateTimer ||= setTimeout(() => this.#markLate(), LATE_MS);
    if (!fresh && !this.#busy) this.#ask();
    return { odds: known?.odds ?? [], caught: known?.caught ?? null, old: !fresh && this.#late };
  }

  async #ask() {
    this.#busy = true;
    // The rest of this drawing may want odds too.
    await Promise.resolve();
    while (this.#wanted.size > 0) {
      const asked = [...this.#wanted].slice(0, MOST_PER_REQUEST);
      const commands = asked.map(([, { command }]) => command);
      const encounter = this.seat.cursor?.encounter ?? "";
      const response = await this.seat.request({ type: "weigh", encounter, commands });
      asked.forEach(([key, { question }], at) => {
        const odds = response.type === "weighed" ? (response.odds[at] ?? []) : [];
        const caught = response.type === "weighed" ? (response.catches[at] ?? null) : null;
        this.#known.set(key, { question, odds, caught });
      });
      this.#publish();
      await new Promise((done) => setTimeout(done, REST_MS));
    }
    this.#busy = false;
  }

  #markLate() {
    this.#late = true;
    this.#publish();
  }

  /** Drawing says again what is still wanted. */
  #publish() {
    this.#wanted.clear();
    this.#revision.value += 1;
    afterRender(() => {
      if (this.#wanted.size > 0) return;
      clearTimeout(this.#lateTimer);
      this.#lateTimer = 0;
      this.#late = false;
    });
  }
}
