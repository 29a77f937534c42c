// Notes that have been typed and are not yet in the log. The browser keeps them, so they outlive a
// reload, and all of its tabs share them, so that none can overwrite another's.

/** `base` is the saved notes that the typing started from. */
type Unsaved = { text: string; base: string };

const PREFIX = "fightlog.notes.";

export class UnsavedNotes {
  #known: Map<string, Unsaved | null> = new Map();
  /** Called when another tab has typed or saved. */
  changed = () => {};

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX) && this.#known.delete(key.slice(PREFIX.length))) this.changed();
    });
  }

  get(encounter: string) {
    if (!this.#known.has(encounter)) {
      this.#known.set(encounter, JSON.parse(localStorage.getItem(PREFIX + encounter) ?? "null"));
    }
    return this.#known.get(encounter) ?? null;
  }

  set(encounter: string, unsaved: Unsaved | null) {
    this.#known.set(encounter, unsaved);
    try {
      if (unsaved) localStorage.setItem(PREFIX + encounter, JSON.stringify(unsaved));
      else localStorage.removeItem(PREFIX + encounter);
    } catch {
      // The browser's storage is full, and this tab alone holds the text.
    }
  }
}
