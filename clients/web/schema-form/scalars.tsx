// The blanks that hold one word or number.

import { clsx } from "clsx";
import { withText } from "../ui/events";
import type { FieldState } from "./field-state";
import { spoken } from "./labels";
import type { SchemaForm } from "./schema-form";

const LONG_TEXT = 200;

/** @param known Words to suggest. */
export function scalar(form: SchemaForm, blank: FieldState, label: string, known: unknown[] = []) {
  const { kind, schema } = blank.shape;
  const words = kind === "text" ? known.filter((one) => typeof one === "string") : [];
  const caption = <label for={blank.id}>{label}</label>;
  const input = control(form, blank, words.length ? `${blank.id}-known` : null);
  return (
    <div
      key={blank.id}
      class={clsx(
        "blank",
        `is-${kind}`,
        isProse(blank) && "is-prose",
        schema.description && "explained",
      )}
    >
      {kind === "flag" ? (
        <label>
          {input}
          {label}
        </label>
      ) : (
        <>
          {caption}
          {input}
        </>
      )}
      {words.length > 0 && (
        <datalist id={`${blank.id}-known`}>
          {words.map((word) => (
            <option>{word}</option>
          ))}
        </datalist>
      )}
      {notes(blank)}
    </div>
  );
}

/** A blank's description and its fault, for `aria-describedby`. */
export function notes({ id, fault, shape: { schema } }: FieldState) {
  return (
    (fault || schema.description) && (
      <div class="notes" id={`${id}-notes`}>
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {schema.description && <small>{schema.description}</small>}
      </div>
    )
  );
}

function isProse({ shape: { kind, schema } }: FieldState) {
  const roomy = kind === "text" && schema.maxLength > LONG_TEXT;
  return roomy && new RegExp(schema.pattern ?? "").test("two\nlines");
}

function control(form: SchemaForm, blank: FieldState, list: string | null) {
  const { id, text, fault } = blank;
  const { kind, schema, optional } = blank.shape;
  const type = (typed: string) =>
    form.change(blank, () => {
      blank.text = typed;
    });
  const common = {
    id,
    "aria-invalid": fault ? true : undefined,
    "aria-describedby": (fault || schema.description) && `${id}-notes`,
  };
  if (kind === "flag") {
    const checked = text === "true";
    return (
      <input {...common} type="checkbox" checked={checked} onChange={() => type(`${!checked}`)} />
    );
  }
  const typing = { ...common, value: text, onInput: withText(type) };
  if (kind === "choice") {
    const choices: unknown[] = schema.enum.filter((one: unknown) => one !== null);
    const say = schema.verbatim ? String : spoken;
    return (
      <select {...typing}>
        {optional && <option value="">{schema.placeholder ?? "Not set"}</option>}
        {choices.map((one) => (
          <option value={JSON.stringify(one)}>{say(one)}</option>
        ))}
      </select>
    );
  }
  if (isProse(blank)) return <textarea {...typing} rows={3} />;
  const placeholder = schema.examples?.[0] ?? (optional ? "Not set" : null);
  if (kind === "text")
    return (
      <input {...typing} placeholder={placeholder} list={list ?? undefined} autocomplete="off" />
    );
  const whole = schema.type === "integer";
  return (
    <input
      {...typing}
      placeholder={placeholder}
      type="number"
      // A phone's pad of digits has no minus sign.
      inputmode={whole && schema.minimum >= 0 ? "numeric" : undefined}
      min={schema.minimum}
      max={schema.maximum}
      step={whole ? 1 : "any"}
    />
  );
}
