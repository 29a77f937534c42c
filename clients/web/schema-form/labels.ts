// Keys and values in the words of the table.

import type { FieldState } from "./field-state";
import type { Shape } from "./shapes";
import { tagOf } from "./shapes";

const INITIALS = /\b(hp|ac|dc|tn|xp|gm)\b/g;
const UNIT = / (ft|ms|percent)$/;

/** `reach_ft` is "Reach (ft)". */
export function humanize(key: unknown) {
  if (typeof key === "boolean") return key ? "Yes" : "No";
  const words = String(key)
    .replaceAll("_", " ")
    .replace(INITIALS, (initials) => initials.toUpperCase())
    .replace(UNIT, (_, unit) => (unit === "percent" ? " (%)" : ` (${unit})`));
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function labelOf({ shape, key }: FieldState): string {
  return shape.schema.title ?? (/^\d+$/.test(key) ? `No. ${Number(key) + 1}` : humanize(key));
}

/** What one member of a union is called. */
export function memberName(member: Shape) {
  const { title, typeName } = member.schema;
  return title ?? humanize(tagOf(member)?.[1] ?? typeName ?? member.kind);
}

export function nameOf(entry: unknown) {
  return typeof entry === "string" ? entry : ((entry as { name?: string } | null)?.name ?? "");
}

/** A record in one line: whatever in it is not as usual, but for its name. */
export function summaryOf(record: FieldState): string {
  const unusual = record.inner.parts.filter((part) => {
    const { value, shape, key } = part;
    const usual = JSON.stringify(value) === JSON.stringify(shape.schema.default);
    return key !== "name" && !usual && value !== null && value !== "";
  });
  return unusual.map(inBrief).join(" · ");
}

function inBrief(part: FieldState) {
  const { value } = part;
  const label = labelOf(part);
  if (typeof value === "boolean") return value ? label : `${label}: no`;
  if (typeof value === "object") return label;
  const speaksForItself = /^(text|kind|\w+_type)$/.test(part.key);
  return speaksForItself ? value : `${label} ${value}`;
}
