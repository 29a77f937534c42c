// The GM's dialog for making a map, changing its shape, or doing without one.

/** @import { Command } from "scene" */
/** @import { Page } from "../parts/page.js" */
import { h } from "../dom.js";
import { together } from "../orders.js";
import { gridCommands, gridDraft, gridForm } from "./grid-form.js";
import { zoneCommands, zoneDraft, zoneForm } from "./zone-form.js";

/** @typedef {"grid" | "zones" | "none"} Kind */

/** @type {[Kind, string, string][]} */
const KINDS = [
  ["grid", "A grid", "Squares of 5 ft, with walls, fog and a picture."],
  ["zones", "Zones", "Named places, and the borders between them."],
  ["none", "No map", "Nobody has a place."],
];

/** @param {Page} opened */
export function setUpMap(opened) {
  const { board } = opened.live;
  const grid = gridDraft(board?.type === "grid" ? board : null);
  const zones = zoneDraft(board?.type === "zones" ? board : null);
  /** @type {Kind} */
  let kind = board?.type ?? "grid";
  let saving = false;

  /**
   * @param {Page} page
   * @returns {Command[]}
   */
  function commands({ live }) {
    if (kind === "grid") return gridCommands(grid, live.board);
    if (kind === "zones") return zoneCommands(zones);
    return live.board ? [{ type: "set_board", board: null }] : [];
  }

  /** @param {Page} page */
  async function save(page) {
    if (saving || grid.uploaded !== null) return;
    saving = true;
    const changes = commands(page);
    const accepted = changes.length === 0 || (await page.seat.act(together(changes), []));
    saving = false;
    if (accepted) page.modal.close();
  }

  /** @param {Page} page */
  function body(page) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      save(page);
    };
    const option = (/** @type {[Kind, string, string]} */ [value, name, meaning]) => {
      const onchange = () => {
        kind = value;
        page.redraw();
      };
      return h(
        "label.option",
        {},
        h("input", { type: "radio", name: "kind", checked: kind === value, onchange }),
        h("span", {}, h("strong", {}, name), h("small", {}, ` ${meaning}`)),
      );
    };
    const replaces = page.live.board && page.live.board.type !== kind;
    return h(
      "form.map-setup",
      { onsubmit },
      h("div.map-kinds", { role: "radiogroup", "aria-label": "Kind of map" }, KINDS.map(option)),
      kind === "grid" && gridForm(page, grid),
      kind === "zones" && zoneForm(page, zones),
      h(
        "div.map-saving",
        {},
        h("p", {}, replaces && "This replaces the present map. Undo brings it back."),
        h("button.primary", { "aria-disabled": grid.uploaded !== null }, "Save the map"),
      ),
    );
  }

  opened.modal.open({ title: "Set up the map", wide: true, body });
}
