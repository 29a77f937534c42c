// Questions to the server about the fight on show, and their latest answers.

import type { Answer, Enquiry, Outline, Refused } from "frames";
import type { Seat } from "../connection/seat";
import { observable } from "../ui/observable";

export type AnswerOf<Type extends Answer["type"]> = Extract<Answer, { type: Type }>;

/** An answer on show follows a running fight no more often than this. */
const REFRESH_MS = 1000;

/** The latest reply to one type of query. One such query is under way at a time. */
class Slot {
  @observable accessor held: { asked: string; seq: number; reply: Answer | Refused } | null = null;
  /** Whether it was refreshed too lately to follow the fight again. */
  @observable accessor throttled = false;
  #fetching = false;

  async refresh(fetch: () => Promise<unknown>) {
    if (this.#fetching) return;
    this.#fetching = true;
    await fetch();
    this.#fetching = false;
    this.throttled = true;
    setTimeout(() => (this.throttled = false), REFRESH_MS);
  }
}

/** It serves one encounter as one seat sees it, and is replaced when either changes. */
export class HistoryQueries {
  @observable accessor outlined: Outline | null = null;
  #slots: Partial<Record<Enquiry["type"], Slot>> = {};
  #outlining: Promise<Outline | null> | null = null;
  #seat;
  #about;

  constructor(seat: Seat) {
    this.#seat = seat;
    this.#about = { encounter: seat.cursor?.encounter ?? "", seat: seat.vantage.seat };
  }

  async ask<Type extends Answer["type"]>(query: Enquiry, _expected: Type) {
    const response = await this.#seat.request({ type: "enquire", ...this.#about, enquiry: query });
    return (response.type === "answered" ? response.answer : response) as AnswerOf<Type> | Refused;
  }

  /**
   * For a component: the reply in hand, if any, while a newer one is fetched. A search keeps its last
   * results until the next come, so that they do not flicker under the typing.
   */
  latest<Type extends Answer["type"]>(query: Enquiry, expected: Type) {
    const [asked, seq] = [JSON.stringify(query), this.#seq];
    const slot = (this.#slots[query.type] ??= new Slot());
    const { held } = slot;
    if (held?.asked !== asked || (held.seq !== seq && !slot.throttled)) {
      slot.refresh(async () => {
        slot.held = { asked, seq, reply: await this.ask(query, expected) };
      });
    }
    const fits = held?.asked === asked || query.type === "search";
    return (fits ? held?.reply : undefined) as AnswerOf<Type> | Refused | undefined;
  }

  /** For a component, as `latest`. */
  latestOutline() {
    const slot = (this.#slots.outline ??= new Slot());
    const stale = (this.outlined?.last ?? 0) < this.#seq;
    if (stale && !slot.throttled) slot.refresh(() => this.outline());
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
}
