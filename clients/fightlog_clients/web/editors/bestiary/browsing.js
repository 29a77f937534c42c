// What the GM has looked for in the bestiary, and what they are about to add from it.

/** @import { FreshSheet, Glance } from "frames" */
/** @import { Page } from "../../parts/page.js" */
import { lookUp } from "../consulting.js";
import { enlist } from "../enlisting.js";
import { numbered } from "./numbering.js";

export const MOST_AT_ONCE = 100;

export class Browsing {
  text = "";
  /** @type {Glance[]} */
  found = [];
  /** @type {number | null} Null until the first search is answered. */
  total = null;
  /** @type {Glance | null} */
  chosen = null;
  /** @type {FreshSheet | null} */
  adopted = null;
  /** Whether a narrow screen shows the chosen creature in place of the list. */
  previewing = false;
  name = "";
  count = "1";
  /** @type {"party" | "foes"} */
  side = "foes";
  hidden = false;
  unshelving = false;
  news = "";
  /** @type {Promise<void> | null} */
  #searching = null;
  /** @type {Promise<unknown> | null} */
  #adopting = null;
  #adding = false;

  /**
   * One search is under way at a time, so fast typing costs no more than slow.
   * @param {Page} page
   */
  search(page) {
    this.#searching ??= this.#catchUp(page).finally(() => {
      this.#searching = null;
    });
  }

  /** @param {Page} page */
  async #catchUp(page) {
    let text;
    do {
      text = this.text;
      const answer = await lookUp(page, { type: "search_bestiary", text }, "glances");
      if (!answer) return;
      this.found = answer.creatures;
      this.total = answer.total;
    } while (text !== this.text);
    this.choose(page, this.found[0] ?? null);
  }

  /** @param {Page} page */
  async showMore(page) {
    const { text, found } = this;
    const query = /** @type {const} */ ({ type: "search_bestiary", text, skip: found.length });
    const answer = await lookUp(page, query, "glances");
    if (answer && this.found === found) this.found = [...found, ...answer.creatures];
    page.redraw();
  }

  /**
   * @param {Page} page
   * @param {Glance | null} glance
   */
  choose(page, glance) {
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

  /** @param {Page} page */
  async add(page) {
    if (this.#adding) return;
    this.#adding = true;
    // Enter may come before the answer to what was typed.
    await this.#searching;
    await this.#adopting;
    await this.#enlist(page);
    this.#adding = false;
    page.redraw();
  }

  /** @param {Page} page */
  async #enlist(page) {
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
    if (!(await enlist(page, recruits))) return;
    const who = names.length > 1 ? `${names[0]} to ${names.at(-1)}` : names[0];
    this.news = `Added ${who}${this.hidden ? ", hidden" : ""}.`;
    Object.assign(this, { count: "1", previewing: false });
  }

  /** @param {Page} page */
  async unshelve(page) {
    const name = this.chosen?.name ?? "";
    if (!(await lookUp(page, { type: "unshelve", name }, "unshelved"))) return;
    Object.assign(this, { news: `Removed ${name} from your library.`, previewing: false });
    this.search(page);
  }
}
