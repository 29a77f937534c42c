// Naming zones, and saying which border which.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "../../app/session";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { afterRender } from "../../ui/rendering";
import { StaticMap } from "../static-map";
import type { ZoneDraft, ZoneRow } from "./zone-draft";

export function ZoneForm({ draft }: { draft: ZoneDraft }) {
  const { live } = useSession();
  const add = () => {
    draft.add();
    afterRender(selectLastName);
  };
  return (
    <div class="zone-form">
      <div>
        <ul>
          {draft.rows.map((row) => (
            <ZoneFields key={row.key} draft={draft} row={row} />
          ))}
        </ul>
        <button class="chip" type="button" onClick={add}>
          <Icon name="plus" />
          Add a zone
        </button>
      </div>
      <div class="map-preview">
        <figure>
          <StaticMap view={{ ...live, board: draft.board, roster: [] }} />
        </figure>
      </div>
    </div>
  );
}

function ZoneFields({ draft, row }: { draft: ZoneDraft; row: ZoneRow }) {
  const others = draft.rows.filter((other) => other !== row);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const taken = others.some(({ name }) => name.trim() === row.name.trim());
    const fault = row.name.trim() ? taken && "Another zone has this name." : "Name this zone.";
    input.current?.setCustomValidity(fault || "");
    lengthLimit(120)(input.current);
  });
  const remove = () => {
    draft.remove(row.key);
    afterRender(selectLastName);
  };
  return (
    <li>
      <input
        ref={input}
        type="text"
        value={row.name}
        aria-label={`Name of zone ${draft.rows.indexOf(row) + 1}`}
        onInput={({ currentTarget }) => draft.rename(row.key, currentTarget.value)}
      />
      {others.length > 0 && (
        <>
          <button class="bare" type="button" aria-label={`Remove ${row.name}`} onClick={remove}>
            <Icon name="close" />
          </button>
          <div class="chips" role="group" aria-label={`${row.name} borders`}>
            <small>Borders</small>
            {others.map(({ key, name }) => (
              <label key={key} class="option">
                <input
                  type="checkbox"
                  checked={row.borders.includes(key)}
                  onChange={() => draft.toggleBorder(row.key, key)}
                />
                {name}
              </label>
            ))}
          </div>
        </>
      )}
    </li>
  );
}

function selectLastName() {
  document.querySelector<HTMLInputElement>(".zone-form li:last-child > input")?.select();
}
