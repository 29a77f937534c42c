// What is wrong with a form, in plain words, and which field it concerns.

import type { FieldState } from "./field-state";
import { labelOf, nameOf } from "./labels";
import type { Schema } from "./shapes";

const PLACE = / - at `(?:key` in `)?([^`]*)`\.?$/;
const QUOTED = /`([^`]*)`/g;

/** What the schema alone can tell of one field, or nothing. */
export function faultOf(field: FieldState): string {
  const { kind, schema, optional } = field.shape;
  if (kind === "list" || kind === "map") return field.absent ? "" : listFault(field);
  if (kind !== "text" && kind !== "number") return "";
  const { value } = field;
  if (value === null) return optional ? "" : "Give a number.";
  return typeof value === "number" ? numberFault(value, schema) : textFault(String(value), schema);
}

function textFault(text: string, { minLength = 0, maxLength = Infinity, pattern = "" }: Schema) {
  const { length } = [...text];
  if (length < minLength) return length ? `Use at least ${minLength} characters.` : "Fill this in.";
  if (length > maxLength) return `Use at most ${maxLength} characters. This has ${length}.`;
  if (new RegExp(pattern).test(text)) return "";
  if (!length) return "Fill this in.";
  return / /.test(text) && !new RegExp(pattern).test("a b")
    ? "Write this as one word, with no spaces."
    : "This holds a character that cannot be used here.";
}

function numberFault(number: number, schema: Schema) {
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const { exclusiveMinimum: above = -Infinity, exclusiveMaximum: below = Infinity } = schema;
  if (schema.type === "integer" && !Number.isInteger(number)) return "Give a whole number.";
  if (number < minimum) return `The least is ${minimum.toLocaleString("en")}.`;
  if (number > maximum) return `The most is ${maximum.toLocaleString("en")}.`;
  if (number <= above) return `Give more than ${above}.`;
  return number >= below ? `Give less than ${below}.` : "";
}

function listFault({ shape: { kind, schema }, parts }: FieldState) {
  const least = schema.minItems ?? schema.minProperties ?? 0;
  const most = schema.maxItems ?? schema.maxProperties ?? Infinity;
  if (parts.length < least) return `List at least ${least}.`;
  if (parts.length > most) return `List at most ${most}.`;
  const keys = kind === "map" ? parts.map((pair) => pair.parts[0]?.value) : [];
  const twice = keys.find((key, index) => key && keys.indexOf(key) < index);
  return twice ? `${twice} is listed twice.` : "";
}

/**
 * The field that a refusal is about, and the refusal in plain words. One that gives no path is put
 * at the entry that it names, and at the key or value that it quotes.
 */
export function locateRefusal(root: FieldState, refusal: string): [FieldState, string] {
  const path = PLACE.exec(refusal)?.[1]?.match(/[^$.[\]]+|\[\.\.\.\]/g);
  const message = refusal.replace(PLACE, "").replace(/^.* cannot be read: /, "");
  const holder = path ? root.at(path) : namedIn(root, message);
  const quoted = Array.from(message.matchAll(QUOTED), ([, key = ""]) => holder.part(key));
  const isQuoted = ({ value }: FieldState) =>
    typeof value === "string" && value !== "" && message.includes(`'${value}'`);
  const field = quoted.find(Boolean) ?? holder.inner.parts.find(isQuoted) ?? holder;
  const plain = message.replace(QUOTED, (_, word) => {
    const named = holder.part(word) ?? root.part(word);
    return `“${named ? labelOf(named) : word}”`;
  });
  const sentence = plain.charAt(0).toUpperCase() + plain.slice(1);
  return [field, /[.?)]$/.test(sentence) ? sentence : `${sentence}.`];
}

/** The entry with the longest name that the message mentions. */
function namedIn(root: FieldState, message: string) {
  const words = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  // What follows is a list of the right answers, which are not what is wrong.
  const complaint = words(message.split(/It can be|Did you mean/)[0] ?? "");
  let best = { field: root, length: 0 };
  for (const field of root.inUse()) {
    const isEntry = field.parent?.shape.kind === "list" || field.shape.kind === "text";
    const name = isEntry ? nameOf(field.value) : "";
    if (name.length > best.length && complaint.includes(words(name))) {
      best = { field, length: name.length };
    }
  }
  return best.field;
}
