// What the two editors share: a portrait, a name, a sheet, and the buttons beneath.

import type { Page } from "../app/session";
import { legacy } from "../app/session";
import type { SchemaForm } from "../schema-form/schema-form";
import type { Portrait } from "./portrait";

export const NAME = { type: "string", title: "Name", minLength: 1, maxLength: 120 };

interface Work {
  portrait: Portrait;
  /** The name, and whatever else is not the ruleset's to say. */
  head: SchemaForm;
  sheet: SchemaForm;
  changed: boolean;
  send: (page: Page) => Promise<boolean>;
}

const noWork = (): Map<string, Work> => new Map();

/** Closing the dialog keeps what was typed, until it is sent or discarded. */
export async function openEditor(
  page: Page,
  { key, title, verb }: { key: string; title: string; verb: string },
  start: () => Promise<Work | null>,
) {
  const unsent = page.keepForFight(noWork);
  const kept = unsent.get(key);
  const work = kept?.changed ? kept : await start();
  if (!work) return page.redraw();
  unsent.set(key, work);
  let sending = false;

  const finish = () => {
    unsent.delete(key);
    if (page.dialogs.shown === dialog) page.dialogs.close();
  };
  const body = (now: Page) => {
    const onSubmit = async (event: Event) => {
      event.preventDefault();
      if (sending || ![work.sheet.check(), work.head.check()].every(Boolean)) return;
      sending = true;
      await work.portrait.uploading;
      if (await work.send(now)) finish();
      sending = false;
      now.redraw();
    };
    const { changed, portrait } = work;
    return (
      <form class="editor" noValidate onSubmit={onSubmit}>
        <div class="identity">
          {portrait.draw(now)}
          {work.head.draw()}
        </div>
        {portrait.fault && (
          <p class="fault" role="alert">
            {portrait.fault}
          </p>
        )}
        {work.sheet.draw()}
        <div class="editor-foot">
          <small>{changed && "Not saved yet"}</small>
          <button type="button" onClick={finish}>
            {changed ? "Discard" : "Cancel"}
          </button>
          <button class="primary" aria-disabled={sending}>
            {verb}
          </button>
        </div>
      </form>
    );
  };
  const dialog = { title, wide: true, body: legacy(body) };
  page.dialogs.open(dialog);
  page.redraw();
}
