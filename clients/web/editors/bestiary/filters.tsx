// Narrowing the bestiary by challenge, type and size.

import type { BestiarySearch, Narrowing } from "./search-state";

type Option = [value: string, label: string];

const capitalised = (word: string): Option => [word, word.charAt(0).toUpperCase() + word.slice(1)];
const exactly = (challenge: number, label = String(challenge)): Option => [
  `${challenge}-${challenge}`,
  `CR ${label}`,
];

const CHALLENGES: Option[] = [
  exactly(0),
  ...[8, 4, 2].map((part) => exactly(1 / part, `1/${part}`)),
  ...Array.from({ length: 20 }, (_, below) => exactly(below + 1)),
  ["21-100", "CR 21+"],
];
const TYPES = [
  ...["aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"],
  ...["fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"],
].map(capitalised);
const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"].map(capitalised);

const FILTERS: [Narrowing, string, Option[]][] = [
  ["challenge", "Challenge", CHALLENGES],
  ["creatureType", "Type", TYPES],
  ["size", "Size", SIZES],
];

export function Filters({ bestiary }: { bestiary: BestiarySearch }) {
  return (
    <div class="filters">
      {FILTERS.map(([by, label, options]) => (
        <select
          key={by}
          aria-label={label}
          value={bestiary[by]}
          onInput={(event) => bestiary.narrow(by, event.currentTarget.value)}
        >
          <option value="">Any {by === "challenge" ? "CR" : label.toLowerCase()}</option>
          {options.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      ))}
    </div>
  );
}
