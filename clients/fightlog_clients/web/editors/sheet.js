// Editing a combatant who is already in the fight.

/** @import { Card, CurrentSheet, Forms } from "frames" */
/** @import { Page } from "../parts/page.js" */
import { together } from "../orders.js";
import { attempt, lookUp } from "./consulting.js";
import { NAME, openEditor } from "./editor.js";
import { spoken } from "./form/words.js";
import { merge, same } from "./merging.js";
import { Portrait } from "./portrait.js";
import { SchemaForm } from "./schema-form.js";

const MOST_TRIES = 4;

/**
 * @param {Page} page
 * @param {Card} card
 */
export function editSheet(page, card) {
  openEditor(page, { key: card.id, title: `Edit ${card.name}`, verb: "Save" }, async () => {
    const [forms, current] = await Promise.all([
      lookUp(page, { type: "get_forms" }, "forms"),
      fetchSheet(page, card.id),
    ]);
    return forms && current && new Editing(page, card, forms, current);
  });
}

/**
 * @param {Page} page
 * @param {string} combatant
 */
function fetchSheet(page, combatant) {
  return lookUp(page, { type: "get_sheet", combatant }, "current_sheet");
}

class Editing {
  #combatant;
  #formFor;
  /** What the server had when it was last asked. */
  #base;

  /**
   * @param {Page} page
   * @param {Card} card
   * @param {Forms} forms
   * @param {CurrentSheet} current
   */
  constructor({ redraw }, card, forms, { sheet, revision }) {
    const { name, portrait } = card;
    this.#combatant = card.id;
    this.#formFor = (/** @type {unknown} */ value) =>
      new SchemaForm(forms.sheet, value, redraw, forms.known);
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

  /**
   * Only what was changed here is sent, so a new name cannot undo somebody's new portrait.
   * @param {Page} page
   */
  async send(page) {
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

  /**
   * Takes in what others have changed meanwhile, and says whether it all fits with this.
   * @param {Page} page
   */
  async #catchUp(page) {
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

/** @param {unknown} theirs */
function clashing(theirs) {
  const plain = typeof theirs === "boolean" ? spoken(theirs) : (theirs ?? "nothing");
  const changed = typeof plain === "object" ? "changed this" : `changed this to ${plain}`;
  const done = theirs === undefined ? "removed this" : changed;
  return `Someone else has just ${done}. Save again to keep yours.`;
}
