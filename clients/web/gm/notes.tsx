// The GM's private notes on an encounter. They are folded away, since the screen may be on stream.

import { signal } from "@preact/signals";
import { clsx } from "clsx";
import { useLayoutEffect } from "preact/hooks";
import { perFight, useSession } from "../app/session";
import { lengthFault } from "../ui/length-limit";
import { setUnsavedNotes, unsavedNotes } from "./unsaved-notes";

const LONGEST_NOTES = 2000;

/** The text that is on its way to the server. */
const sendingOf = perFight(() => signal<string | null>(null));

export function Notes() {
  const session = useSession();
  const { live, seat } = session;
  const encounter = seat.encounterId;
  const sending = sendingOf(session);
  const unsaved = unsavedNotes(encounter);
  const isRedundant = sending.value === null && unsaved?.text === live.notes;
  useLayoutEffect(() => {
    if (isRedundant) setUnsavedNotes(encounter, null);
  });

  const write = (text: string, base = unsavedNotes(encounter)?.base ?? live.notes) =>
    setUnsavedNotes(encounter, { text, base });
  const save = async () => {
    const { text, base } = unsavedNotes(encounter) ?? {};
    // The box also loses the focus when the table moves on to another encounter.
    const isCurrent = seat.cursor?.encounter === encounter && seat.view?.notes === base;
    if (text === undefined || text === base || !isCurrent || sending.value !== null) return;
    if (lengthFault(text, LONGEST_NOTES)) return;
    sending.value = text;
    const accepted = await seat.act({ type: "set_notes", text, replaces: base }, []);
    sending.value = null;
    const since = unsavedNotes(encounter);
    if (!accepted || !since) return;
    setUnsavedNotes(encounter, since.text === text ? null : { ...since, base: text });
  };
  const resolve = (text: string) => {
    write(text, live.notes);
    save();
  };

  const pending = isRedundant ? null : unsaved;
  const conflicts = pending && pending.base !== live.notes && sending.value !== live.notes;
  const fault = pending && lengthFault(pending.text, LONGEST_NOTES);
  const status = pending ? "Not saved yet" : live.notes && "Saved";
  return (
    <details class="tucked notes">
      <summary>
        Private notes{status && <small class={clsx(pending && "unsaved")}> {status}</small>}
      </summary>
      <textarea
        aria-label="Private notes"
        placeholder="Tactics, treasure, what the ogre knows. No player is shown these."
        aria-invalid={fault ? true : undefined}
        rows={6}
        value={pending?.text ?? live.notes}
        onInput={(event) => write(event.currentTarget.value)}
        onBlur={save}
      />
      {fault && (
        <p class="unsaved" role="alert">
          {fault}
        </p>
      )}
      {conflicts && <Conflict mine={pending.text} theirs={live.notes} onResolve={resolve} />}
      {pending && !conflicts && !fault && <button onClick={save}>Save the notes</button>}
    </details>
  );
}

interface ConflictProps {
  mine: string;
  theirs: string;
  onResolve: (text: string) => void;
}

function Conflict({ mine, theirs, onResolve }: ConflictProps) {
  return (
    <>
      <p class="unsaved" role="alert">
        Meanwhile, another screen saved these notes:
      </p>
      <blockquote>{theirs || "(none)"}</blockquote>
      <div class="chips">
        <button onClick={() => onResolve(`${theirs}\n\n${mine}`.trim())}>Keep both</button>
        <button onClick={() => onResolve(mine)}>Keep mine</button>
        <button onClick={() => onResolve(theirs)}>Keep theirs</button>
      </div>
    </>
  );
}
