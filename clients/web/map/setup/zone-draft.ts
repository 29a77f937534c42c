// Zones and their borders, before they are saved.

import type { Zones } from "frames";
import type { Command } from "scene";
import { observable } from "../../ui/observable";
import { neighboursOf } from "../zone-layout";

/** Borders go by `key`, so they last through a change of name. `was` is its name on the board. */
export type ZoneRow = { key: number; name: string; was?: string; borders: number[] };

export class ZoneDraft {
  @observable accessor rows: ZoneRow[] = [];
  #nextKey = 0;

  constructor(board: Zones | null) {
    if (!board) for (const name of ["Near", "Middle", "Far"]) this.add(name);
    const zones = board?.zones ?? [];
    for (const { name } of zones) {
      const names = neighboursOf(name, zones);
      const neighbours = this.rows.filter((row) => names.includes(row.name));
      this.#change(this.add(name, neighbours), { was: name });
    }
  }

  get board(): Zones {
    const names = new Map(this.rows.map(({ key, name }) => [key, name.trim()]));
    const zones = this.rows.map(({ name, borders }) => ({
      name: name.trim(),
      neighbours: borders.flatMap((key) => names.get(key) ?? []),
    }));
    return { type: "zones", zones };
  }

  commands(): Command[] {
    const changed = this.rows.filter(({ was, name }) => was !== undefined && was !== name.trim());
    const renamed = Object.fromEntries(changed.map(({ was, name }) => [was, name.trim()]));
    return [{ type: "set_board", board: this.board, renamed }];
  }

  add(name = `Zone ${this.#nextKey + 1}`, neighbours = this.rows.slice(-1)) {
    const key = this.#nextKey++;
    this.rows = [...this.rows, { key, name, borders: [] }];
    for (const other of neighbours) this.toggleBorder(key, other.key);
    return key;
  }

  remove(key: number) {
    this.rows = this.rows.filter((row) => row.key !== key);
  }

  rename(key: number, name: string) {
    this.#change(key, { name });
  }

  toggleBorder(one: number, other: number) {
    for (const { key, borders } of this.rows.filter(({ key }) => key === one || key === other)) {
      const across = key === one ? other : one;
      const rest = borders.filter((border) => border !== across);
      this.#change(key, { borders: borders.includes(across) ? rest : [...rest, across] });
    }
  }

  #change(key: number, change: Partial<ZoneRow>) {
    this.rows = this.rows.map((row) => (row.key === key ? { ...row, ...change } : row));
  }
}
