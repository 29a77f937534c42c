// What the GM has looked for in the bestiary, and what they are about to add from it.

import type { FreshSheet, Glance } from "frames";
import type { Page } from "../../app/session";
import { addCombatants } from "../add-combatants";
import { lookUp } from "../requests";
import { numbered } from "./numbering";

export const MOST_AT_ONCE = 100;

export class BestiarySearch {
  text = "";
  found: Glance[] = [];
  /** Null until the first search is answered. */
  total: number | null = null;
  chosen: Glance | null = null;
  adopted: FreshSheet | null = null;
  /** Whether a narrow screen shows the chosen creature in place of the list. */
  previewing = false;
  name = "";
  count = "1";
  side: "party" | "foes" = "foes";
  hidden = false;
  unshelving = false;
  news = "";
  #searching: Promise<void> | null = null;
  #adopting: Promise<unknown> | null = null;
  #adding = false;

  /** One search is under way at a time, so fast typing costs no more than slow. */
  search(page: Page) {
    this.#searching ??= this.#catchUp(page).finally(() => {
      this.#searching = null;
    });
  }

  async #catchUp(page: Page) {
    let text: string;
    do {
      text = this.text;
      const answer = await lookUp(page, { type: "search_bestiary", text }, "glances");
      if (!answer) return;
      this.found = answer.creatures;
      this.total = answer.total;
    } while (text !== this.text);
    this.choose(page, this.found[0] ?? null);
  }

  async showMore(page: Page) {
    const { text, found } = this;
    const query = { type: "search_bestiary", text, skip: found.length } as const;
    const answer = await lookUp(page, query, "glances");
    if (answer && this.found === found) this.found = [...found, ...answer.creatures];
    page.redraw();
  }

  choose(page: Page, glance: Glance | null) {
    const { chosen } = this;
    if (glance?.name !== chosen?.name || glance?.library !== chosen?.library) this.adopted = null;
    Object.assign(this, { chosen: glance, name: glance?.name ?? "", unshelving: false });
    page.redraw();
    if (!glance) return;
    const { name, library } = glance;
    const adopting = lookUp(page, { type: "adopt_creature", name, library }, "fresh_sheet");
    this.#adopting = adopting.then((adopted) => {
      if (this.chosen === glance) this.adopted = adopted;
      page.redraw();
    });
  }

  async add(page: Page) {
    if (this.#adding) return;
    this.#adding = true;
    // Enter may come before the answer to what was typed.
    await this.#searching;
    await this.#adopting;
    await this.#enlist(page);
    this.#adding = false;
    page.redraw();
  }

  async #enlist(page: Page) {
    const { seat } = page;
    const { adopted, side } = this;
    if (!adopted) return;
    const { sheet, card, gauges } = adopted;
    const { size } = card;
    const taken = Object.values(seat.view?.cards ?? {}).map(({ name }) => name);
    const names = numbered(this.name.trim() || card.name, Number(this.count), taken);
    const secrecy = {
      presence: this.hidden ? "hidden" : "shown",
      health: side === "foes" ? card.secrecy?.health : "exact",
    };
    const recruits = names.map((name) => ({ name, side, sheet, gauges, size, secrecy }));
    this.news = "";
    if (!(await addCombatants(page, recruits))) return;
    const who = names.length > 1 ? `${names[0]} to ${names.at(-1)}` : names[0];
    this.news = `Added ${who}${this.hidden ? ", hidden" : ""}.`;
    Object.assign(this, { count: "1", previewing: false });
  }

  async unshelve(page: Page) {
    const name = this.chosen?.name ?? "";
    if (!(await lookUp(page, { type: "unshelve", name }, "unshelved"))) return;
    Object.assign(this, { news: `Removed ${name} from your library.`, previewing: false });
    this.search(page);
  }
}
