// An encounter file and the files that it names, as they are gathered for one fight.

/** @import { Steward } from "./steward.js" */
import { uploadFile } from "../uploading.js";

export class Bundle {
  /** @type {File[]} */
  files = [];
  /** What is on its way, in words. */
  progress = "";
  /** @type {WeakSet<File>} */
  #sent = new WeakSet();
  /** @type {Promise<string | null>} The server takes one file at a time. */
  #sending = Promise.resolve(null);
  #steward;

  /** @param {Steward} steward */
  constructor(steward) {
    this.#steward = steward;
  }

  /**
   * Files add up, so that a bestiary can follow the encounter that turned out to need it.
   * @param {File[]} chosen
   */
  add(chosen) {
    const byName = new Map([...this.files, ...chosen].map((file) => [file.name, file]));
    this.files = [...byName.values()];
  }

  /** @param {File} file */
  remove(file) {
    this.files = this.files.filter((other) => other !== file);
  }

  /** The server drops a socket's files with the socket. */
  forgetSent() {
    this.#sent = new WeakSet();
  }

  /** Sends what the server lacks, and says why not if that fails. */
  send() {
    this.#sending = this.#sending.then(() => this.#sendRest());
    return this.#sending;
  }

  async #sendRest() {
    const { server, redraw } = this.#steward;
    for (const file of this.files.filter((one) => !this.#sent.has(one))) {
      const fault = await uploadFile(server, file, (share) => {
        this.progress = `Sending ${file.name}: ${Math.round(share * 100)}%`;
        redraw();
      });
      this.progress = "";
      if (fault) return fault;
      this.#sent.add(file);
    }
    return null;
  }
}
