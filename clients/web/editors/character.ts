// Creating a character from the few keys that its ruleset needs, and letting it fill in the rest.

import type { Forms } from "frames";
import { players } from "../app/presence";
import type { Page } from "../app/session";
import { SchemaForm } from "../schema-form/schema-form";
import { enlisting } from "./add-combatants";
import { NAME, openEditor } from "./editor";
import { same } from "./merge";
import { Portrait } from "./portrait";
import { attempt, consult, lookUp } from "./requests";

const NEW_SEAT = "A new player";
const NO_SEAT = "GM";

export function createCharacter(page: Page) {
  openEditor(page, { key: "", title: "New character", verb: "Create" }, async () => {
    const forms = await lookUp(page, { type: "get_forms" }, "forms");
    return forms && new Creating(page, forms);
  });
}

/** The GM also says whose it is. The first player who has nobody to play is the likeliest. */
function allegiance(page: Page) {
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
  portrait;
  head;
  sheet;

  constructor(page: Page, forms: Forms) {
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

  async send(page: Page) {
    const query = { type: "fill_in", written: this.sheet.value } as const;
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
