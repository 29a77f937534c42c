// How an offer and what someone has entered become a command. No game is known here.

import type { Card, Choice, Offer, View } from "frames";
import { inBrief } from "../ui/wording";

export type Field = Offer["fields"][number];

export type Place = NonNullable<Card["place"]>;

export type Value = Choice["value"] | Place | string[] | number[];

export type Filled = { field: Field; value: Value };

/**
 * What someone has entered in a form, by `slot`. Numbers and faces are held as they were typed.
 */
export type Draft = ReadonlyMap<string, Value>;

/** Fields that look the same share a slot, so a target outlasts a change of weapon. */
export function slot(field: Field) {
  return `${field.kind}/${field.name}/${field.label}`;
}

/**
 * The fields now in play, each with what was entered if that is still allowed, or its default.
 */
export function fill(fields: Field[], draft: Draft, view: View): Filled[] {
  return fields.flatMap((field) => {
    const entered = draft.get(slot(field));
    const allowed = entered === undefined ? undefined : read(field, entered, view);
    const value = allowed === undefined ? field.default : allowed;
    const brought = picked({ field, value }).flatMap((choice) => choice.fields);
    return [{ field, value }, ...fill(brought, draft, view)];
  });
}

export function commandFrom(offer: Offer, filled: Filled[]) {
  const command = { ...offer.command };
  const faces: number[] = [];
  for (const { field, value } of filled) {
    if (field.kind === "faces") faces.push(...(value as number[]));
    else command[field.name] = value;
  }
  return { command, faces };
}

export function picked({ field, value }: Filled) {
  if (field.kind !== "choice" && field.kind !== "choices") return [];
  const values: unknown[] = Array.isArray(value) ? value : [value];
  return field.choices.filter((choice) => values.includes(choice.value));
}

/**
 * Words, dice and places are good for one command only, and so is a choice that brings a place.
 */
export function isWorthKeeping(filled: Filled) {
  const brought = picked(filled).flatMap((choice) => choice.fields);
  const fleeting = ["text", "faces", "place"].includes(filled.field.kind);
  return !fleeting && !brought.some((field) => field.kind === "place");
}

/** Whether a field could hold this combatant's id, or this zone's name. */
export function lists(field: Field, value: Value, view: View) {
  if (field.kind === "combatant") return (field.among ?? view.roster).some((id) => id === value);
  return "choices" in field && field.choices.some((choice) => choice.value === value);
}

/** Adds a value to a list of choices or takes it out. Past the limit, the oldest makes room. */
export function toggled({ field, value: held }: Filled, value: Value) {
  const values = held as string[];
  if (values.some((one) => one === value)) return values.filter((one) => one !== value);
  const all = [...values, value as string];
  const most = field.kind === "choices" ? field.most : null;
  return all.slice(Math.max(0, all.length - (most ?? all.length)));
}

export function inWords(filled: Filled, view: View) {
  const { field, value } = filled;
  if ("choices" in field) return inBrief(Array.from(picked(filled), (choice) => choice.label));
  if (field.kind === "combatant") return view.cards[String(value)]?.name ?? "";
  return Array.isArray(value) ? value.join(", ") : String(value);
}

function read(field: Field, entered: Value, view: View): Value | undefined {
  switch (field.kind) {
    case "choice":
    case "combatant":
      return lists(field, entered, view) ? entered : undefined;
    case "choices": {
      const still = (entered as string[]).filter((one) => lists(field, one, view));
      return still.slice(0, field.most ?? undefined);
    }
    case "number": {
      const number = entered === "" ? Number.NaN : Number(entered);
      const fits = Number.isInteger(number) && number >= field.minimum && number <= field.maximum;
      return fits ? number : undefined;
    }
    case "faces":
      return readFaces(String(entered));
    default:
      return entered;
  }
}

/**
 * Numbers with anything between them, Fudge dice as their signs, or both: `14, 3` or `++-0 5`.
 */
function readFaces(text: string) {
  const faces = text.match(/(?<![-+\d])[-+]1(?!\d)|[1-9]\d*\+?|[-+0]/g) ?? [];
  return faces.map((face) => Number.parseInt(/\d/.test(face) ? face : `${face}1`, 10));
}
