// What the GM has looked for in the bestiary, and what they are about to add from it.

import type { CreatureFilter, FreshSheet, Glance } from "frames";
import type { Seat } from "../../connection/seat";
import { observable } from "../../ui/observable";
import { enlistCommand, lookUp } from "../requests";
import { numbered } from "./numbering";

export type Narrowing = "challenge" | "creatureType" | "size";

export class BestiarySearch {
  @observable accessor text = "";
  /** The least and the most, with a dash between. Empty for any, as the next two are. */
  @observable accessor challenge = "";
  @observable accessor creatureType = "";
  @observable accessor size = "";
  @observable accessor found: Glance[] = [];
  /** Null until the first search is answered. */
  @observable accessor total: number | null = null;
  @observable accessor chosen: Glance | null = null;
  /** The chosen creature, as the ruleset in play has it. */
  @observable accessor converted: FreshSheet | null = null;
  /** Whether a narrow screen shows the chosen creature in place of the list. */
  @observable accessor previewing = false;
  @observable accessor name = "";
  @observable accessor count = "1";
  @observable accessor side = "foes";
  @observable accessor hidden = false;
  @observable accessor status = "";
  #searching: Promise<unknown> | null = null;
  #converting: Promise<unknown> | null = null;
  #adding = false;

  constructor(readonly seat: Seat) {}

  /** One search is under way at a time, so fast typing costs no more than slow. */
  search(text: string) {
    this.text = text;
    this.#searching ??= this.#catchUp().finally(() => (this.#searching = null));
  }

  narrow(by: Narrowing, value: string) {
    this[by] = value;
    this.search(this.text);
  }

  get isNarrowed() {
    return Boolean(this.challenge || this.creatureType || this.size);
  }

  async showMore() {
    const { found } = this;
    const answer = await lookUp(this.seat, { ...this.#query(), skip: found.length }, "glances");
    if (answer && this.found === found) this.found = [...found, ...answer.creatures];
  }

  choose(creature: Glance | null) {
    const isSame =
      creature?.name === this.chosen?.name && creature?.library === this.chosen?.library;
    if (!isSame) this.converted = null;
    this.chosen = creature;
    this.name = creature?.name ?? "";
    if (creature) this.#converting = this.#convert(creature);
  }

  async add() {
    if (this.#adding) return;
    this.#adding = true;
    // Enter may come before the answer to what was typed.
    await this.#searching;
    await this.#converting;
    if (this.converted) await this.#enlist(this.converted);
    this.#adding = false;
  }

  async removeFromLibrary(name: string) {
    if (!(await lookUp(this.seat, { type: "unshelve", name }, "unshelved"))) return;
    this.status = `Removed ${name} from your library.`;
    this.previewing = false;
    this.search(this.text);
  }

  #query() {
    const [least, most] = this.challenge ? this.challenge.split("-").map(Number) : [];
    const only: CreatureFilter = {
      least_challenge: least ?? null,
      most_challenge: most ?? null,
      creature_type: this.creatureType,
      size: (this.size || null) as NonNullable<CreatureFilter["size"]> | null,
    };
    return {
      type: "search_bestiary",
      text: this.text,
      only: this.isNarrowed ? only : null,
    } as const;
  }

  async #catchUp() {
    let asked: string;
    do {
      asked = JSON.stringify(this.#query());
      const answer = await lookUp(this.seat, this.#query(), "glances");
      if (!answer) return;
      this.found = answer.creatures;
      this.total = answer.total;
    } while (asked !== JSON.stringify(this.#query()));
    this.choose(this.found[0] ?? null);
  }

  async #convert(creature: Glance) {
    const query = {
      type: "adopt_creature",
      name: creature.name,
      library: creature.library,
    } as const;
    const converted = await lookUp(this.seat, query, "fresh_sheet");
    if (this.chosen === creature) this.converted = converted;
  }

  async #enlist({ sheet, card, gauges, definitions }: FreshSheet) {
    const { side, hidden } = this;
    const taken = Object.values(this.seat.view?.cards ?? {}).map(({ name }) => name);
    const names = numbered(this.name.trim() || card.name, Number(this.count), taken);
    const secrecy = {
      presence: hidden ? "hidden" : "shown",
      health: side === "foes" ? card.secrecy?.health : "exact",
    };
    const recruit = { side, sheet, gauges, definitions, size: card.size, secrecy };
    const recruits = names.map((name) => ({ name, ...recruit }));
    this.status = "";
    if (!(await this.seat.manage(enlistCommand(this.seat, recruits)))) return;
    const who = names.length > 1 ? `${names[0]} to ${names.at(-1)}` : names[0];
    this.status = `Added ${who}${hidden ? ", hidden" : ""}.`;
    this.count = "1";
    this.previewing = false;
  }
}
