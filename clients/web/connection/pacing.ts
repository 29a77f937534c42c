// Sizing the pages of a transfer, so that a command never waits long behind one.

const SMALLEST_PAGE_BYTES = 2048;
const LARGEST_PAGE_BYTES = 1024 * 1024;
/** How long a page should hold the link, beyond the time that any request takes. */
const PAGE_MS = 300;

export class Pacer {
  #mostBytes;
  #quickestMs = Infinity;
  pageBytes;

  constructor(mostBytes = LARGEST_PAGE_BYTES) {
    this.#mostBytes = Math.min(mostBytes, LARGEST_PAGE_BYTES);
    this.pageBytes = Math.min(2 * SMALLEST_PAGE_BYTES, mostBytes);
  }

  /** Waits for the exchange of a full page, and sizes the next by how long that took. */
  async timed<T>(exchange: Promise<T>) {
    const started = performance.now();
    const answer = await exchange;
    const tookMs = performance.now() - started;
    this.#quickestMs = Math.min(this.#quickestMs, tookMs);
    const growth = PAGE_MS / Math.max(tookMs - this.#quickestMs, PAGE_MS / 2);
    const wanted = Math.max(Math.floor(this.pageBytes * growth), SMALLEST_PAGE_BYTES);
    this.pageBytes = Math.min(wanted, this.#mostBytes);
    return answer;
  }
}
