// Choosing among the entries that a game knows, such as its spells.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { lengthLimit } from "../ui/length-limit";
import { FieldState } from "./field-state";
import { nameOf, summaryOf } from "./labels";
import type { Shape } from "./shapes";

interface Props {
  label: string;
  entries: unknown[];
  /** Of one entry. */
  shape: Shape;
  /** Is given nothing for a new one. */
  onPick: (entry?: unknown) => void;
}

export function Picker({ label, entries, shape, onPick }: Props) {
  const [text, setText] = useState("");
  const picker = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => picker.current?.querySelector("input")?.focus(), []);
  const search = text.trim().toLowerCase();
  const found = entries.filter((entry) => nameOf(entry).toLowerCase().includes(search));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (search) onPick(found[0]);
  };
  return (
    <div class="picker" ref={picker}>
      <input
        type="search"
        placeholder="Search"
        autocomplete="off"
        ref={lengthLimit(120)}
        aria-label={`Search ${label}`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="button" onClick={() => onPick()}>
        Write a new one
      </button>
      {found.length === 0 ? (
        <small>None is known by that name.</small>
      ) : (
        <ul>
          {found.map((entry) => (
            <Entry key={entries.indexOf(entry)} entry={entry} shape={shape} onPick={onPick} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Entry({ entry, shape, onPick }: Pick<Props, "shape" | "onPick"> & { entry: unknown }) {
  const summary = useMemo(() => summaryOf(new FieldState(shape, entry)), [entry]);
  return (
    <li>
      <button type="button" onClick={() => onPick(entry)}>
        <strong>{nameOf(entry)}</strong>
        <small>{summary}</small>
      </button>
    </li>
  );
}
