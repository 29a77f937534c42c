// The GM's private notes on an encounter. They are folded away, since the screen may be on stream.

/** @import { Page } from "./page.js" */
import { h, withText } from "../dom.js";
import { lengthFault } from "../length-limit.js";
import { UnsavedNotes } from "../unsaved-notes.js";

const LONGEST_NOTES = 2000;

const unsavedNotes = () => new UnsavedNotes();

/**
 * The text that is on its way to the server.
 * @returns {{ text: string | null }}
 */
const sending = () => ({ text: null });

/** @param {Page} page */
export function notes({ live, seat, keep, keepForFight, redraw }) {
  const encounter = seat.cursor?.encounter ?? "";
  const [drafts, sent] = [keep(unsavedNotes), keepForFight(sending)];
  drafts.changed = redraw;
  if (sent.text === null && drafts.get(encounter)?.text === live.notes) drafts.set(encounter, null);
  const unsaved = drafts.get(encounter);

  const write = (/** @type {string} */ text, base = drafts.get(encounter)?.base ?? live.notes) => {
    drafts.set(encounter, { text, base });
    redraw();
  };
  const save = async () => {
    const { text, base } = drafts.get(encounter) ?? {};
    // The box also loses the focus when the table moves on to another encounter.
    const isCurrent = seat.cursor?.encounter === encounter && seat.view?.notes === base;
    if (text === undefined || text === base || !isCurrent || sent.text !== null) return;
    if (lengthFault(text, LONGEST_NOTES)) return;
    sent.text = text;
    const accepted = await seat.act({ type: "set_notes", text, replaces: base }, []);
    sent.text = null;
    const since = drafts.get(encounter);
    if (accepted && since)
      drafts.set(encounter, since.text === text ? null : { ...since, base: text });
    redraw();
  };
  const settle = (/** @type {string} */ text) => {
    write(text, live.notes);
    save();
  };

  const clashes = unsaved !== null && unsaved.base !== live.notes && sent.text !== live.notes;
  const fault = unsaved && lengthFault(unsaved.text, LONGEST_NOTES);
  const state = unsaved ? "Not saved yet" : live.notes && "Saved";
  return h(
    "details.tucked.notes",
    {},
    h(
      "summary",
      {},
      "Private notes",
      state && h("small", { class: unsaved && "unsaved" }, ` ${state}`),
    ),
    h("textarea", {
      "aria-label": "Private notes",
      placeholder: "Tactics, treasure, what the ogre knows. No player is shown these.",
      "aria-invalid": fault ? true : null,
      rows: 6,
      value: unsaved?.text ?? live.notes,
      oninput: withText(write),
      onblur: save,
    }),
    fault && h("p.unsaved", { role: "alert" }, fault),
    clashes && clash(unsaved.text, live.notes, settle),
    unsaved &&
      !clashes &&
      !fault &&
      h("button", { type: "button", onclick: save }, "Save the notes"),
  );
}

/**
 * @param {string} typed
 * @param {string} saved
 * @param {(text: string) => void} settle
 */
function clash(typed, saved, settle) {
  const choice = (/** @type {string} */ label, /** @type {string} */ text) =>
    h("button", { type: "button", onclick: () => settle(text) }, label);
  return [
    h("p.unsaved", { role: "alert" }, "Meanwhile, another screen saved these notes:"),
    h("blockquote", {}, saved || "(none)"),
    h(
      "div.chips",
      {},
      choice("Keep both", `${saved}\n\n${typed}`.trim()),
      choice("Keep mine", typed),
      choice("Keep theirs", saved),
    ),
  ];
}
