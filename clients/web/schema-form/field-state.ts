// A form's state: a tree of blanks, each with what has been typed into it.

import type { Shape } from "./shapes";
import { fieldsOf, fits, itemOf, membersOf } from "./shapes";

const FEWEST_FOLDED = 3;

let made = 0;

export class FieldState {
  id = `blank-${++made}`;
  /** A scalar as typed. A flag or a choice is held as JSON. */
  text = "";
  /** A record's fields, a list's items, or the chosen member of a union. */
  parts: FieldState[] = [];
  /** Whether an optional group is null. */
  absent = false;
  member = 0;
  open = false;
  /** Those of a record's fields that wait behind "More". */
  rare: FieldState[] = [];
  unfolded = false;
  /** What is being looked for among the known entries, while picking. */
  sought: string | null = null;
  fault = "";
  /** How it began, if its schema leaves its default unsaid. */
  #unsaid: string | null = null;
  shape;
  key;
  beganEmpty;

  /** @param value Left out, it is the default. */
  constructor(shape: Shape, value: unknown = undefined, key = "") {
    this.shape = shape;
    this.key = key;
    this.fill(value === undefined ? shape.schema.default : value);
    /** Whether it began with nothing in it. Its place in the form goes by this, so it stays put. */
    this.beganEmpty = this.absent || !this.parts.length;
  }

  fill(value: any) {
    const { shape } = this;
    const missing = value === undefined || value === null;
    this.absent = missing && shape.optional;
    if (shape.kind === "record") {
      this.parts = fieldsOf(shape).map(([key, field]) => {
        const part = new FieldState(field, value?.[key], key);
        const said = value?.[key] !== undefined || "default" in field.schema;
        const needed = shape.schema.prefixItems || shape.schema.required?.includes(key);
        if (!said && !needed) part.#unsaid = JSON.stringify(part.value);
        return part;
      });
      this.rare = rareAmong(this.parts, shape);
    } else if (shape.kind === "list" || shape.kind === "map") {
      const items = shape.kind === "list" ? (value ?? []) : Object.entries(value ?? {});
      this.parts = items.map((item: unknown) => new FieldState(itemOf(shape), item));
    } else if (shape.kind === "either") {
      const member = missing ? 0 : membersOf(shape).findIndex((one) => fits(one, value));
      this.choose(Math.max(0, member), value ?? undefined);
    } else if (shape.kind === "flag") this.text = JSON.stringify(Boolean(value));
    else if (shape.kind === "choice") {
      this.text = this.absent ? "" : JSON.stringify(value ?? shape.schema.enum[0]);
    } else this.text = String(value ?? "");
  }

  choose(member: number, value?: unknown) {
    this.member = member;
    this.parts = [new FieldState(membersOf(this.shape)[member] as Shape, value)];
  }

  /** Adds to a list or a map, and gives the new item. */
  add(value?: unknown) {
    const item = new FieldState(itemOf(this.shape), value);
    this.parts.push(item);
    return item;
  }

  /** @returns Itself, or what a union holds. */
  get inner(): FieldState {
    return this.shape.kind === "either" ? (this.parts[0]?.inner ?? this) : this;
  }

  part(key: string) {
    return this.inner.parts.find((part) => part.key === key);
  }

  /** Whether it has no default that could be shown, and has been left alone. */
  get untouched() {
    return this.#unsaid !== null && this.#unsaid === JSON.stringify(this.value);
  }

  get value(): any {
    const { kind, schema, optional } = this.shape;
    const text = this.text.trim();
    if (kind === "text") return optional && !text ? null : text;
    if (kind === "number") return text ? Number(text) : null;
    if (kind === "flag" || kind === "choice") return text ? JSON.parse(text) : null;
    if (this.absent) return null;
    if (kind === "either") return this.parts[0]?.value;
    if (kind === "map") return Object.fromEntries(this.parts.map((pair) => pair.value));
    if (kind === "list" || schema.prefixItems) return this.parts.map((part) => part.value);
    const said = this.parts.filter((part) => !part.untouched);
    return Object.fromEntries(said.map((part) => [part.key, part.value]));
  }

  /** Itself and every blank that counts within it, each at the end of the way down to it. */
  *ways(above: FieldState[] = []): Generator<FieldState[]> {
    const way = [...above, this];
    yield way;
    if (this.absent) return;
    for (const part of this.parts) if (!part.untouched) yield* part.ways(way);
  }
}

/**
 * Where a record marks its common fields: the others, but for those that are needed or in use.
 */
function rareAmong(parts: FieldState[], record: Shape) {
  if (!parts.some(({ shape }) => shape.schema.common)) return [];
  const rare = parts.filter(({ shape, key, value, untouched }) => {
    const { common, default: usual = value } = shape.schema;
    const idle = untouched || JSON.stringify(value) === JSON.stringify(usual);
    return idle && !common && !record.schema.required?.includes(key);
  });
  return rare.length < FEWEST_FOLDED ? [] : rare;
}

/** Fills a record, or a union that may hold one, with a known entry or else as a new one. */
export function rewrite(blank: FieldState, entry: unknown) {
  blank.fill(entry ?? (isNameOrEntry(blank) ? {} : undefined));
  blank.open = entry === undefined;
}

/** Whether a name may stand for a whole entry. Picking has no need of the name. */
export function isNameOrEntry({ shape }: FieldState) {
  const kinds = shape.kind === "either" ? membersOf(shape).map(({ kind }) => kind) : [];
  return kinds.toSorted().join() === "record,text";
}
