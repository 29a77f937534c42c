// The file in hand, what the server found in it, and what the GM has chosen to take from it.

import type { CreaturesFound, Finding, MapFound, Query, Scale } from "frames";
import type { Page } from "../../app/session";
import { uploadFile } from "../../connection/uploads";
import { addCombatants } from "../add-combatants";
import { consult } from "../requests";
import { keptNews, type OnClash } from "./name-clashes";

/** A file of this many is a party or a band, and all are ticked. More is a bestiary. */
const A_BAND = 20;
const USUAL_COLUMNS = 20;

export class ImportState {
  file: File | null = null;
  found: CreaturesFound | MapFound | null = null;
  /** The rows that are to join the fight. */
  summoned: Map<number, "party" | "foes"> = new Map();
  /** The seat that plays a row, where the GM has picked one. */
  picked: Map<number, string> = new Map();
  scale: Scale = {};
  onClash: OnClash = "keep_both";
  sought = "";
  fault = "";
  news = "";
  progress = 0;
  busy = false;
  #waiting: File[] = [];
  #sending = new AbortController();

  get isPicture() {
    return this.file?.type.startsWith("image/") ?? false;
  }

  /** Several files are gone through one at a time. */
  take(page: Page, files: File[]) {
    this.#waiting = [...files];
    return this.next(page);
  }

  /** Gives the link back, if a file is still on its way. */
  stopSending() {
    this.#sending.abort();
    this.#sending = new AbortController();
  }

  async next(page: Page, news = "") {
    this.stopSending();
    const file = this.#waiting.shift() ?? null;
    Object.assign(this, { file, news, found: null, fault: "", sought: "", scale: {}, progress: 0 });
    this.picked.clear();
    this.onClash = "keep_both";
    page.redraw(() => document.querySelector("dialog")?.focus());
    if (!file || !(await this.#send(page, file))) return page.redraw();
    await this.look(page);
    // A picture's name may give its grid. If not, there is a guess to correct by eye.
    if (this.isPicture && !this.found) await this.look(page, { columns: USUAL_COLUMNS });
  }

  async look(page: Page, scale: Scale = {}) {
    this.scale = scale;
    const query = { type: "preview_file", file: this.#name, scale } as const;
    const found = await this.#ask(page, query);
    if (this.scale !== scale) return;
    if (found?.type === "map_found") this.found = found;
    if (found?.type === "creatures_found") {
      const band = found.creatures.length <= A_BAND ? found.creatures : [];
      Object.assign(this, { found, summoned: new Map(band.map(({ side }, row) => [row, side])) });
    }
    page.redraw();
  }

  /** Stat blocks go on the shelf, and those that are ticked join the fight. */
  accept(page: Page, { creatures }: CreaturesFound) {
    return this.#once(page, async () => {
      const file = this.#name;
      const summoned = [...this.summoned].sort(([a], [b]) => a - b);
      const news = [];
      const keeps = Boolean(creatures[0]?.glance);
      const shelving = { type: "shelve_file", file, on_clash: this.onClash } as const;
      // Tried first and done last, so that if either half is refused, neither is done.
      const isBoth = keeps && summoned.length > 0;
      if (isBoth && !(await this.#ask(page, { ...shelving, dry_run: true }))) return null;
      if (summoned.length > 0) {
        const rows = summoned.map(([row, side]) => ({ row, side }));
        const mustered = await this.#ask(page, { type: "muster_file", file, summoned: rows });
        if (mustered?.type !== "mustered") return null;
        const seats = rows.flatMap(({ row, side }) =>
          Array(creatures[row]?.count).fill(side === "party" && this.picked.get(row)),
        );
        const recruits = mustered.recruits.map((one, n) =>
          seats[n] ? { ...one, player: seats[n] } : one,
        );
        if (!(await addCombatants(page, recruits))) return null;
        news.push(`Added ${recruits.length} to the fight.`);
        this.summoned.clear();
      }
      if (keeps) {
        const shelved = await this.#ask(page, shelving);
        if (shelved?.type !== "shelved") return null;
        news.unshift(keptNews(shelved));
      }
      return news.join(" ");
    });
  }

  lay(page: Page, { grid }: MapFound) {
    return this.#once(page, async () => {
      if (this.fault || !(await page.seat.act({ type: "set_board", board: grid }, []))) return null;
      if (this.#waiting.length === 0) page.dialogs.close();
      return "The map is in place.";
    });
  }

  get #name() {
    return this.file?.name ?? "";
  }

  /** @param work It gives its news, or null if it was refused. */
  async #once(page: Page, work: () => Promise<string | null>) {
    if (this.busy) return;
    this.busy = true;
    page.redraw();
    const news = await work();
    this.busy = false;
    if (news === null) page.redraw();
    else await this.next(page, news);
  }

  async #send(page: Page, file: File) {
    const { signal } = this.#sending;
    const progressed = (share: number) => {
      if (signal.aborted) return;
      this.progress = share;
      page.redraw();
    };
    const fault = await uploadFile(page.seat, file, progressed, signal);
    if (signal.aborted) return false;
    Object.assign(this, { fault: fault ?? "", progress: 1 });
    return !fault;
  }

  /** The server forgets a file with its socket, so after a break it is sent again. */
  async #ask(page: Page, query: Query): Promise<Finding | null> {
    const { file } = this;
    let answer = await consult(page, query);
    const isLost = answer.type === "refused" && answer.reason === "stale";
    if (isLost && file && (await this.#send(page, file))) {
      answer = await consult(page, query);
    }
    this.fault = answer.type === "refused" ? answer.message : "";
    return answer.type === "refused" ? null : answer;
  }
}
