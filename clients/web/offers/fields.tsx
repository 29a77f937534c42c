// A control for each kind of field.

import { clsx } from "clsx";
import type { Choice, ChoicesField, NumberField, Offer } from "frames";
import type { ComponentChildren } from "preact";
import { players } from "../app/presence";
import type { Page } from "../app/session";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import { lengthLimit } from "../ui/length-limit";
import type { Filled, Value } from "./forms";
import { slot, toggled } from "./forms";

interface Entry {
  label: string;
  /** Unique on the page. */
  name: string;
  value: Value;
  /** The value as it was typed, which may be half a number. */
  typed: string;
  enter: (value: Value) => void;
}

type Option = Pick<Choice, "value" | "label">;

/** Up to this many options are all in sight, one tap each. More go in a list. */
const MOST_CHIPS = 8;

export function control(page: Page, offer: Offer, filled: Filled) {
  const { ui } = page;
  const { field, value } = filled;
  const key = slot(field);
  const entry: Entry = {
    label: field.label,
    name: `${offer.key}/${key}`,
    value,
    typed: String(ui.draft(offer).get(key) ?? value),
    enter: (entered) => ui.enter(offer, field, entered),
  };
  const onFocusIn = () => {
    ui.lastTouched = key;
  };
  const label = field.kind === "faces" ? `Your own dice: ${field.label}` : field.label;
  return (
    <fieldset key={key} class={clsx("field", field.kind)} onFocusIn={onFocusIn}>
      <legend>{label}</legend>
      {inputs(page, filled, { ...entry, label })}
    </fieldset>
  );
}

function inputs(page: Page, filled: Filled, entry: Entry): ComponentChildren {
  const { live } = page;
  const { field } = filled;
  switch (field.kind) {
    case "choice":
      return oneOf(field.choices, entry);
    case "choices":
      return [
        field.choices.length > MOST_CHIPS && allOrNone(field, entry),
        chips(field.choices, "checkbox", {
          ...entry,
          enter: (value) => entry.enter(toggled(filled, value)),
        }),
      ];
    case "combatant": {
      const cards = (field.among ?? live.roster).flatMap((id) => live.cards[id] ?? []);
      return oneOf(
        Array.from(cards, ({ id, name }) => ({ value: id, label: name })),
        entry,
      );
    }
    case "number":
      return stepper(field, entry);
    case "text":
      // A fight knows only the seats that have a character in it, and the table knows them all.
      if (field.name !== "player") return words(field.suggestions, entry);
      return words(
        Array.from(players(page), ({ name }) => name),
        entry,
      );
    case "faces":
      return faces(entry);
    case "place": {
      const { board } = live;
      if (board?.type === "grid") return square([board.width, board.height], entry);
      return oneOf(
        Array.from(board?.zones ?? [], ({ name }) => ({ value: name, label: name })),
        entry,
      );
    }
  }
}

function oneOf(options: Option[], entry: Entry) {
  if (options.length <= MOST_CHIPS) return chips(options, "radio", entry);
  const onChange = withText((text) => entry.enter(JSON.parse(text)));
  return (
    <select aria-label={entry.label} value={JSON.stringify(entry.value)} onChange={onChange}>
      {options.map(({ value, label }) => {
        const key = JSON.stringify(value);
        return (
          <option key={key} value={key}>
            {label}
          </option>
        );
      })}
    </select>
  );
}

function chips(options: Option[], type: "radio" | "checkbox", { name, value: held, enter }: Entry) {
  const values: unknown[] = Array.isArray(held) ? held : [held];
  const chip = ({ value, label }: Option) => (
    <label key={JSON.stringify(value)} class="option">
      <input
        type={type}
        name={name}
        checked={values.includes(value)}
        onChange={() => enter(value)}
      />
      {label}
    </label>
  );
  return <div class="chips">{options.map(chip)}</div>;
}

function allOrNone({ choices, most }: ChoicesField, { value, enter }: Entry) {
  const all = choices.map((choice) => String(choice.value));
  const take = (label: string, values: string[]) => (
    <button class="chip" type="button" onClick={() => enter(values)}>
      {label}
    </button>
  );
  return (
    <div class="all-or-none">
      <small>{`${(value as string[]).length} of ${all.length}`}</small>
      {(most ?? all.length) >= all.length && take("All", all)}
      {take("None", [])}
    </div>
  );
}

/** What a field already holds is selected as it gains the focus, so typing replaces it. */
function typing({ label, typed, enter }: Entry, props: Record<string, unknown>) {
  const onFocus = ({ target }: Event) => (target as HTMLInputElement).select();
  return (
    <input
      {...props}
      aria-label={label}
      value={typed}
      onInput={withText(enter)}
      onFocus={onFocus}
    />
  );
}

/** A phone shows its keypad for numbered dice, and Fudge dice get a key for each face. */
function faces(entry: Entry) {
  const key = (sign: string) => (
    <button type="button" onClick={() => entry.enter(entry.typed + sign)}>
      {sign}
    </button>
  );
  return (
    <div class="thrown">
      {typing(entry, {
        pattern: "[\\d\\s,.+\\-]*",
        inputmode: /d\d/.test(entry.label) ? "decimal" : null,
        placeholder: "Empty lets the server roll",
      })}
      {entry.label.includes("dF") && [..."+0-"].map(key)}
    </div>
  );
}

function stepper({ minimum, maximum }: NumberField, entry: Entry) {
  const step = (sign: "minus" | "plus", by: number) => {
    const onClick = () =>
      entry.enter(Math.max(minimum, Math.min(maximum, Number(entry.value) + by)));
    const label = `${entry.label}: ${sign} one`;
    return (
      <button type="button" tabIndex={-1} aria-label={label} onClick={onClick}>
        <Icon name={sign} />
      </button>
    );
  };
  const input = typing(entry, { type: "number", required: true, min: minimum, max: maximum });
  return (
    <div class="stepper">
      {step("minus", -1)}
      {input}
      {step("plus", 1)}
    </div>
  );
}

function words(suggestions: readonly string[], entry: Entry) {
  const listed = suggestions.length > MOST_CHIPS;
  const list = listed ? encodeURIComponent(entry.name) : null;
  const suggestion = (text: string) => (
    <button class="chip" type="button" onClick={() => entry.enter(text)}>
      {text}
    </button>
  );
  return (
    <>
      {typing(entry, { type: "text", ref: lengthLimit(2000), list })}
      {suggestions.length > 0 && (
        <div class="chips">{suggestions.slice(0, MOST_CHIPS).map(suggestion)}</div>
      )}
      {listed && (
        <datalist id={list ?? undefined}>
          {Array.from(suggestions, (text) => (
            <option>{text}</option>
          ))}
        </datalist>
      )}
    </>
  );
}

function square(extent: [number, number], { value, enter }: Entry) {
  const at = value as [number, number];
  const axis = (label: string, index: 0 | 1) => (
    <select
      aria-label={label}
      value={String(at[index])}
      onChange={withText((text) => enter(at.with(index, Number(text))))}
    >
      {Array.from({ length: extent[index] }, (_, number) => (
        <option>{number}</option>
      ))}
    </select>
  );
  return (
    <div class="square">
      {axis("Column", 0)}
      {axis("Row", 1)}
      <small>or tap the map</small>
    </div>
  );
}
