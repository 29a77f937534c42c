// Questions to the server about the fight on show, and their latest answers.

import type { Answer, Enquiry, Outline, Refused } from "frames";
import type { Seat } from "../connection/seat";

export type Of<Type extends Answer["type"]> = Extract<Answer, { type: Type }>;

/** An answer on show follows a running fight no more often than this. */
const REFRESH_MS = 1000;

/** It serves one encounter through one seat's eyes, and is replaced when either changes. */
export class HistoryQueries {
  outlined: Outline | null = null;
  #replies: Map<string, { asked: string; seq: number; reply: Answer | Refused }> = new Map();
  #waiting: Set<string> = new Set();
  #resting: Set<string> = new Set();
  #outlining: Promise<Outline | null> | null = null;
  #seat;
  #changed;
  #about;

  constructor(seat: Seat, changed: () => void) {
    this.#seat = seat;
    this.#changed = changed;
    this.#about = { encounter: seat.cursor?.encounter ?? "", seat: seat.vantage.seat };
  }

  async ask<Type extends Answer["type"]>(enquiry: Enquiry, _expected: Type) {
    const response = await this.#seat.request({ type: "enquire", ...this.#about, enquiry });
    return (response.type === "answered" ? response.answer : response) as Of<Type> | Refused;
  }

  /**
   * For drawing: the reply in hand, if any, while a newer one is fetched. A search keeps its last
   * results until the next come, so that they do not flicker under the typing.
   */
  latest<Type extends Answer["type"]>(enquiry: Enquiry, expected: Type) {
    const [asked, seq, kind] = [JSON.stringify(enquiry), this.#seq, enquiry.type];
    const held = this.#replies.get(kind);
    const due = held?.asked !== asked || (held.seq !== seq && !this.#resting.has(kind));
    if (due) {
      this.#refresh(kind, async () => {
        this.#replies.set(kind, { asked, seq, reply: await this.ask(enquiry, expected) });
      });
    }
    const fits = held?.asked === asked || kind === "search";
    return (fits ? held?.reply : undefined) as Of<Type> | Refused | undefined;
  }

  /** For drawing, as `latest`. */
  latestOutline() {
    if ((this.outlined?.last ?? 0) < this.#seq && !this.#resting.has("outline")) {
      this.#refresh("outline", () => this.outline());
    }
    return this.outlined;
  }

  /** The places to step and jump to. Only those that are new are fetched. */
  async outline() {
    if (this.outlined && this.outlined.last >= this.#seq) return this.outlined;
    this.#outlining ??= this.#extendOutline().finally(() => {
      this.#outlining = null;
    });
    return this.#outlining;
  }

  get #seq() {
    return this.#seat.view?.seq ?? 0;
  }

  async #extendOutline(): Promise<Outline | null> {
    const stands = ({ last }: Outline) => last >= (this.#seat.view?.marker ?? 0);
    const known = this.outlined && stands(this.outlined) ? this.outlined : null;
    const more = await this.ask({ type: "outline", after: known?.last ?? 0 }, "outline");
    if (more.type === "refused") return null;
    if (known && !stands(known)) return this.#extendOutline();
    this.outlined = {
      ...more,
      times: [...(known?.times ?? []), ...more.times],
      stops: [...(known?.stops ?? []), ...more.stops],
      landmarks: [...(known?.landmarks ?? []), ...more.landmarks],
    };
    return this.outlined;
  }

  /** @param kind One of each is under way at a time. */
  async #refresh(kind: string, fetch: () => Promise<unknown>) {
    if (this.#waiting.has(kind)) return;
    this.#waiting.add(kind);
    await fetch();
    this.#waiting.delete(kind);
    this.#resting.add(kind);
    this.#changed();
    setTimeout(() => this.#resting.delete(kind) && this.#changed(), REFRESH_MS);
  }
}
