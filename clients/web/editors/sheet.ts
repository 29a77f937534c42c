// Editing a combatant who is already in the fight.

import type { Card, CurrentSheet, Forms } from "frames";
import type { Page } from "../app/session";
import { together } from "../offers/group-orders";
import { spoken } from "../schema-form/labels";
import { SchemaForm } from "../schema-form/schema-form";
import { NAME, openEditor } from "./editor";
import { merge, same } from "./merge";
import { Portrait } from "./portrait";
import { attempt, lookUp } from "./requests";

const MOST_TRIES = 4;

export function editSheet(page: Page, card: Card) {
  openEditor(page, { key: card.id, title: `Edit ${card.name}`, verb: "Save" }, async () => {
    const [forms, current] = await Promise.all([
      lookUp(page, { type: "get_forms" }, "forms"),
      fetchSheet(page, card.id),
    ]);
    return forms && current && new Editing(page, card, forms, current);
  });
}

function fetchSheet(page: Page, combatant: string) {
  return lookUp(page, { type: "get_sheet", combatant }, "current_sheet");
}

class Editing {
  #combatant;
  #formFor;
  /** What the server had when it was last asked. */
  #base;
  portrait;
  head;
  sheet;

  constructor({ redraw }: Page, card: Card, forms: Forms, { sheet, revision }: CurrentSheet) {
    const { name, portrait } = card;
    this.#combatant = card.id;
    this.#formFor = (value: unknown) => new SchemaForm(forms.sheet, value, redraw, forms.known);
    this.portrait = new Portrait(portrait);
    this.head = new SchemaForm({ properties: { name: NAME } }, { name }, redraw);
    this.sheet = this.#formFor(sheet);
    this.#base = { name: this.head.value.name, portrait, revision, sheet: this.sheet.value };
  }

  get changed() {
    const { name, portrait, sheet } = this.#base;
    const now = [this.head.value.name, this.portrait.picture, this.sheet.value];
    return !same(now, [name, portrait, sheet]);
  }

  /** Only what was changed here is sent, so a new name cannot undo somebody's new portrait. */
  async send(page: Page) {
    for (let tries = 1; this.changed; tries += 1) {
      const refusal = await attempt(page, together(this.#changes()));
      if (!refusal) break;
      if (refusal.reason !== "stale" || tries >= MOST_TRIES) {
        const form = /`\$(\.orders\[\d\])?\.name`/.test(refusal.message) ? this.head : this.sheet;
        return form.refuse(refusal.message.replace(/`\$(\.orders\[\d\])?(\.sheet)?/, "`$"));
      }
      if (!(await this.#catchUp(page))) return false;
    }
    return true;
  }

  #changes() {
    const [combatant, base] = [this.#combatant, this.#base];
    const [sheet, { name }, portrait] = [this.sheet.value, this.head.value, this.portrait.picture];
    return [
      !same(sheet, base.sheet) && { type: "edit_sheet", combatant, sheet, revision: base.revision },
      name !== base.name && { type: "rename", combatant, name },
      portrait !== base.portrait && { type: "set_portrait", combatant, portrait },
    ].filter((change) => change !== false);
  }

  /** Takes in what others have changed meanwhile, and says whether it all fits with this. */
  async #catchUp(page: Page) {
    const current = await fetchSheet(page, this.#combatant);
    if (!current) return false;
    const theirs = this.#formFor(current.sheet).value;
    const { value, clashes } = merge(this.#base.sheet, this.sheet.value, theirs);
    Object.assign(this.#base, { sheet: theirs, revision: current.revision });
    this.sheet = this.#formFor(value);
    this.sheet.point(clashes.map((clash) => [clash.path, clashing(clash.theirs)]));
    return clashes.length === 0;
  }
}

function clashing(theirs: unknown) {
  const plain = typeof theirs === "boolean" ? spoken(theirs) : (theirs ?? "nothing");
  const changed = typeof plain === "object" ? "changed this" : `changed this to ${plain}`;
  const done = theirs === undefined ? "removed this" : changed;
  return `Someone else has just ${done}. Save again to keep yours.`;
}
