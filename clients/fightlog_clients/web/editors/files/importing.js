// The file in hand, what the server found in it, and what the GM has chosen to take from it.

/** @import { CreaturesFound, Finding, MapFound, Query, Scale } from "frames" */
/** @import { Page } from "../../parts/page.js" */
import { uploadFile } from "../../uploading.js";
import { consult } from "../consulting.js";
import { enlist } from "../enlisting.js";
import { keptNews } from "./namesakes.js";

/** A file of this many is a party or a band, and all are ticked. More is a bestiary. */
const A_BAND = 20;
const USUAL_COLUMNS = 20;

export class Importing {
  /** @type {File | null} */
  file = null;
  /** @type {CreaturesFound | MapFound | null} */
  found = null;
  /** @type {Map<number, "party" | "foes">} The rows that are to join the fight. */
  summoned = new Map();
  /** @type {Map<number, string>} The seat that plays a row, where the GM has picked one. */
  picked = new Map();
  /** @type {Scale} */
  scale = {};
  /** @type {import("./namesakes.js").OnClash} */
  onClash = "keep_both";
  sought = "";
  fault = "";
  news = "";
  progress = 0;
  busy = false;
  /** @type {File[]} */
  #waiting = [];
  #sending = new AbortController();

  get isPicture() {
    return this.file?.type.startsWith("image/") ?? false;
  }

  /**
   * Several files are gone through one at a time.
   * @param {Page} page
   * @param {File[]} files
   */
  take(page, files) {
    this.#waiting = [...files];
    return this.next(page);
  }

  /** Gives the link back, if a file is still on its way. */
  stopSending() {
    this.#sending.abort();
    this.#sending = new AbortController();
  }

  /** @param {Page} page */
  async next(page, news = "") {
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

  /**
   * @param {Page} page
   * @param {Scale} [scale]
   */
  async look(page, scale = {}) {
    this.scale = scale;
    const query = /** @type {const} */ ({ type: "preview_file", file: this.#name, scale });
    const found = await this.#ask(page, query);
    if (this.scale !== scale) return;
    if (found?.type === "map_found") this.found = found;
    if (found?.type === "creatures_found") {
      const band = found.creatures.length <= A_BAND ? found.creatures : [];
      Object.assign(this, { found, summoned: new Map(band.map(({ side }, row) => [row, side])) });
    }
    page.redraw();
  }

  /**
   * Stat blocks go on the shelf, and those that are ticked join the fight.
   * @param {Page} page
   * @param {CreaturesFound} found
   */
  accept(page, { creatures }) {
    return this.#once(page, async () => {
      const file = this.#name;
      const summoned = [...this.summoned].sort(([a], [b]) => a - b);
      const news = [];
      const keeps = Boolean(creatures[0]?.glance);
      const shelving = /** @type {const} */ ({ type: "shelve_file", file, on_clash: this.onClash });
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
        if (!(await enlist(page, recruits))) return null;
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

  /**
   * @param {Page} page
   * @param {MapFound} found
   */
  lay(page, { grid }) {
    return this.#once(page, async () => {
      if (this.fault || !(await page.seat.act({ type: "set_board", board: grid }, []))) return null;
      if (this.#waiting.length === 0) page.modal.close();
      return "The map is in place.";
    });
  }

  get #name() {
    return this.file?.name ?? "";
  }

  /**
   * @param {Page} page
   * @param {() => Promise<string | null>} work It gives its news, or null if it was refused.
   */
  async #once(page, work) {
    if (this.busy) return;
    this.busy = true;
    page.redraw();
    const news = await work();
    this.busy = false;
    if (news === null) page.redraw();
    else await this.next(page, news);
  }

  /**
   * @param {Page} page
   * @param {File} file
   */
  async #send(page, file) {
    const { signal } = this.#sending;
    const progressed = (/** @type {number} */ share) => {
      if (signal.aborted) return;
      this.progress = share;
      page.redraw();
    };
    const fault = await uploadFile(page.seat, file, progressed, signal);
    if (signal.aborted) return false;
    Object.assign(this, { fault: fault ?? "", progress: 1 });
    return !fault;
  }

  /**
   * The server forgets a file with its socket, so after a break it is sent again.
   * @param {Page} page
   * @param {Query} query
   * @returns {Promise<Finding | null>}
   */
  async #ask(page, query) {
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
