// An offer's values in a few words, for the button that sends it.

import { clsx } from "clsx";
import type { Page } from "../app/session";
import type { Filled } from "./forms";
import { inWords } from "./forms";

/** Most choices speak for themselves, but not a number or a bare yes or no. */
const NEEDS_ITS_LABEL = /^([-+\d]|(yes|no|none)\b)/i;

/** What one tap would send, less any words that the button has said already. */
export function summary({ live }: Page, filled: Filled[], said: string) {
  const parts = filled
    .toSorted((a, b) => prominence(b) - prominence(a))
    .flatMap((one) => {
      const words = inWords(one, live);
      if (!words || (words.length > 3 && said.includes(words))) return [];
      const plain = "choices" in one.field && !NEEDS_ITS_LABEL.test(words);
      return (
        <>
          <span class={clsx(one.field.kind)}>
            {" "}
            {!plain && <i>{`${one.field.label.replace(/\?$/, "")}: `}</i>}
            {words}
          </span>
        </>
      );
    });
  return parts.length > 0 && <small class="summary">{parts}</small>;
}

export function isChanged({ field, value }: Filled) {
  return String(value) !== String(field.default);
}

/**
 * Changes come first in a summary, and then targets, where a narrow button will not cut them off.
 */
function prominence(filled: Filled) {
  return isChanged(filled) ? 2 : +["combatant", "place"].includes(filled.field.kind);
}
