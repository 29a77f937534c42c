// Editing a combatant who is already in the fight.

import type { Card } from "frames";
import type { Session } from "../app/session";
import type { Seat } from "../connection/seat";
import { together } from "../offers/group-orders";
import { humanize } from "../schema-form/labels";
import type { Draft } from "./draft";
import { openEditor } from "./editor";
import { merge, same } from "./merge";
import { lookUp, tryCommand } from "./requests";

const MOST_TRIES = 4;

export function editSheet(session: Session, { id, name, portrait }: Card) {
  const { seat } = session;
  const load = async () => {
    const [forms, current] = await Promise.all([
      lookUp(seat, { type: "get_forms" }, "forms"),
      fetchSheet(seat, id),
    ]);
    if (!forms || !current) return null;
    const values = { portrait, identity: { name }, sheet: current.sheet };
    return { schema: forms.sheet, known: forms.known, values, revision: current.revision };
  };
  const send = (draft: Draft) => save(seat, id, draft);
  openEditor(session, { key: id, title: `Edit ${name}`, verb: "Save", load, send });
}

function fetchSheet(seat: Seat, combatant: string) {
  return lookUp(seat, { type: "get_sheet", combatant }, "current_sheet");
}

async function save(seat: Seat, combatant: string, draft: Draft) {
  for (let tries = 1; draft.changed; tries += 1) {
    const response = await tryCommand(seat, together(changes(combatant, draft)));
    if (response.type !== "refused") break;
    const { reason, message } = response;
    if (reason !== "stale" || tries >= MOST_TRIES) {
      const form = /`\$(\.orders\[\d\])?\.name`/.test(message) ? draft.identity : draft.sheet;
      return form.refuse(message.replace(/`\$(\.orders\[\d\])?(\.sheet)?/, "`$"));
    }
    if (!(await catchUp(seat, combatant, draft))) return false;
  }
  return true;
}

/** Only what was changed here is sent, so a new name cannot undo somebody's new portrait. */
function changes(combatant: string, { values, base, revision }: Draft) {
  const { sheet, identity, portrait } = values;
  return [
    !same(sheet, base.sheet) && { type: "edit_sheet", combatant, sheet, revision },
    identity.name !== base.identity.name && { type: "rename", combatant, name: identity.name },
    portrait !== base.portrait && { type: "set_portrait", combatant, portrait },
  ].filter((change) => change !== false);
}

/** Takes in what others have changed meanwhile, and says whether it all fits with the draft. */
async function catchUp(seat: Seat, combatant: string, draft: Draft) {
  const current = await fetchSheet(seat, combatant);
  if (!current) return false;
  const theirs = draft.formFor(current.sheet).value;
  const { value, clashes } = merge(draft.base.sheet, draft.sheet.value, theirs);
  const sheet = draft.formFor(value);
  draft.sheet = sheet;
  draft.base = { ...draft.base, sheet: theirs };
  draft.revision = current.revision;
  sheet.showFaults(clashes.map(({ path, theirs }) => [sheet.root.at(path), clashMessage(theirs)]));
  return clashes.length === 0;
}

function clashMessage(theirs: unknown) {
  const plain = typeof theirs === "boolean" ? humanize(theirs) : (theirs ?? "nothing");
  const changed = typeof plain === "object" ? "changed this" : `changed this to ${plain}`;
  const done = theirs === undefined ? "removed this" : changed;
  return `Someone else has just ${done}. Save again to keep yours.`;
}
