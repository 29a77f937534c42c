// Creating a character from the few keys that its ruleset needs, and letting it fill in the rest.

import { players } from "../parts/company.js";
/** @import { Forms } from "frames" */
/** @import { Page } from "../parts/page.js" */
import { attempt, consult, lookUp } from "./consulting.js";
import { NAME, openEditor } from "./editor.js";
import { enlisting } from "./enlisting.js";
import { same } from "./merging.js";
import { Portrait } from "./portrait.js";
import { SchemaForm } from "./schema-form.js";

const NEW_SEAT = "A new player";
const NO_SEAT = "GM";

/** @param {Page} page */
export function createCharacter(page) {
  openEditor(page, { key: "", title: "New character", verb: "Create" }, async () => {
    const forms = await lookUp(page, { type: "get_forms" }, "forms");
    return forms && new Creating(page, forms);
  });
}

/**
 * The GM also says whose it is. The first player who has nobody to play is the likeliest.
 * @param {Page} page
 */
function allegiance(page) {
  const seats = players(page).map(({ name }) => name);
  const busy = new Set(Object.values(page.live.cards).map(({ player }) => player));
  const idle = seats.find((seat) => !busy.has(seat));
  const choices = [...seats, NEW_SEAT, NO_SEAT];
  return {
    player: { title: "Played by", enum: choices, verbatim: true, default: idle ?? NO_SEAT },
    side: { enum: ["party", "foes"], default: "party" },
  };
}

class Creating {
  #blank;

  /**
   * @param {Page} page
   * @param {Forms} forms
   */
  constructor(page, forms) {
    const properties = { name: NAME, ...(page.you.role === "gm" && allegiance(page)) };
    this.portrait = new Portrait(null);
    this.head = new SchemaForm({ properties }, { name: "" }, page.redraw);
    this.sheet = new SchemaForm(forms.written_sheet, {}, page.redraw, forms.known);
    this.#blank = this.#typed;
  }

  get #typed() {
    return [this.portrait.picture, this.head.value, this.sheet.value];
  }

  get changed() {
    return !same(this.#typed, this.#blank);
  }

  /** @param {Page} page */
  async send(page) {
    const query = /** @type {const} */ ({ type: "fill_in", written: this.sheet.value });
    const fresh = await consult(page, query, "fresh_sheet");
    if (fresh.type === "refused") return this.sheet.refuse(fresh.message);
    const { name, player, side } = this.head.value;
    const character = { name, sheet: fresh.sheet, portrait: this.portrait.picture };
    const whose = player === NEW_SEAT ? name : player;
    const recruit = { ...character, side, player: whose === NO_SEAT ? null : whose };
    const answer = await (side
      ? page.seat.request({ type: "manage", command: enlisting(page.seat, [recruit]) })
      : attempt(page, { type: "create_character", ...character }));
    return answer?.type === "refused" ? this.head.refuse(answer.message) : true;
  }
}
