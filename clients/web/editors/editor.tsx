// What the two editors share: a portrait, a name, a sheet, and the buttons beneath.

import { useSignal } from "@preact/signals";
import { perFight, type Session } from "../app/session";
import { SchemaForm } from "../schema-form/schema-form";
import type { Draft, DraftSource } from "./draft";
import { PortraitPicker } from "./portrait";
import { UnsavedDrafts } from "./unsaved-drafts";

const draftsOf = perFight(({ seat }) => new UnsavedDrafts(seat));

interface Options {
  /** What its unsaved draft is kept under. */
  key: string;
  title: string;
  verb: string;
  load: () => Promise<DraftSource | null>;
  /** Says whether the server took it. */
  send: (draft: Draft) => Promise<boolean>;
}

export async function openEditor(session: Session, { key, title, verb, load, send }: Options) {
  const drafts = draftsOf(session);
  const draft = await drafts.open(key, load);
  if (!draft) return;
  const finish = () => {
    drafts.forget(key);
    if (session.dialogs.shown?.body === body) session.dialogs.close();
  };
  const body = <Editor draft={draft} verb={verb} send={send} onFinish={finish} />;
  session.dialogs.open({ title, wide: true, body });
}

interface Props extends Pick<Options, "verb" | "send"> {
  draft: Draft;
  onFinish: () => void;
}

function Editor({ draft, verb, send, onFinish }: Props) {
  const sending = useSignal(false);
  const { portrait, identity, sheet, changed } = draft;
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (sending.value || [sheet.check(), identity.check()].includes(false)) return;
    sending.value = true;
    await portrait.uploading;
    if (await send(draft)) onFinish();
    sending.value = false;
  };
  return (
    <form class="editor" noValidate onSubmit={onSubmit}>
      <div class="identity">
        <PortraitPicker portrait={portrait} />
        <SchemaForm form={identity} />
      </div>
      {portrait.fault && (
        <p class="fault" role="alert">
          {portrait.fault}
        </p>
      )}
      <SchemaForm form={sheet} />
      <div class="editor-foot">
        <small>{changed && "Not saved yet"}</small>
        <button type="button" onClick={onFinish}>
          {changed ? "Discard" : "Cancel"}
        </button>
        <button class="primary" aria-disabled={sending.value}>
          {verb}
        </button>
      </div>
    </form>
  );
}
