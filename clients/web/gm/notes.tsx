// The GM's private notes on an encounter. They are folded away, since the screen may be on stream.

import { clsx } from "clsx";
import type { Page } from "../app/session";
import { withText } from "../ui/events";
import { lengthFault } from "../ui/length-limit";
import { UnsavedNotes } from "./unsaved-notes";

const LONGEST_NOTES = 2000;

const unsavedNotes = () => new UnsavedNotes();

/** The text that is on its way to the server. */
const sending = (): { text: string | null } => ({ text: null });

export function notes({ live, seat, keep, keepForFight, redraw }: Page) {
  const encounter = seat.cursor?.encounter ?? "";
  const [drafts, sent] = [keep(unsavedNotes), keepForFight(sending)];
  drafts.changed = redraw;
  if (sent.text === null && drafts.get(encounter)?.text === live.notes) drafts.set(encounter, null);
  const unsaved = drafts.get(encounter);

  const write = (text: string, base = drafts.get(encounter)?.base ?? live.notes) => {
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
  const settle = (text: string) => {
    write(text, live.notes);
    save();
  };

  const clashes = unsaved !== null && unsaved.base !== live.notes && sent.text !== live.notes;
  const fault = unsaved && lengthFault(unsaved.text, LONGEST_NOTES);
  const state = unsaved ? "Not saved yet" : live.notes && "Saved";
  return (
    <details class="tucked notes">
      <summary>
        Private notes{state && <small class={clsx(unsaved && "unsaved")}>{` ${state}`}</small>}
      </summary>
      <textarea
        aria-label="Private notes"
        placeholder="Tactics, treasure, what the ogre knows. No player is shown these."
        aria-invalid={fault ? true : undefined}
        rows={6}
        value={unsaved?.text ?? live.notes}
        onInput={withText(write)}
        onBlur={save}
      />
      {fault && (
        <p class="unsaved" role="alert">
          {fault}
        </p>
      )}
      {clashes && clash(unsaved.text, live.notes, settle)}
      {unsaved && !clashes && !fault && (
        <button type="button" onClick={save}>
          Save the notes
        </button>
      )}
    </details>
  );
}

function clash(typed: string, saved: string, settle: (text: string) => void) {
  const choice = (label: string, text: string) => (
    <button type="button" onClick={() => settle(text)}>
      {label}
    </button>
  );
  return (
    <>
      <p class="unsaved" role="alert">
        Meanwhile, another screen saved these notes:
      </p>
      <blockquote>{saved || "(none)"}</blockquote>
      <div class="chips">
        {choice("Keep both", `${saved}\n\n${typed}`.trim())}
        {choice("Keep mine", typed)}
        {choice("Keep theirs", saved)}
      </div>
    </>
  );
}
