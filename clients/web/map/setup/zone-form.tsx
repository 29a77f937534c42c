// Naming zones, and saying which border which.

import type { Zones } from "frames";
import type { Command } from "scene";
import type { Page } from "../../app/session";
import { servedPicture } from "../../connection/pictures";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { everyRender } from "../../ui/rendering";
import { beside } from "../draw/zones";
import { stillMap } from "../layout";

/**
 * A zone keeps its `key` and its borders through a change of name. `was` is its name on the board.
 */
type Row = { key: number; name: string; was: string | null; borders: Set<Row> };

type ZoneDraft = { rows: Row[]; made: number };

export function zoneDraft(board: Zones | null): ZoneDraft {
  const draft: ZoneDraft = { rows: [], made: 0 };
  if (!board) {
    for (const name of ["Near", "Middle", "Far"]) add(draft, name, draft.rows.slice(-1));
    return draft;
  }
  for (const { name } of board.zones) {
    const names = beside(name, board.zones);
    const neighbours = draft.rows.filter((row) => names.includes(row.name));
    add(draft, name, neighbours).was = name;
  }
  return draft;
}

export function zoneCommands(draft: ZoneDraft): Command[] {
  const renamed = draft.rows.filter((row) => row.was !== null && row.was !== row.name.trim());
  const names = Object.fromEntries(renamed.map(({ was, name }) => [was, name.trim()]));
  return [{ type: "set_board", board: boardOf(draft), renamed: names }];
}

export function zoneForm({ live, redraw }: Page, draft: ZoneDraft) {
  const { rows } = draft;

  function zone(row: Row) {
    const onInput = withText((text) => {
      row.name = text;
      redraw();
    });
    const ref = (input: HTMLInputElement) => {
      const twin = rows.some((other) => other !== row && other.name.trim() === row.name.trim());
      const fault = row.name.trim() ? twin && "Another zone has this name." : "Name this zone.";
      input.setCustomValidity(fault || "");
      lengthLimit(120)(input);
    };
    const remove = () => {
      draft.rows = rows.filter((other) => other !== row);
      for (const other of rows) other.borders.delete(row);
      redraw(focusLastName);
    };
    const label = `Name of zone ${rows.indexOf(row) + 1}`;
    return (
      <li key={row.key}>
        <input
          type="text"
          value={row.name}
          aria-label={label}
          onInput={onInput}
          ref={everyRender(ref)}
        />
        {rows.length > 1 && (
          <>
            <button class="bare" type="button" aria-label={`Remove ${row.name}`} onClick={remove}>
              <Icon name="close" />
            </button>
            <div class="chips" role="group" aria-label={`${row.name} borders`}>
              <small>Borders</small>
              {rows.map((other) => other !== row && border(row, other))}
            </div>
          </>
        )}
      </li>
    );
  }

  function border(row: Row, other: Row) {
    const checked = row.borders.has(other);
    const onChange = () => {
      row.borders[checked ? "delete" : "add"](other);
      other.borders[checked ? "delete" : "add"](row);
      redraw();
    };
    const box = <input type="checkbox" checked={checked} onChange={onChange} />;
    return (
      <label key={other.key} class="option">
        {box}
        {other.name}
      </label>
    );
  }

  const onClick = () => {
    add(draft, `Zone ${draft.made + 1}`, rows.slice(-1));
    redraw(focusLastName);
  };
  const view = { ...live, board: boardOf(draft), roster: [] };
  return (
    <div class="zone-form">
      <div>
        <ul>{rows.map(zone)}</ul>
        <button class="chip" type="button" onClick={onClick}>
          <Icon name="plus" />
          Add a zone
        </button>
      </div>
      <div class="map-preview">
        <figure>{stillMap(view, servedPicture)}</figure>
      </div>
    </div>
  );
}

function add(draft: ZoneDraft, name: string, neighbours: Row[]) {
  const row: Row = { key: draft.made++, name, was: null, borders: new Set(neighbours) };
  for (const other of neighbours) other.borders.add(row);
  draft.rows.push(row);
  return row;
}

function boardOf({ rows }: ZoneDraft): Zones {
  const zones = rows.map(({ name, borders }) => ({
    name: name.trim(),
    neighbours: Array.from(borders, (other) => other.name.trim()),
  }));
  return { type: "zones", zones };
}

function focusLastName() {
  const input = document.querySelector(".zone-form li:last-child > input");
  if (input instanceof HTMLInputElement) input.select();
}
