// What the server has told this seat, and what the seat can ask of it.

/** @import { Actor, Cursor, Line, Lost, Manage, ServerFrame, Sizes, TableView, Vantage, View } from "frames" */
/** @import { Asking, Request, Response } from "./connection.js" */
import { Connection } from "./connection.js";
import { randomHex } from "./link.js";
import { patched } from "./patch.js";

const MOST_LINES = 500;

export class Seat {
  /** @type {Actor | null} */
  you = null;
  /** @type {TableView | null} */
  table = null;
  /** @type {Cursor | null} */
  cursor = null;
  /** @type {View | null} */
  view = null;
  /** @type {Line[]} */
  lines = [];
  /** Why the last request was refused, until another is made. */
  refusal = "";
  /** Whether the GM's nudge is still unanswered. */
  nudged = false;
  /**
   * Word that the server has lost commits, until it is dismissed.
   * @type {Lost | null}
   */
  lost = null;
  /** Why the server last turned the socket away, until it lets one in. */
  barred = "";
  /** @type {{ seats: string[], spectators: number }} */
  present = { seats: [], spectators: 0 };
  /** @type {Sizes | null} */
  sizes = null;
  /** Whether the view in hand is from another vantage, so that no patch can follow it. */
  #turning = false;
  #salted = "";
  /** @type {((frame: ServerFrame) => void)[]} */
  #listeners = [];

  /**
   * @param {string} token
   * @param {() => void} changed
   * @param {Vantage} [vantage]
   */
  constructor(token, changed, vantage = {}) {
    this.vantage = vantage;
    this.connection = new Connection({
      hello: () => ({
        type: "hello",
        token,
        cursor: this.#turning ? null : this.cursor,
        vantage: this.vantage,
      }),
      receive: (frame) => this.#receive(frame),
      changed,
    });
  }

  /** The table's entry for the encounter on show. */
  get encounter() {
    return this.table?.encounters.find(({ id }) => id === this.cursor?.encounter);
  }

  /** What a command says that its sender was looking at. */
  get seen() {
    return { encounter: this.cursor?.encounter ?? "", marker: this.view?.marker ?? 0 };
  }

  /**
   * @param {Record<string, unknown>} command
   * @param {number[]} faces
   */
  act(command, faces) {
    this.nudged = false;
    return this.#accepted(this.#submit(command, faces));
  }

  /** @param {Manage["command"]} command */
  manage(command) {
    return this.#accepted(this.connection.request((id) => ({ type: "manage", id, command })));
  }

  /** @param {number} at */
  recall(at) {
    const encounter = this.cursor?.encounter ?? "";
    return this.ask({ type: "recall", encounter, at, seat: this.vantage.seat }, "recalled");
  }

  /**
   * Turns the GM's page to another encounter, or to what another seat sees.
   * @param {Vantage} vantage
   */
  watch(vantage) {
    return this.ask({ type: "watch", vantage }, "done");
  }

  /**
   * Any request, less its id. A refusal is the caller's to show.
   * @param {Asking} frame
   */
  request(frame) {
    return this.connection.request((id) => /** @type {Request} */ ({ ...frame, id }));
  }

  /**
   * As `request`, but the page shows a refusal, and the caller gets null for it.
   * @template {Response["type"]} Type
   * @param {Asking} frame
   * @param {Type} expected
   */
  async ask(frame, expected) {
    const response = await this.request(frame);
    if (response.type === "refused") this.refusal = response.message;
    if (response.type !== expected) return null;
    return /** @type {Extract<Response, { type: Type }>} */ (response);
  }

  /**
   * Hears every frame of a type that answers no request, once the seat has taken it in.
   * @template {ServerFrame["type"]} Type
   * @param {Type} type
   * @param {(frame: Extract<ServerFrame, { type: Type }>) => void} hear
   */
  listen(type, hear) {
    this.#listeners.push((frame) => {
      if (frame.type === type) hear(/** @type {Extract<ServerFrame, { type: Type }>} */ (frame));
    });
  }

  /**
   * @param {Record<string, unknown>} command
   * @param {number[]} faces
   */
  #submit(command, faces) {
    const { seen } = this;
    return this.connection.request((id) => ({ type: "act", id, ...seen, command, faces }));
  }

  /** @param {Promise<Response>} request */
  async #accepted(request) {
    this.refusal = "";
    const response = await request;
    if (response.type === "refused") this.refusal = response.message;
    return response.type !== "refused";
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (frame.type === "seated") {
      this.barred = "";
      this.you = frame.you;
      this.table = frame.table;
      this.sizes = frame.sizes;
      this.#turning ||= (frame.vantage.seat ?? null) !== (this.vantage.seat ?? null);
      this.vantage = frame.vantage;
    } else if (frame.type === "present") {
      this.present = frame;
    } else if (frame.type === "nudged") {
      this.nudged = true;
    } else if (frame.type === "lost") {
      this.lost = frame;
    } else if (frame.type === "refused" && this.connection.status !== "live") {
      this.barred = frame.message;
    } else if (frame.type === "refused") {
      this.refusal = frame.message;
    } else if (frame.type === "snapshot") {
      this.#turning = false;
      this.#show(frame.cursor, frame.view, frame.lines);
    } else if (frame.type === "patch" && this.view && frame.since === this.cursor?.seq) {
      const lines = [...this.lines, ...frame.lines].slice(-MOST_LINES);
      this.#show(frame.cursor, patched(this.view, frame.operations), lines);
    } else if (frame.type === "patch") {
      // It follows a view that this page does not hold. With no cursor, the server starts afresh.
      this.cursor = null;
      this.connection.open();
    }
    for (const hear of this.#listeners) hear(frame);
  }

  /**
   * @param {Cursor} cursor
   * @param {View} view
   * @param {Line[]} lines
   */
  #show(cursor, view, lines) {
    this.cursor = cursor;
    this.view = view;
    this.lines = lines;
    // A rewind makes a salt in flight stale, so each marker gets a try of its own.
    const attempt = `${view.dice.pledge}/${view.marker}`;
    if (view.dice.wants_salt && this.you?.role === "player" && this.#salted !== attempt) {
      this.#salted = attempt;
      this.#submit({ type: "salt", pledge: view.dice.pledge, salt: randomHex() }, []);
    }
  }
}
