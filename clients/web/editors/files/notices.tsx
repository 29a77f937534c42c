// What the previews of creatures and of a map share.

import { Icon } from "../../ui/icons";
import type { ImportState } from "./import-state";

const MOST_SHOWN = 20;

export function Warnings({ texts }: { texts: string[] }) {
  const more = texts.length - MOST_SHOWN;
  const shown = more > 0 ? [...texts.slice(0, MOST_SHOWN), `And ${more} more.`] : texts;
  return shown.map((text) => (
    <p class="caveat">
      <Icon name="warning" />
      <span>{text}</span>
    </p>
  ));
}

export function Footer({ state, note, verb }: { state: ImportState; note?: string; verb: string }) {
  return (
    <div class="editor-foot">
      <small>{note}</small>
      <button type="button" onClick={() => state.next()}>
        Cancel
      </button>
      <button class="primary" aria-disabled={state.busy}>
        {verb}
      </button>
    </div>
  );
}
