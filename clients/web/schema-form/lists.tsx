// The items of a list or a map, and adding and removing them.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { Icon } from "../ui/icons";
import type { FieldState } from "./field-state";
import { rewrite } from "./field-state";
import { nameOf } from "./labels";
import { picker, togglePicker } from "./picker";
import { notes, scalar } from "./scalars";
import type { SchemaForm } from "./schema-form";
import { fits, isScalar, itemOf } from "./shapes";

type Draw = (form: SchemaForm, item: FieldState, label: string) => ComponentChildren;

/** How to draw an item that holds fields of its own, among which may be more lists. */
interface Nested {
  fold: Draw;
  contents: Draw;
}

export function addButton(form: SchemaForm, list: FieldState, label: string, known: unknown[]) {
  const picks = pickable(list, known).length > 0;
  return (
    <button
      id={`${list.id}-add`}
      type="button"
      aria-label={`Add to ${label}`}
      aria-expanded={picks ? list.sought !== null : undefined}
      onClick={() => (picks ? togglePicker(form, list) : add(form, list, undefined))}
    >
      <Icon name="plus" />
      Add
    </button>
  );
}

export function items(
  form: SchemaForm,
  list: FieldState,
  label: string,
  known: unknown[],
  { fold, contents }: Nested,
): ComponentChildren {
  const take = (entry: unknown) => add(form, list, entry);
  const picking = { label, known: pickable(list, known), shape: itemOf(list.shape), take };
  const row = (item: FieldState, index: number) => {
    const place = `${label} ${index + 1}`;
    const name = nameOf(list.shape.kind === "map" ? item.value[0] : item.value) || place;
    const onClick = () => form.change(list, () => list.parts.splice(index, 1), `${list.id}-add`);
    const remove = (
      <button class="bare" type="button" aria-label={`Remove ${name}`} onClick={onClick}>
        <Icon name="close" />
      </button>
    );
    if (list.shape.kind === "map") return pair(form, item, [place, name], known, remove, contents);
    if (isScalar(item.inner.shape)) {
      return (
        <li key={item.id} class="word">
          {scalar(form, item.inner, place, known)}
          {remove}
        </li>
      );
    }
    return (
      <li key={item.id} class="entry" id={item.id} tabIndex={-1}>
        <div class="lead">
          {fold(form, item, name)}
          {remove}
        </div>
        {notes(item)}
        {item.open && contents(form, item, place)}
      </li>
    );
  };
  return (
    <>
      {picker(form, list, picking)}
      {list.parts.length > 0 && <ul class="items">{list.parts.map(row)}</ul>}
    </>
  );
}

/** @param labels Of its key and of its value. */
function pair(
  form: SchemaForm,
  item: FieldState,
  [place, name]: [string, string],
  known: unknown[],
  remove: ComponentChildren,
  contents: Draw,
) {
  const [key, value] = item.parts as [FieldState, FieldState];
  const short = isScalar(value.inner.shape);
  return (
    <li key={item.id} class={clsx(short ? "word" : "entry")}>
      <div class="lead">
        {scalar(form, key, place, known)}
        {short && scalar(form, value.inner, name)}
        {remove}
      </div>
      {!short && contents(form, value, name)}
    </li>
  );
}

/**
 * The known entries that the list could hold and does not. Words are suggested as they are typed.
 */
function pickable(list: FieldState, known: unknown[]) {
  const item = itemOf(list.shape);
  if (list.shape.kind === "map" || isScalar(item)) return [];
  const held = new Set(list.parts.map((part) => nameOf(part.value).toLowerCase()));
  return known.filter((entry) => fits(item, entry) && !held.has(nameOf(entry).toLowerCase()));
}

function add(form: SchemaForm, list: FieldState, entry: unknown) {
  const item = list.add();
  form.change(list, () => rewrite(item, entry), entry ? item : (item.inner.parts[0] ?? item.inner));
}
