// A list or a map: its items, and adding and removing them.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/icons";
import type { FieldState } from "./field-state";
import { Caption, Fold } from "./group";
import { nameOf, summaryOf } from "./labels";
import { Picker } from "./picker";
import { FieldNotes, type FieldProps, Scalar } from "./scalar";
import { fits, isScalar, itemOf } from "./shapes";

interface Props extends FieldProps {
  /** The inside of an item that holds fields of its own. */
  children: (item: FieldState, label: string) => ComponentChildren;
}

export function List({ field, label, known = [], children }: Props) {
  const [picking, setPicking] = useState(false);
  const entries = pickable(field, known);
  const canPick = entries.length > 0;
  const add = (entry?: unknown) => {
    setPicking(false);
    field.add(entry);
  };
  const Row = field.shape.kind === "map" ? Pair : Item;
  return (
    <div class="group" id={field.id} role="group" aria-label={label} tabIndex={-1}>
      <div class="form-head">
        <Caption field={field} label={label} />
        {!field.absent && (
          <button
            id={`${field.id}-add`}
            type="button"
            aria-label={`Add to ${label}`}
            aria-expanded={canPick ? picking : undefined}
            onClick={() => (canPick ? setPicking(!picking) : add())}
          >
            <Icon name="plus" />
            Add
          </button>
        )}
      </div>
      <FieldNotes field={field} />
      {!field.absent && picking && (
        <Picker label={label} entries={entries} shape={itemOf(field.shape)} onPick={add} />
      )}
      {!field.absent && field.parts.length > 0 && (
        <ul class="items">
          {field.parts.map((item, index) => (
            <Row key={item.id} field={item} label={`${label} ${index + 1}`} known={known}>
              {children}
            </Row>
          ))}
        </ul>
      )}
    </div>
  );
}

function Item({ field, label, known, children }: Props) {
  const name = nameOf(field.value) || label;
  if (isScalar(field.inner.shape)) {
    return (
      <li class="scalar-item">
        <Scalar field={field.inner} label={label} known={known} />
        <RemoveButton field={field} label={name} />
      </li>
    );
  }
  const toggle = () => (field.open = !field.open);
  return (
    <li class="entry" id={field.id} tabIndex={-1}>
      <div class="form-head">
        <Fold label={name} summary={summaryOf(field)} open={field.open} onToggle={toggle} />
        <RemoveButton field={field} label={name} />
      </div>
      <FieldNotes field={field} />
      {field.open && children(field, label)}
    </li>
  );
}

function Pair({ field, label, known, children }: Props) {
  const [key, value] = field.parts as [FieldState, FieldState];
  const name = nameOf(key.value) || label;
  const isShort = isScalar(value.inner.shape);
  return (
    <li class={isShort ? "scalar-item" : "entry"}>
      <div class="form-head">
        <Scalar field={key} label={label} known={known} />
        {isShort && <Scalar field={value.inner} label={name} />}
        <RemoveButton field={field} label={name} />
      </div>
      {!isShort && children(value, name)}
    </li>
  );
}

function RemoveButton({ field, label }: FieldProps) {
  const remove = () => {
    const list = field.parent as FieldState;
    list.edit({ parts: list.parts.filter((item) => item !== field) });
    list.focus("-add");
  };
  return (
    <button class="bare" type="button" aria-label={`Remove ${label}`} onClick={remove}>
      <Icon name="close" />
    </button>
  );
}

/** The known entries that it could hold and does not. Words are suggested as they are typed. */
function pickable(list: FieldState, known: unknown[]) {
  const item = itemOf(list.shape);
  if (list.shape.kind === "map" || isScalar(item)) return [];
  const held = new Set(list.parts.map((part) => nameOf(part.value).toLowerCase()));
  return known.filter((entry) => fits(item, entry) && !held.has(nameOf(entry).toLowerCase()));
}
