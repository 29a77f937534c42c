// Choosing among the entries that a game knows, such as its spells.

import { withText } from "../ui/events";
import { focusOn } from "../ui/focus";
import { lengthLimit } from "../ui/length-limit";
import { FieldState } from "./field-state";
import { gist, nameOf } from "./labels";
import type { SchemaForm } from "./schema-form";
import type { Shape } from "./shapes";

interface Picking {
  label: string;
  known: unknown[];
  /** Of one entry. */
  shape: Shape;
  /** Is given nothing for a new one. */
  take: (entry: unknown) => void;
}

export function togglePicker(form: SchemaForm, blank: FieldState) {
  blank.sought = blank.sought === null ? "" : null;
  form.redraw(() => focusOn(`#${blank.id}-sought`));
}

export function picker(
  form: SchemaForm,
  blank: FieldState,
  { label, known, shape, take }: Picking,
) {
  if (blank.sought === null) return null;
  const sought = blank.sought.trim();
  const found = known.filter((entry) => nameOf(entry).toLowerCase().includes(sought.toLowerCase()));
  const pick = (entry: unknown) => {
    blank.sought = null;
    take(entry);
  };
  const seek = (text: string) => {
    blank.sought = text;
    form.redraw();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (sought) pick(found[0]);
  };
  const row = (entry: unknown) => (
    <li key={known.indexOf(entry)}>
      <button type="button" onClick={() => pick(entry)}>
        <strong>{nameOf(entry)}</strong>
        <small>{gist(new FieldState(shape, entry))}</small>
      </button>
    </li>
  );
  return (
    <div class="picker">
      <input
        id={`${blank.id}-sought`}
        type="search"
        placeholder="Search"
        autocomplete="off"
        ref={lengthLimit(120)}
        aria-label={`Search ${label}`}
        value={blank.sought}
        onInput={withText(seek)}
        onKeyDown={onKeyDown}
      />
      <button type="button" onClick={() => pick(undefined)}>
        Write a new one
      </button>
      {found.length ? <ul>{found.map(row)}</ul> : <small>None is known by that name.</small>}
    </div>
  );
}
