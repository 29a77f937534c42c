// Drafts that have been neither sent nor discarded. They outlive their dialog, and a reload.

import { effect } from "@preact/signals";
import type { Seat } from "../connection/seat";
import { Draft, type DraftSource } from "./draft";

export class UnsavedDrafts {
  #drafts = new Map<string, { draft: Draft; stopStoring: () => void }>();
  #prefix;

  constructor({ encounterId, you }: Seat) {
    this.#prefix = `fightlog.drafts.${encounterId}.${you?.seat}.`;
  }

  /** The draft that was left under this key, or else a new one. */
  async open(key: string, load: () => Promise<DraftSource | null>) {
    const kept = this.#drafts.get(key)?.draft;
    if (kept?.changed) return kept;
    const source = await load();
    if (!source) return null;
    const name = this.#prefix + key;
    const draft = new Draft(source, JSON.parse(sessionStorage.getItem(name) ?? "null"));
    this.#drafts.get(key)?.stopStoring();
    this.#drafts.set(key, { draft, stopStoring: effect(() => store(name, draft)) });
    return draft;
  }

  forget(key: string) {
    this.#drafts.get(key)?.stopStoring();
    this.#drafts.delete(key);
    sessionStorage.removeItem(this.#prefix + key);
  }
}

function store(name: string, draft: Draft) {
  try {
    if (draft.changed) sessionStorage.setItem(name, JSON.stringify(draft));
    else sessionStorage.removeItem(name);
  } catch {
    // The browser's storage is full, and the draft lasts only as long as the page.
  }
}
