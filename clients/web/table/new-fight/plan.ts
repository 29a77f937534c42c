// A fight that is being planned: where it comes from, what the server made of that, and sending it.

import type { DrawUp, TableView } from "frames";
import type { Open } from "scene";
import type { Asking } from "../../connection/connection";
import { FormState } from "../../schema-form/form-state";
import type { JsonObject } from "../../schema-form/shapes";
import { observable } from "../../ui/observable";
import { loadRulesets, rulesetById, rulesets } from "../rulesets";
import type { TableAdmin } from "../table-admin";
import { Bundle } from "./bundle";
import { changedOptions } from "./options";

export type Kind = DrawUp["source"]["type"];

export class Plan {
  @observable accessor kind: Kind;
  @observable accessor ruleset = "";
  @observable accessor sample = "";
  /** What the server made of the source. */
  @observable accessor preview: { opening: Open; warnings: string[]; options: FormState } | null =
    null;
  /** The source's own, until one is typed. */
  @observable accessor title: string | null = null;
  @observable accessor tableName = "Game night";
  @observable accessor grid = { wanted: true, width: "20", height: "12" };
  @observable accessor keepParty = true;
  @observable accessor fault = "";
  @observable accessor busy = false;
  readonly bundle;
  /** The options as the form first had them. */
  #usualOptions: JsonObject = {};
  /** Counts the choices made, so that the answer to an earlier one is dropped. */
  #choices = 0;

  /** @param table With none, the fight starts a table. */
  constructor(
    readonly admin: TableAdmin,
    readonly table: TableView | null,
    kind: Kind,
  ) {
    this.kind = kind;
    this.bundle = new Bundle(admin.server);
    const live = table?.encounters.find(({ id }) => id === table.live);
    loadRulesets(admin.server).then(() => {
      const usual = rulesets.value.find(({ is_default }) => is_default) ?? rulesets.value[0];
      const game = rulesetById(live?.ruleset ?? "") ?? usual;
      this.choose({ ruleset: game?.id ?? "" });
    });
  }

  get samples() {
    return rulesetById(this.ruleset)?.samples ?? [];
  }

  /** Sheets belong to their game, so only a table that has played this one has a party for it. */
  get hasParty() {
    const game = this.preview?.opening.ruleset;
    return !!this.table?.encounters.some(({ ruleset, draft }) => ruleset === game && !draft);
  }

  async choose(choice?: Partial<Pick<Plan, "kind" | "ruleset" | "sample">>) {
    Object.assign(this, choice);
    const { samples } = this;
    if (!samples.some(({ name }) => name === this.sample)) this.sample = samples[0]?.name ?? "";
    const number = ++this.#choices;
    const ready = this.kind === "files" ? this.bundle.files.length > 0 : this.ruleset !== "";
    this.fault = "";
    this.busy = ready;
    const drawn = ready ? await this.#drawUp({}) : null;
    if (number !== this.#choices) return;
    this.preview = null;
    this.busy = false;
    if (typeof drawn === "string") this.fault = drawn;
    else if (drawn) {
      const schema = rulesetById(drawn.opening.ruleset)?.options ?? {};
      this.preview = { ...drawn, options: new FormState(schema, drawn.opening.options) };
      this.#usualOptions = this.preview.options.value;
    }
  }

  take(files: File[]) {
    this.bundle.add(files);
    return this.choose({ kind: "files" });
  }

  /** @param live Whether it starts now, or is kept as a draft. */
  async send(live: boolean) {
    if (this.busy || !this.preview) return;
    const { options } = this.preview;
    this.fault = "";
    this.busy = true;
    const drawn = await this.#drawUp({ title: this.title?.trim(), options: options.value });
    if (typeof drawn === "string") return this.#fail(drawn);
    const response = await this.admin.server.request(this.#frame(drawn.opening, live));
    if (response.type === "refused") return this.#fail(response.message);
    const table = response.type === "tables" ? response.tables[0]?.id : undefined;
    await this.#keepOptions(table, drawn.opening.ruleset, options.value);
    this.admin.done(live);
  }

  withGrid(opening: Open): Open {
    if (this.kind !== "nothing" || !this.grid.wanted) return opening;
    const [width, height] = [Number(this.grid.width), Number(this.grid.height)];
    return { ...opening, board: { type: "grid", width, height } };
  }

  #frame(drawn: Open, live: boolean): Asking {
    const opening = this.withGrid(drawn);
    if (!this.table) return { type: "found", name: this.tableName.trim(), opening };
    const type = live ? "prepare" : "draft";
    const keep_party = this.keepParty && (this.hasParty || !live);
    const command = { type, opening, keep_party } as const;
    return { type: "manage", table: this.table.id, command };
  }

  async #keepOptions(table: string | undefined, ruleset: string, chosen: JsonObject) {
    const options = changedOptions(this.#usualOptions, chosen);
    if (!table || Object.keys(options).length === 0) return;
    const query = { type: "set_options", table, ruleset, options } as const;
    await this.admin.server.ask({ type: "consult", query }, "consulted");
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
    const response = await this.admin.server.request({ type: "arrange", errand });
    if (response.type === "refused") {
      if (response.reason !== "stale" || !again) return response.message;
      bundle.forgetSent();
      return this.#drawUp(changes, false);
    }
    return (response as { answer: { opening: Open; warnings: string[] } }).answer;
  }

  #fail(fault: string) {
    this.fault = fault;
    this.busy = false;
  }
}
