// Reads a JSON Schema into the few shapes that a form can draw.

export type Schema = Record<string, any>;

type Kind = "text" | "number" | "flag" | "choice" | "record" | "list" | "map" | "either";

export interface Shape {
  /** A tuple is a record whose keys are its positions. */
  kind: Kind;
  /** With its reference followed, and null taken out. */
  schema: Schema;
  /** What references refer to. */
  defined: Record<string, Schema>;
  /** Whether it may be null. */
  optional: boolean;
}

const KINDS: Record<string, Kind> = {
  string: "text",
  integer: "number",
  number: "number",
  boolean: "flag",
};

export function shapeOf(given: Schema, defined: Record<string, Schema> = given.$defs ?? {}): Shape {
  const { $ref, anyOf, ...own } = given;
  if ($ref) {
    // A type's title and description are written for programmers. A field's are for the table.
    const { title, description: _, ...type } = defined[$ref.split("/").at(-1)] ?? {};
    return shapeOf({ ...type, typeName: title, ...own }, defined);
  }
  if (anyOf) {
    const members: Schema[] = anyOf.filter((member: Schema) => member.type !== "null");
    const optional = members.length < anyOf.length;
    if (members.length > 1)
      return { kind: "either", schema: { ...own, members }, defined, optional };
    const only = members[0]?.type === "boolean" ? { enum: [true, false] } : members[0];
    return { ...shapeOf({ ...only, ...own }, defined), optional };
  }
  return { kind: kindOf(own), schema: own, defined, optional: Boolean(own.enum?.includes(null)) };
}

function kindOf(schema: Schema): Kind {
  if (schema.enum) return "choice";
  if (schema.properties || schema.prefixItems) return "record";
  if (schema.type === "array") return "list";
  return schema.type === "object" ? "map" : (KINDS[schema.type] ?? "text");
}

export function fieldsOf({ schema, defined }: Shape): [string, Shape][] {
  const fields = Object.entries<Schema>(schema.properties ?? schema.prefixItems);
  return fields.map(([key, field]) => [key, shapeOf(field, defined)]);
}

/** What a list holds. A map is a list of pairs. */
export function itemOf({ kind, schema, defined }: Shape) {
  if (kind === "list") return shapeOf(schema.items ?? {}, defined);
  const key = { type: "string", minLength: 1, ...schema.propertyNames, title: "Name" };
  const prefixItems = [key, { title: "Value", ...schema.additionalProperties }];
  return shapeOf({ prefixItems }, defined);
}

export function membersOf({ schema, defined }: Shape): Shape[] {
  return schema.members.map((member: Schema) => shapeOf(member, defined));
}

/** The key and the word that tell a record from the others of its union. */
export function tagOf({ schema }: Shape): [string, unknown] | null {
  const fields: [string, Schema][] = Object.entries<Schema>(schema.properties ?? {});
  const tag = fields.find(([, field]) => field.enum?.length === 1);
  return tag ? [tag[0], tag[1].enum[0]] : null;
}

/** Whether a value is of this member of a union, rightly filled in or not. */
export function fits(shape: Shape, value: any): boolean {
  const { kind, schema } = shape;
  if (kind === "either") return membersOf(shape).some((member) => fits(member, value));
  if (kind === "choice") return schema.enum.includes(value);
  if (Array.isArray(value)) return schema.type === "array";
  if (typeof value !== "object") return kind === KINDS[typeof value];
  const tag = tagOf(shape);
  return schema.type === "object" && (!tag || value?.[tag[0]] === tag[1]);
}

export function isScalar({ kind }: Shape) {
  return kind === "text" || kind === "number" || kind === "flag" || kind === "choice";
}
