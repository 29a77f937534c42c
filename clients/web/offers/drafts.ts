// What has been entered in each offer's form, and which choices outlast the sending of it.

import type { Offer } from "frames";
import { observable } from "../ui/observable";
import type { Draft, Filled, Value } from "./forms";
import { isWorthKeeping, slot } from "./forms";

interface Remembered {
  /** By offer. */
  choices: Record<string, [string, Value][]>;
  /** By combatant, the offer that it last took. */
  last: Record<string, string>;
}

export class Drafts {
  @observable accessor #drafts: Record<string, Draft | undefined> = {};
  @observable accessor #remembered: Remembered;
  #key;

  /**
   * They are stored, because a phone may throw away a page that it has not shown for a while.
   */
  constructor(encounter: string) {
    this.#key = `fightlog.habits.${encounter}`;
    this.#remembered = JSON.parse(sessionStorage.getItem(this.#key) ?? '{"choices":{},"last":{}}');
  }

  of({ key }: Offer): Draft {
    return this.#drafts[key] ?? new Map(this.#remembered.choices[key]);
  }

  enter(offer: Offer, entries: Iterable<readonly [string, Value]>) {
    this.#drafts = { ...this.#drafts, [offer.key]: new Map([...this.of(offer), ...entries]) };
  }

  /** The key of the combatant's last action that could be taken again as it stands. */
  last(combatant: string) {
    return this.#remembered.last[combatant];
  }

  /**
   * An action keeps what was chosen for it. Any other form starts afresh.
   * @param filled What was sent.
   * @param keepsAim Whether its target is kept even if nobody chose it.
   */
  markSent(offer: Offer, filled: Filled[], keepsAim: boolean) {
    const draft = this.of(offer);
    this.#drafts = { ...this.#drafts, [offer.key]: undefined };
    if (offer.group !== "action") return;
    const remembered = structuredClone(this.#remembered);
    remembered.choices[offer.key] = filled
      .filter(isWorthKeeping)
      .filter(({ field }) => draft.has(slot(field)) || (keepsAim && field.kind === "combatant"))
      .map(({ field, value }) => [slot(field), value]);
    const repeatable = filled.every((one) => isWorthKeeping(one) || one.field.kind === "faces");
    if (offer.combatant && repeatable) remembered.last[offer.combatant] = offer.key;
    this.#remembered = remembered;
    sessionStorage.setItem(this.#key, JSON.stringify(this.#remembered));
  }
}
