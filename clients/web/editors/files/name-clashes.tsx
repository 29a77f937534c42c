// A file's creatures whose names are taken in the table's library, and what became of them.

import type { CreaturesFound, Glance, Shelved } from "frames";
import type { Page } from "../../app/session";
import { withText } from "../../ui/events";
import { counted } from "../../ui/wording";

const MOST_NAMED = 3;
const CHOICES = [
  ["keep_both", "Keep both"],
  ["replace", "Replace mine"],
  ["skip", "Keep only mine"],
] as const;

export type OnClash = (typeof CHOICES)[number][0];

export function clashChoice(page: Page, importing: { onClash: OnClash }, found: CreaturesFound) {
  const names = clashing(found);
  if (names.length === 0) return null;
  const onInput = withText((picked) => {
    importing.onClash = CHOICES.find(([value]) => value === picked)?.[0] ?? "keep_both";
    page.redraw();
  });
  return (
    <label class="clashes">
      <span>{`Your library already has a different ${aFew(names)}.`}</span>
      <select value={importing.onClash} onInput={onInput}>
        {CHOICES.map(([value, label]) => (
          <option value={value}>{label}</option>
        ))}
      </select>
    </label>
  );
}

export function clashing({ creatures }: CreaturesFound) {
  return creatures.filter(({ namesake }) => namesake).map(({ name }) => name);
}

export function comparison({ name, hp, ac }: Glance) {
  return `Your ${name} has ${hp} HP and AC ${ac}.`;
}

export function keptNews({ count, renamed = [], replaced = 0 }: Shelved) {
  const news = [`Kept ${counted(count, "creature")} in your bestiary.`];
  if (replaced > 0) news.push(`Replaced ${replaced.toLocaleString("en")} of yours.`);
  const renamings = renamed.map(({ name, kept_as }) => `${name} as ${kept_as}`);
  if (renamings.length > 0) news.push(`Filed ${aFew(renamings)}.`);
  return news.join(" ");
}

function aFew(names: string[]) {
  const more = names.length - MOST_NAMED;
  const rest = more > 0 ? [`${more.toLocaleString("en")} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...rest]);
}
