// A control for each kind of field.

import { clsx } from "clsx";
import type { Choice, ChoicesField, NumberField, Offer } from "frames";
import type { ComponentProps } from "preact";
import { players } from "../app/presence";
import { useSession } from "../app/session";
import { Icon } from "../ui/icons";
import { lengthLimit } from "../ui/length-limit";
import { type Filled, slot, toggled, type Value } from "./forms";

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

export function OfferField({ offer, field, value }: { offer: Offer } & Filled) {
  const { ui } = useSession();
  const entry: Entry = {
    label: field.kind === "faces" ? `Your own dice: ${field.label}` : field.label,
    name: `${offer.key}/${slot(field)}`,
    value,
    typed: String(ui.draft(offer).get(slot(field)) ?? value),
    enter: (entered) => ui.enter(offer, field, entered),
  };
  return (
    <fieldset class={clsx("field", field.kind)} onFocusIn={() => (ui.lastTouched = slot(field))}>
      <legend>{entry.label}</legend>
      <Control field={field} entry={entry} />
    </fieldset>
  );
}

function Control({ field, entry }: { field: Filled["field"]; entry: Entry }) {
  const session = useSession();
  const { roster, cards, board } = session.live;
  switch (field.kind) {
    case "choice":
      return <OneOf options={field.choices} entry={entry} />;
    case "choices":
      return <SomeOf field={field} entry={entry} />;
    case "combatant": {
      const among = (field.among ?? roster).flatMap((id) => cards[id] ?? []);
      const options = among.map(({ id, name }) => ({ value: id, label: name }));
      return <OneOf options={options} entry={entry} />;
    }
    case "number":
      return <Stepper field={field} entry={entry} />;
    case "text": {
      if (field.multiline) return <Lines example={field.default} entry={entry} />;
      // A fight knows only the seats that have a character in it, and the table knows them all.
      const seats = field.name === "player" && players(session).map(({ name }) => name);
      return <Words suggestions={seats || field.suggestions} entry={entry} />;
    }
    case "faces":
      return <Faces entry={entry} />;
    case "place": {
      if (board?.type === "grid") return <Square {...board} entry={entry} />;
      const options = board?.zones.map(({ name }) => ({ value: name, label: name }));
      return <OneOf options={options ?? []} entry={entry} />;
    }
  }
}

function OneOf({ options, entry }: { options: Option[]; entry: Entry }) {
  if (options.length <= MOST_CHIPS) return <Chips type="radio" options={options} {...entry} />;
  return (
    <select
      aria-label={entry.label}
      value={JSON.stringify(entry.value)}
      onChange={({ currentTarget }) => entry.enter(JSON.parse(currentTarget.value))}
    >
      {options.map(({ value, label }) => (
        <option key={JSON.stringify(value)} value={JSON.stringify(value)}>
          {label}
        </option>
      ))}
    </select>
  );
}

function SomeOf({ field, entry }: { field: ChoicesField; entry: Entry }) {
  const { value, enter } = entry;
  const all = field.choices.map((choice) => String(choice.value));
  const toggle = (one: Value) => enter(toggled({ field, value }, one));
  return (
    <>
      {all.length > MOST_CHIPS && (
        <div class="all-or-none">
          <small>{`${(value as string[]).length} of ${all.length}`}</small>
          {(field.most ?? all.length) >= all.length && (
            <Chip label="All" onClick={() => enter(all)} />
          )}
          <Chip label="None" onClick={() => enter([])} />
        </div>
      )}
      <Chips type="checkbox" options={field.choices} {...entry} enter={toggle} />
    </>
  );
}

function Chips(props: { type: "radio" | "checkbox"; options: Option[] } & Entry) {
  const { type, options, name, enter } = props;
  const chosen: unknown[] = Array.isArray(props.value) ? props.value : [props.value];
  return (
    <div class="chips">
      {options.map(({ value, label }) => (
        <label key={JSON.stringify(value)} class="option">
          <input
            type={type}
            name={name}
            checked={chosen.includes(value)}
            onChange={() => enter(value)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

function Chip({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button class="chip" type="button" onClick={onClick}>
      {label}
    </button>
  );
}

/** What it already holds is selected as it gains the focus, so typing replaces that. */
function Box({ entry, ...props }: { entry: Entry } & ComponentProps<"input">) {
  return (
    <input
      {...props}
      aria-label={entry.label}
      value={entry.typed}
      onInput={({ currentTarget }) => entry.enter(currentTarget.value)}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
}

/** A phone shows its keypad for numbered dice, and Fudge dice get a key for each face. */
function Faces({ entry }: { entry: Entry }) {
  const signs = entry.label.includes("dF") ? ["+", "0", "-"] : [];
  return (
    <div class="dice-entry">
      <Box
        entry={entry}
        pattern="[\d\s,.+\-]*"
        inputmode={/d\d/.test(entry.label) ? "decimal" : undefined}
        placeholder="Empty lets the server roll"
      />
      {signs.map((sign) => (
        <button type="button" onClick={() => entry.enter(entry.typed + sign)}>
          {sign}
        </button>
      ))}
    </div>
  );
}

function Stepper({ field: { minimum, maximum }, entry }: { field: NumberField; entry: Entry }) {
  const [minus, plus] = (["minus", "plus"] as const).map((sign) => {
    const next = Number(entry.value) + (sign === "plus" ? 1 : -1);
    const step = () => entry.enter(Math.max(minimum, Math.min(maximum, next)));
    return (
      <button type="button" tabIndex={-1} aria-label={`${entry.label}: ${sign} one`} onClick={step}>
        <Icon name={sign} />
      </button>
    );
  });
  return (
    <div class="stepper">
      {minus}
      <Box entry={entry} type="number" required min={minimum} max={maximum} />
      {plus}
    </div>
  );
}

function Words({ suggestions, entry }: { suggestions: string[]; entry: Entry }) {
  const list = suggestions.length > MOST_CHIPS ? encodeURIComponent(entry.name) : undefined;
  return (
    <>
      <Box entry={entry} type="text" ref={lengthLimit(2000)} list={list} />
      {suggestions.length > 0 && (
        <div class="chips">
          {suggestions.slice(0, MOST_CHIPS).map((text) => (
            <Chip label={text} onClick={() => entry.enter(text)} />
          ))}
        </div>
      )}
      {list && (
        <datalist id={list}>
          {suggestions.map((text) => (
            <option>{text}</option>
          ))}
        </datalist>
      )}
    </>
  );
}

/** What is pasted takes the place of the `example`. */
function Lines({ example, entry }: { example: string; entry: Entry }) {
  return (
    <textarea
      aria-label={entry.label}
      rows={6}
      class="lines"
      required
      spellcheck={false}
      autocapitalize="off"
      onFocus={({ currentTarget }) => currentTarget.value === example && currentTarget.select()}
      value={entry.typed}
      onInput={({ currentTarget }) => entry.enter(currentTarget.value)}
    />
  );
}

function Square({ width, height, entry }: { width: number; height: number; entry: Entry }) {
  const at = entry.value as [number, number];
  return (
    <div class="square">
      {[width, height].map((length, axis) => (
        <select
          aria-label={axis ? "Row" : "Column"}
          value={String(at[axis])}
          onChange={({ currentTarget }) => entry.enter(at.with(axis, Number(currentTarget.value)))}
        >
          {Array.from({ length }, (_, number) => (
            <option>{number}</option>
          ))}
        </select>
      ))}
      <small>or tap the map</small>
    </div>
  );
}
