// A file's creatures whose names are taken in the table's library, and what became of them.

import type { CreaturesFound, Glance, Shelved } from "frames";
import { counted } from "../../ui/wording";

const MOST_NAMED = 3;
const CHOICES = { keep_both: "Keep both", replace: "Replace mine", skip: "Keep only mine" };

export type OnClash = keyof typeof CHOICES;

interface Props {
  found: CreaturesFound;
  value: OnClash;
  onChange: (choice: OnClash) => void;
}

export function ClashChoice({ found, value, onChange }: Props) {
  const names = clashingNames(found);
  if (names.length === 0) return null;
  return (
    <label class="clashes">
      <span>Your library already has a different {aFew(names)}.</span>
      <select value={value} onInput={(event) => onChange(event.currentTarget.value as OnClash)}>
        {Object.entries(CHOICES).map(([choice, label]) => (
          <option value={choice}>{label}</option>
        ))}
      </select>
    </label>
  );
}

export function clashingNames({ creatures }: CreaturesFound) {
  return creatures.filter(({ namesake }) => namesake).map(({ name }) => name);
}

export function comparison({ name, hp, ac }: Glance) {
  return `Your ${name} has ${hp} HP and AC ${ac}.`;
}

export function keptMessage({ count, renamed = [], replaced = 0 }: Shelved) {
  const sentences = [`Kept ${counted(count, "creature")} in your bestiary.`];
  if (replaced > 0) sentences.push(`Replaced ${replaced.toLocaleString("en")} of yours.`);
  const renamings = renamed.map(({ name, kept_as }) => `${name} as ${kept_as}`);
  if (renamings.length > 0) sentences.push(`Filed ${aFew(renamings)}.`);
  return sentences.join(" ");
}

function aFew(names: string[]) {
  const more = names.length - MOST_NAMED;
  const rest = more > 0 ? [`${more.toLocaleString("en")} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...rest]);
}
