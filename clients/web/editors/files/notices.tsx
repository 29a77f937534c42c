// What the previews of creatures and of a map share.

import type { Page } from "../../app/session";
import { Icon } from "../../ui/icons";
import type { ImportState } from "./import-state";

const MOST_SHOWN = 20;

export function warnings(said: string[]) {
  const more = said.length - MOST_SHOWN;
  const shown = more > 0 ? [...said.slice(0, MOST_SHOWN), `And ${more} more.`] : said;
  return shown.map((text) => (
    <p class="caveat">
      <Icon name="warning" />
      <span>{text}</span>
    </p>
  ));
}

export function footer(page: Page, importing: ImportState, remark: string, verb: string) {
  return (
    <div class="editor-foot">
      <small>{remark}</small>
      <button type="button" onClick={() => importing.next(page)}>
        Cancel
      </button>
      <button class="primary" aria-disabled={importing.busy}>
        {verb}
      </button>
    </div>
  );
}
