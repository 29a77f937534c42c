// A form for any value, drawn from its JSON Schema.

import { faultOf, followed, placed } from "./errors";
import { FieldState } from "./field-state";
import { fields, inside } from "./groups";
import { notes } from "./scalars";
import type { Schema } from "./shapes";
import { shapeOf } from "./shapes";

export class SchemaForm {
  #root;
  #known;
  redraw;

  /**
   * Keep the form for as long as it is on show: it holds what has been typed.
   * @param schema Of a record, or a union of records.
   * @param value What is left out of it starts at its default.
   * @param known Entries or names to offer, by the record's key.
   */
  constructor(
    schema: Schema,
    value: unknown,
    redraw: (then?: () => void) => void,
    known: Record<string, unknown[]> = {},
  ) {
    this.#root = new FieldState(shapeOf(schema), value);
    this.#known = known;
    this.redraw = redraw;
  }

  get value(): any {
    return this.#root.value;
  }

  /** It goes inside the caller's own `form`, which should have `novalidate`. */
  draw() {
    const root = this.#root;
    return (
      <div key={root.id} class="schema-form" id={root.id} tabIndex={-1}>
        {notes(root)}
        {root.shape.kind === "record" ? fields(this, root, this.#known) : inside(this, root)}
      </div>
    );
  }

  /** Whether the schema allows the value. If not, each fault is shown where it lies. */
  check() {
    const faulty = [...this.#root.ways()].filter((way) => {
      const blank = way.at(-1) as FieldState;
      blank.fault = faultOf(blank);
      return blank.fault;
    });
    this.#show(faulty);
    return faulty.length === 0;
  }

  /** Shows the server's refusal at the field that it concerns, or else at the top. */
  refuse(message: string): false {
    const [way, fault] = placed(this.#root, message);
    const last = way.at(-1) as FieldState;
    const blank = last.inner.shape.kind === "record" ? last : last.inner;
    blank.fault = fault;
    this.#show([[...way, blank]]);
    return false;
  }

  /** @param faults Each with the keys and positions that lead to it. */
  point(faults: [string[], string][]) {
    const ways = faults.map(([path, fault]) => {
      const way = followed(this.#root, path);
      (way.at(-1) as FieldState).fault = fault;
      return way;
    });
    this.#show(ways);
  }

  /**
   * For the form's own parts: makes a change, which withdraws the faults that it may have mended.
   */
  change(blank: FieldState, make: () => unknown, focus?: FieldState | string) {
    make();
    for (const way of this.#root.ways()) {
      if (way.at(-1) === blank) for (const holder of way) holder.fault = "";
    }
    this.redraw(() => focus && goTo(typeof focus === "string" ? focus : focus.id));
  }

  #show(ways: FieldState[][]) {
    const shown = new Set(ways.flat());
    for (const blank of shown) {
      blank.open = true;
      blank.inner.unfolded ||= blank.inner.rare.some((part) => shown.has(part));
    }
    const first = ways[0]?.at(-1);
    this.redraw(() => first && goTo(first.id));
  }
}

function goTo(id: string) {
  const element = document.getElementById(id);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.clientHeight > innerHeight / 2 ? "start" : "center" });
}
