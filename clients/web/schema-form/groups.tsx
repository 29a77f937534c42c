// The blanks that hold other blanks: records, lists, maps and unions.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import type { FieldState } from "./field-state";
import { isNameOrEntry, rewrite } from "./field-state";
import { gist, labelOf, memberName, nameOf } from "./labels";
import { addButton, items } from "./lists";
import { picker, togglePicker } from "./picker";
import { notes, scalar } from "./scalars";
import type { SchemaForm } from "./schema-form";
import { fits, isScalar, membersOf, tagOf } from "./shapes";

const MOST_SHOWN_AT_ONCE = 6;

/** A record's fields, with the rare ones folded away. */
export function fields(
  form: SchemaForm,
  record: FieldState,
  known: Record<string, unknown[]> = {},
): ComponentChildren {
  const parts = record.parts.filter(({ key }) => key !== tagOf(record.shape)?.[0]);
  const { rare, unfolded } = record;
  const onClick = () => {
    record.unfolded = !unfolded;
    form.redraw();
  };
  const usual = parts.filter((part) => !rare.includes(part));
  return (
    <>
      {laidOut(form, record, usual, known)}
      {rare.length > 0 && (
        <button class="fold more" type="button" aria-expanded={unfolded} onClick={onClick}>
          <Icon name="forward" />
          <strong>More</strong>
          {!unfolded && <small> {rare.map(labelOf).join(", ")}</small>}
        </button>
      )}
      {unfolded && laidOut(form, record, rare, known)}
    </>
  );
}

/** The short ones side by side, then the groups, the empty ones last. */
function laidOut(
  form: SchemaForm,
  record: FieldState,
  parts: FieldState[],
  known: Record<string, unknown[]>,
): ComponentChildren {
  const draw = (part: FieldState) => field(form, part, labelOf(part), known[part.key]);
  const [flags, scalars, groups] = [
    parts.filter(({ shape }) => shape.kind === "flag"),
    parts.filter(({ shape }) => shape.kind !== "flag" && isScalar(shape)),
    parts.filter(({ shape }) => !isScalar(shape)),
  ];
  const rank = (part: FieldState) => {
    const offered = known[part.key]?.some((entry) => typeof entry === "object");
    if (offered || isRow(part)) return 0;
    return part.beganEmpty ? 2 : 1;
  };
  return (
    <>
      {scalars.length > 0 && (
        <div class={clsx("blanks", isRow(record) && "row")}>{scalars.map(draw)}</div>
      )}
      {flags.length > 0 && <div class="flags">{flags.map(draw)}</div>}
      {groups.toSorted((one, other) => rank(one) - rank(other)).map(draw)}
    </>
  );
}

export function field(
  form: SchemaForm,
  blank: FieldState,
  label: string,
  known: unknown[] = [],
): ComponentChildren {
  if (isScalar(blank.shape)) return scalar(form, blank, label, known);
  const { kind } = blank.shape;
  const listed = kind === "list" || kind === "map";
  const folds = kind === "record" && !isRow(blank) && !blank.shape.optional;
  const entries = listed ? [] : known.filter((entry) => fits(blank.shape, entry));
  const take = (entry: unknown) => form.change(blank, () => rewrite(blank, entry), blank);
  return (
    <div key={blank.id} class="group" id={blank.id} role="group" aria-label={label} tabIndex={-1}>
      <div class="lead">
        {folds ? fold(form, blank, label, nameOf(blank.value)) : caption(form, blank, label)}
        {listed && !blank.absent && addButton(form, blank, label, known)}
        {entries.length > 0 && (
          <button
            type="button"
            aria-label={`Choose ${label}`}
            aria-expanded={blank.sought !== null}
            onClick={() => togglePicker(form, blank)}
          >
            Choose
          </button>
        )}
      </div>
      {notes(blank)}
      {!listed && picker(form, blank, { label, known: entries, shape: blank.shape, take })}
      {!blank.absent &&
        (listed
          ? items(form, blank, label, known, { fold, contents })
          : (!folds || blank.open) && inside(form, blank))}
    </div>
  );
}

/** What a record or a union holds. */
function contents(form: SchemaForm, item: FieldState, label: string) {
  return item.shape.kind === "list" ? field(form, item, label) : inside(form, item);
}

export function inside(form: SchemaForm, blank: FieldState): ComponentChildren {
  const { inner } = blank;
  if (inner === blank) return fields(form, blank);
  const members = membersOf(blank.shape);
  const choose = (member: string) => form.change(blank, () => blank.choose(Number(member)));
  return (
    <>
      {!isNameOrEntry(blank) && (
        <select
          class="member"
          aria-label="Kind"
          value={String(blank.member)}
          onInput={withText(choose)}
        >
          {members.map((member, index) => (
            <option value={String(index)}>{memberName(member)}</option>
          ))}
        </select>
      )}
      {inner.shape.kind === "record"
        ? [notes(inner), fields(form, inner)]
        : field(form, inner, memberName(inner.shape))}
    </>
  );
}

/** A button that shows or hides a record, with its gist for while it is hidden. */
function fold(form: SchemaForm, blank: FieldState, label: string, name = "") {
  const onClick = () => {
    blank.open = !blank.open;
    form.redraw();
  };
  const brief = [name, gist(blank)].filter(Boolean).join(" · ");
  return (
    <button class="fold" type="button" aria-expanded={blank.open} onClick={onClick}>
      <Icon name="forward" />
      <strong>{label}</strong>
      {!blank.open && <small>{brief}</small>}
    </button>
  );
}

/** Whether a record is a few numbers, such as ability scores, which fit on a line or two. */
function isRow({ shape, parts }: FieldState) {
  const numbers = parts.every((part) => part.shape.kind === "number");
  return shape.kind === "record" && numbers && parts.length <= MOST_SHOWN_AT_ONCE;
}

/** An optional group is ticked to be filled in. */
function caption(form: SchemaForm, blank: FieldState, label: string) {
  if (!blank.shape.optional) return <strong>{label}</strong>;
  const onChange = () =>
    form.change(blank, () => {
      blank.absent = !blank.absent;
    });
  return (
    <label>
      <input type="checkbox" checked={!blank.absent} onChange={onChange} />
      <strong>{label}</strong>
      {blank.absent && <small>Not set</small>}
    </label>
  );
}
