// What a fight that is being built from nothing still lacks, each one tap from being put right.

import { createCharacter, openBestiary, openTablePanel } from "../app/lazy-dialogs";
import { players } from "../app/presence";
import type { Page } from "../app/session";
import type { IconName } from "../ui/icons";
import { Icon } from "../ui/icons";

export function firstSteps(page: Page) {
  const { phase, cards } = page.live;
  if (phase !== "preparing") return null;
  const lacks = (side: string) => !Object.values(cards).some((c) => c.side === side);
  const step = (sign: IconName, title: string, about: string, open: (page: Page) => void) => (
    <button onClick={() => open(page)}>
      <Icon name={sign} />
      <span>
        <strong>{title}</strong>
        <small>{` ${about}`}</small>
      </span>
    </button>
  );
  const partyless = lacks("party") && !page.seat.encounter?.keep_party;
  const steps = [
    lacks("foes") && step("book", "Pick the foes", "Search the monsters", openBestiary),
    partyless && step("person", "Make the party", "Or let each player do it", createCharacter),
    players(page).length === 0 &&
      step("roster", "Seat the players", "Each gets a link", openTablePanel),
  ];
  return steps.some(Boolean) && <div class="first-steps">{steps}</div>;
}
