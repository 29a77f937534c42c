// An encounter file and the files that it names, as they are gathered for one fight.

import { uploadFile } from "../../connection/uploads";
import { observable } from "../../ui/observable";
import type { Server } from "../table-admin";

export class Bundle {
  @observable accessor files: File[] = [];
  /** What is on its way, in words. */
  @observable accessor progress = "";
  #sent: WeakSet<File> = new WeakSet();
  /** The server takes one file at a time. */
  #sending: Promise<string | null> = Promise.resolve(null);

  constructor(private readonly server: Server) {}

  /** Files add up, so that a bestiary can follow the encounter that turned out to need it. */
  add(chosen: File[]) {
    const byName = new Map([...this.files, ...chosen].map((file) => [file.name, file]));
    this.files = [...byName.values()];
  }

  remove(file: File) {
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
    for (const file of this.files.filter((one) => !this.#sent.has(one))) {
      const fault = await uploadFile(this.server, file, (share) => {
        this.progress = `Sending ${file.name}: ${Math.round(share * 100)}%`;
      });
      this.progress = "";
      if (fault) return fault;
      this.#sent.add(file);
    }
    return null;
  }
}
