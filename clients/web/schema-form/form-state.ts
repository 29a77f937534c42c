// What has been typed into a form, and what is wrong with it.

import { faultOf, locateRefusal } from "./errors";
import { FieldState } from "./field-state";
import { type JsonObject, type Schema, shapeOf } from "./shapes";

export class FormState {
  readonly root;

  /**
   * @param schema Of a record, or a union of records.
   * @param value What is left out of it starts at its default.
   * @param known Entries or names to offer, by the record's key.
   */
  constructor(
    schema: JsonObject,
    value: unknown,
    readonly known: Record<string, unknown[]> = {},
  ) {
    this.root = new FieldState(shapeOf(schema as Schema), value);
  }

  get value() {
    return this.root.value as JsonObject;
  }

  /** Whether the schema allows the value. If not, each fault is shown where it lies. */
  check() {
    const fields = [...this.root.inUse()];
    for (const field of fields) field.fault = faultOf(field);
    const faulty = fields.filter(({ fault }) => fault);
    for (const field of faulty) field.reveal();
    faulty[0]?.focus();
    return faulty.length === 0;
  }

  /** Shows the server's refusal at the field that it concerns, or else at the top. */
  refuse(message: string): false {
    const [field, fault] = locateRefusal(this.root, message);
    this.showFaults([[field.inner.shape.kind === "record" ? field : field.inner, fault]]);
    return false;
  }

  showFaults(faults: [FieldState, string][]) {
    for (const [field, fault] of faults) {
      field.fault = fault;
      field.reveal();
    }
    faults[0]?.[0].focus();
  }
}
