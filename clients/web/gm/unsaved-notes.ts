// Notes that have been typed and are not yet in the log. The browser keeps them, so they outlive a
// reload, and all of its tabs share them, so that none can overwrite another's.

import { signal } from "@preact/signals";

/** `base` is the saved notes that the typing started from. */
type Unsaved = { text: string; base: string };

const PREFIX = "fightlog.notes.";

/** What has changed since the page loaded, by storage key. */
const changed = signal<Record<string, string | null>>({});

addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX)) changed.value = { ...changed.value, [key]: newValue };
});

export function unsavedNotes(encounter: string): Unsaved | null {
  const key = PREFIX + encounter;
  const json = key in changed.value ? changed.value[key] : localStorage.getItem(key);
  return JSON.parse(json ?? "null");
}

export function setUnsavedNotes(encounter: string, unsaved: Unsaved | null) {
  const [key, json] = [PREFIX + encounter, unsaved && JSON.stringify(unsaved)];
  changed.value = { ...changed.value, [key]: json };
  try {
    if (json) localStorage.setItem(key, json);
    else localStorage.removeItem(key);
  } catch {
    // The browser's storage is full, and this tab alone holds the text.
  }
}
