// A field that holds one word or number.

import { clsx } from "clsx";
import type { FieldState } from "./field-state";
import { humanize } from "./labels";

const LONG_TEXT = 200;

export interface FieldProps {
  field: FieldState;
  label: string;
  /** Words to suggest, or entries to pick from. */
  known?: unknown[];
}

export function Scalar({ field, label, known = [] }: FieldProps) {
  const { kind, schema } = field.shape;
  const words = kind === "text" ? known.filter((one) => typeof one === "string") : [];
  const listId = words.length > 0 ? `${field.id}-known` : undefined;
  const modifiers = { "is-prose": isProse(field), explained: schema.description };
  return (
    <div class={clsx("form-field", `is-${kind}`, modifiers)}>
      <label for={field.id}>
        {kind === "flag" && <Control field={field} />}
        {label}
      </label>
      {kind !== "flag" && <Control field={field} listId={listId} />}
      {listId && (
        <datalist id={listId}>
          {words.map((word) => (
            <option>{word}</option>
          ))}
        </datalist>
      )}
      <FieldNotes field={field} />
    </div>
  );
}

/** A field's description and its fault, for `aria-describedby`. */
export function FieldNotes({ field: { id, fault, shape } }: { field: FieldState }) {
  const { description } = shape.schema;
  if (!fault && !description) return null;
  return (
    <div class="field-notes" id={`${id}-notes`}>
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
      {description && <small>{description}</small>}
    </div>
  );
}

function Control({ field, listId }: { field: FieldState; listId?: string }) {
  const { id, text, fault } = field;
  const { kind, schema, optional } = field.shape;
  const common = {
    id,
    "aria-invalid": fault ? true : undefined,
    "aria-describedby": (fault || schema.description) && `${id}-notes`,
  };
  if (kind === "flag") {
    const checked = text === "true";
    const toggle = () => field.edit({ text: String(!checked) });
    return <input {...common} type="checkbox" checked={checked} onChange={toggle} />;
  }
  const onInput = (event: Event) => field.edit({ text: (event.target as HTMLInputElement).value });
  const typed = { ...common, value: text, onInput };
  if (kind === "choice") {
    const choices = schema.enum?.filter((one) => one !== null);
    return (
      <select {...typed}>
        {optional && <option value="">{schema.placeholder ?? "Not set"}</option>}
        {choices?.map((one) => (
          <option value={JSON.stringify(one)}>
            {schema.verbatim ? String(one) : humanize(one)}
          </option>
        ))}
      </select>
    );
  }
  if (isProse(field)) return <textarea {...typed} rows={3} />;
  const placeholder = schema.examples?.[0] ?? (optional ? "Not set" : undefined);
  if (kind === "text") {
    return <input {...typed} placeholder={placeholder} list={listId} autocomplete="off" />;
  }
  const whole = schema.type === "integer";
  return (
    <input
      {...typed}
      placeholder={placeholder}
      type="number"
      // A phone's pad of digits has no minus sign.
      inputmode={whole && (schema.minimum ?? -1) >= 0 ? "numeric" : undefined}
      min={schema.minimum}
      max={schema.maximum}
      step={whole ? 1 : "any"}
    />
  );
}

function isProse({ shape: { kind, schema } }: FieldState) {
  const { maxLength = 0, pattern = "" } = schema;
  return kind === "text" && maxLength > LONG_TEXT && new RegExp(pattern).test("two\nlines");
}
