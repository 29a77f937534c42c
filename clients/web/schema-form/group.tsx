// The frame round a record or a union, and the headings that lists share with it.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/icons";
import type { FieldState } from "./field-state";
import { nameOf, summaryOf } from "./labels";
import { Picker } from "./picker";
import { FieldNotes, type FieldProps } from "./scalar";
import { fits } from "./shapes";

const LONGEST_ROW = 6;

export function Group({
  field,
  label,
  known = [],
  children,
}: FieldProps & { children: ComponentChildren }) {
  const [picking, setPicking] = useState(false);
  const { shape, open } = field;
  const folds = shape.kind === "record" && !isRow(field) && !shape.optional;
  const entries = known.filter((entry) => fits(shape, entry));
  const pick = (entry: unknown) => {
    setPicking(false);
    field.replace(entry);
    field.focus();
  };
  return (
    <div class="group" id={field.id} role="group" aria-label={label} tabIndex={-1}>
      <div class="form-head">
        {folds ? (
          <Fold
            label={label}
            summary={[nameOf(field.value), summaryOf(field)].filter(Boolean).join(" · ")}
            open={open}
            onToggle={() => (field.open = !open)}
          />
        ) : (
          <Caption field={field} label={label} />
        )}
        {entries.length > 0 && (
          <button
            type="button"
            aria-label={`Choose ${label}`}
            aria-expanded={picking}
            onClick={() => setPicking(!picking)}
          >
            Choose
          </button>
        )}
      </div>
      <FieldNotes field={field} />
      {picking && <Picker label={label} entries={entries} shape={shape} onPick={pick} />}
      {!field.absent && (!folds || open) && children}
    </div>
  );
}

interface FoldProps {
  class?: string;
  label: string;
  /** Shown while it is closed. */
  summary: string;
  open: boolean;
  onToggle: () => void;
}

export function Fold({ class: name, label, summary, open, onToggle }: FoldProps) {
  return (
    <button class={clsx("fold", name)} type="button" aria-expanded={open} onClick={onToggle}>
      <Icon name="forward" />
      <strong>{label}</strong>
      {!open && <small>{summary}</small>}
    </button>
  );
}

/** An optional group is ticked to be filled in. */
export function Caption({ field, label }: FieldProps) {
  const { shape, absent } = field;
  if (!shape.optional) return <strong>{label}</strong>;
  return (
    <label>
      <input type="checkbox" checked={!absent} onChange={() => field.edit({ absent: !absent })} />
      <strong>{label}</strong>
      {absent && <small>Not set</small>}
    </label>
  );
}

/** Whether a record is a few numbers, such as ability scores, which fit on a line or two. */
export function isRow({ shape, parts }: FieldState) {
  const numbers = parts.every((part) => part.shape.kind === "number");
  return shape.kind === "record" && numbers && parts.length <= LONGEST_ROW;
}
