// The GM's dialog for making a map, changing its shape, or doing without one.

import type { Command } from "scene";
import type { Page } from "../../app/session";
import { legacy } from "../../app/session";
import { together } from "../../offers/group-orders";
import { gridCommands, gridDraft, gridForm } from "./grid-form";
import { zoneCommands, zoneDraft, zoneForm } from "./zone-form";

type Kind = "grid" | "zones" | "none";

const KINDS: [Kind, string, string][] = [
  ["grid", "A grid", "Squares of 5 ft, with walls, fog and a picture."],
  ["zones", "Zones", "Named places, and the borders between them."],
  ["none", "No map", "Nobody has a place."],
];

export function setUpMap(opened: Page) {
  const { board } = opened.live;
  const grid = gridDraft(board?.type === "grid" ? board : null);
  const zones = zoneDraft(board?.type === "zones" ? board : null);
  let kind: Kind = board?.type ?? "grid";
  let saving = false;

  function commands({ live }: Page): Command[] {
    if (kind === "grid") return gridCommands(grid, live.board);
    if (kind === "zones") return zoneCommands(zones);
    return live.board ? [{ type: "set_board", board: null }] : [];
  }

  async function save(page: Page) {
    if (saving || grid.uploaded !== null) return;
    saving = true;
    const changes = commands(page);
    const accepted = changes.length === 0 || (await page.seat.act(together(changes), []));
    saving = false;
    if (accepted) page.dialogs.close();
  }

  function body(page: Page) {
    const onSubmit = (event: Event) => {
      event.preventDefault();
      save(page);
    };
    const option = ([value, name, meaning]: [Kind, string, string]) => {
      const onChange = () => {
        kind = value;
        page.redraw();
      };
      return (
        <label class="option">
          <input type="radio" name="kind" checked={kind === value} onChange={onChange} />
          <span>
            <strong>{name}</strong>
            <small>{` ${meaning}`}</small>
          </span>
        </label>
      );
    };
    const replaces = page.live.board && page.live.board.type !== kind;
    return (
      <form class="map-setup" onSubmit={onSubmit}>
        <div class="map-kinds" role="radiogroup" aria-label="Kind of map">
          {KINDS.map(option)}
        </div>
        {kind === "grid" && gridForm(page, grid)}
        {kind === "zones" && zoneForm(page, zones)}
        <div class="map-saving">
          <p>{replaces && "This replaces the present map. Undo brings it back."}</p>
          <button class="primary" aria-disabled={grid.uploaded !== null}>
            Save the map
          </button>
        </div>
      </form>
    );
  }

  opened.dialogs.open({ title: "Set up the map", wide: true, body: legacy(body) });
}
