// What is wrong with a form, in plain words, and which blank it concerns.

import type { FieldState } from "./field-state";
import { labelOf, nameOf } from "./labels";

const PLACE = / - at `(?:key` in `)?([^`]*)`\.?$/;
const QUOTED = /`([^`]*)`/g;

/** What the schema alone can tell of one blank, or nothing. */
export function faultOf(blank: FieldState): string {
  const { kind, schema, optional } = blank.shape;
  if (kind === "list" || kind === "map") return blank.absent ? "" : listFault(blank);
  if (kind !== "text" && kind !== "number") return "";
  const { value } = blank;
  if (value === null) return optional ? "" : "Give a number.";
  return kind === "text" ? textFault(value, schema) : numberFault(value, schema);
}

function textFault(
  text: string,
  { minLength = 0, maxLength = Infinity, pattern = "" }: Record<string, any>,
) {
  const { length } = [...text];
  if (length < minLength) return length ? `Use at least ${minLength} characters.` : "Fill this in.";
  if (length > maxLength) return `Use at most ${maxLength} characters. This has ${length}.`;
  if (new RegExp(pattern).test(text)) return "";
  if (!length) return "Fill this in.";
  return / /.test(text) && !new RegExp(pattern).test("a b")
    ? "Write this as one word, with no spaces."
    : "This holds a character that cannot be used here.";
}

function numberFault(number: number, schema: Record<string, any>) {
  const { minimum = -Infinity, maximum = Infinity } = schema;
  if (schema.type === "integer" && !Number.isInteger(number)) return "Give a whole number.";
  if (number < minimum) return `The least is ${minimum.toLocaleString("en")}.`;
  if (number > maximum) return `The most is ${maximum.toLocaleString("en")}.`;
  if (number <= schema.exclusiveMinimum) return `Give more than ${schema.exclusiveMinimum}.`;
  return number >= schema.exclusiveMaximum ? `Give less than ${schema.exclusiveMaximum}.` : "";
}

function listFault({ shape: { kind, schema }, parts }: FieldState) {
  const least = schema.minItems ?? schema.minProperties ?? 0;
  const most = schema.maxItems ?? schema.maxProperties ?? Infinity;
  if (parts.length < least) return `List at least ${least}.`;
  if (parts.length > most) return `List at most ${most}.`;
  const keys = kind === "map" ? parts.map((pair) => pair.value[0]) : [];
  const twice = keys.find((key, index) => key && keys.indexOf(key) < index);
  return twice ? `${twice} is listed twice.` : "";
}

/**
 * The way down to the blank that a refusal is about, and the refusal in plain words. One that
 * gives no path is put at the entry that it names, and at the key or value that it quotes.
 */
export function placed(root: FieldState, message: string): [FieldState[], string] {
  const path = PLACE.exec(message)?.[1]?.match(/[^$.[\]]+|\[\.\.\.\]/g);
  const said = message.replace(PLACE, "").replace(/^.* cannot be read: /, "");
  const way = path ? followed(root, path) : namedIn(root, said);
  const holder = way.at(-1) as FieldState;
  const quoted = Array.from(said.matchAll(QUOTED), ([, key = ""]) => holder.part(key));
  const isQuoted = ({ value }: FieldState) =>
    typeof value === "string" && value !== "" && said.includes(`'${value}'`);
  const key = quoted.find(Boolean) ?? holder.inner.parts.find(isQuoted);
  const plain = said.replace(QUOTED, (_, word) => {
    const field = holder.part(word) ?? root.part(word);
    return `“${field ? labelOf(field) : word}”`;
  });
  const sentence = plain.charAt(0).toUpperCase() + plain.slice(1);
  return [key ? [...way, key] : way, /[.?)]$/.test(sentence) ? sentence : `${sentence}.`];
}

export function followed(root: FieldState, path: string[]) {
  const way = [root];
  let here = root;
  for (const step of path) {
    const next =
      here.inner.shape.kind === "list" ? here.inner.parts[Number(step)] : here.part(step);
    if (!next) break;
    way.push(next);
    here = next;
  }
  return way;
}

function namedIn(root: FieldState, message: string) {
  const words = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  // What follows is a list of the right answers, which are not what is wrong.
  const complaint = words(message.split(/It can be|Did you mean/)[0] ?? "");
  let best = { way: [root], length: 0 };
  for (const way of root.ways()) {
    const name = way.length > 1 ? nameOf(way.at(-1)?.value) : "";
    const isEntry = way.at(-2)?.shape.kind === "list" || way.at(-1)?.shape.kind === "text";
    if (isEntry && name.length > best.length && complaint.includes(words(name))) {
      best = { way, length: name.length };
    }
  }
  return best.way;
}
