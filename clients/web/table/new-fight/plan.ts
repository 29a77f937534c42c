// A fight that is being planned: where it comes from, what the server made of that, and sending it.

import type { DrawUp, RulesetView, TableView } from "frames";
import type { Open } from "scene";
import type { Asking } from "../../connection/connection";
import { FormState } from "../../schema-form/form-state";
import { optionsOf } from "../logs";
import type { TableAdmin } from "../table-admin";
import { rulesets } from "../table-admin";
import { Bundle } from "./bundle";

export type Kind = DrawUp["source"]["type"];

export class Plan {
  games: RulesetView[] = [];
  ruleset = "";
  sample = "";
  drawn: { opening: Open; warnings: string[]; options: FormState } | null = null;
  /** The source's own, until one is typed. */
  title: string | null = null;
  tableName = "Game night";
  grid = { wanted: true, width: "20", height: "12" };
  keepParty = true;
  fault = "";
  busy = false;
  #houseRules: Promise<DrawUp["options"]> | undefined;
  #asked = 0;
  #steward;
  table;
  kind;
  bundle;
  live;

  /** @param table With none, the fight starts a table. */
  constructor(admin: TableAdmin, table: TableView | null, kind: Kind) {
    this.#steward = admin;
    this.table = table;
    this.kind = kind;
    this.bundle = new Bundle(admin);
    this.live = table?.encounters.find(({ id }) => id === table.live);
    rulesets(admin).then((games) => {
      this.games = games;
      const game = games.find(({ id }) => id === this.live?.ruleset) ?? games[0];
      this.choose({ ruleset: game?.id ?? "", sample: game?.samples[0]?.name ?? "" });
    });
  }

  /** Sheets belong to their game, so only a table that has played this one has a party for it. */
  get hasParty() {
    const game = this.drawn?.opening.ruleset;
    return !!this.table?.encounters.some(({ ruleset, draft }) => ruleset === game && !draft);
  }

  /** The fight whose options this one starts with. A sample or a file has its own. */
  get model() {
    return this.kind === "nothing" && this.live?.ruleset === this.ruleset ? this.live : null;
  }

  async choose(choice?: Partial<Pick<Plan, "kind" | "ruleset" | "sample">>) {
    Object.assign(this, choice);
    const { samples = [] } = this.games.find(({ id }) => id === this.ruleset) ?? {};
    if (!samples.some(({ name }) => name === this.sample)) this.sample = samples[0]?.name ?? "";
    const asked = ++this.#asked;
    const ready = this.kind === "files" ? this.bundle.files.length > 0 : this.ruleset !== "";
    Object.assign(this, { fault: "", busy: ready });
    this.#steward.redraw();
    const drawn = ready ? await this.#drawUp({ options: await this.#inherited() }) : null;
    if (asked !== this.#asked) return;
    Object.assign(this, { drawn: null, busy: false });
    if (typeof drawn === "string") this.fault = drawn;
    else if (drawn) {
      const schema = this.games.find(({ id }) => id === drawn.opening.ruleset)?.options ?? {};
      const options = new FormState(schema, drawn.opening.options);
      this.drawn = { ...drawn, options };
    }
    this.#steward.redraw();
  }

  take(files: File[]) {
    this.bundle.add(files);
    return this.choose({ kind: "files" });
  }

  /** @param live Whether it starts now, or is kept as a draft. */
  async send(live: boolean) {
    if (this.busy || !this.drawn) return;
    const { options } = this.drawn;
    if (!options.check()) return;
    Object.assign(this, { fault: "", busy: true });
    this.#steward.redraw();
    const drawn = await this.#drawUp({ title: this.title?.trim(), options: options.value });
    if (typeof drawn === "string") return this.#fail(drawn);
    const response = await this.#steward.server.request(this.#frame(drawn.opening, live));
    if (response.type === "refused") return this.#fail(response.message);
    this.#steward.done(live);
  }

  mapped(opening: Open): Open {
    if (this.kind !== "nothing" || !this.grid.wanted) return opening;
    const [width, height] = [Number(this.grid.width), Number(this.grid.height)];
    return { ...opening, board: { type: "grid", width, height } };
  }

  #frame(drawn: Open, live: boolean): Asking {
    const opening = this.mapped(drawn);
    if (!this.table) return { type: "found", name: this.tableName.trim(), opening };
    const type = live ? "prepare" : "draft";
    const keep_party = this.keepParty && (this.hasParty || !live);
    const command = { type, opening, keep_party } as const;
    return { type: "manage", table: this.table.id, command };
  }

  #inherited() {
    if (!this.model) return null;
    this.#houseRules ??= optionsOf(this.#steward.server, this.model);
    return this.#houseRules;
  }

  /** @returns Or why not. */
  async #drawUp(
    changes: Pick<DrawUp, "title" | "options">,
    again = true,
  ): Promise<{ opening: Open; warnings: string[] } | string> {
    const { ruleset, sample, bundle } = this;
    const unsent = this.kind === "files" && (await bundle.send());
    if (unsent) return unsent;
    const files = bundle.files.map(({ name }) => name);
    const source = (
      {
        sample: { type: "sample", ruleset, sample },
        files: { type: "files", files },
        nothing: { type: "nothing", ruleset },
      } as const
    )[this.kind];
    const table = this.table?.id;
    const errand = { type: "draw_up", source, table, ...changes } as const;
    const response = await this.#steward.server.request({ type: "arrange", errand });
    if (response.type === "refused") {
      if (response.reason !== "stale" || !again) return response.message;
      bundle.forgetSent();
      return this.#drawUp(changes, false);
    }
    return (response as { answer: { opening: Open; warnings: string[] } }).answer;
  }

  #fail(fault: string) {
    Object.assign(this, { fault, busy: false });
    this.#steward.redraw();
  }
}
