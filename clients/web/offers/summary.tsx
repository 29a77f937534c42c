// An offer's values in a few words, for the button that sends it.

import { useSession } from "../app/session";
import { type Filled, inWords } from "./forms";

/** Most choices speak for themselves, but not a number or a bare yes or no. */
const NEEDS_ITS_LABEL = /^([-+\d]|(yes|no|none)\b)/i;

/** What one tap would send, less any words that the button has said already. */
export function Summary({ filled, said }: { filled: Filled[]; said: string }) {
  const { live } = useSession();
  const parts = filled
    .toSorted((a, b) => prominence(b) - prominence(a))
    .map((one) => ({ field: one.field, words: inWords(one, live) }))
    .filter(({ words }) => words && !(words.length > 3 && said.includes(words)));
  if (parts.length === 0) return null;
  return (
    <small class="summary">
      {parts.map(({ field, words }) => {
        const labelled = !("choices" in field) || NEEDS_ITS_LABEL.test(words);
        return (
          <span class={field.kind}>
            {" "}
            {labelled && <i>{field.label.replace(/\?$/, "")}: </i>}
            {words}
          </span>
        );
      })}
    </small>
  );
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
