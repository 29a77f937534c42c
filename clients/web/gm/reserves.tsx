// Reinforcements that the GM holds back, each wave one tap from arriving.

import type { Reserve } from "frames";
import type { Page } from "../app/session";
import { Icon } from "../ui/icons";
import { inBrief } from "../ui/wording";

export function reserves(page: Page) {
  const waves = page.live.reserves.map((one) => wave(page, one));
  return (
    waves.length > 0 && (
      <div class="group">
        <h2>Reinforcements</h2>
        {waves}
      </div>
    )
  );
}

/** Takes foes out of the fight, into a new wave. */
export function holdBack({ live, seat }: Page, combatants: string[]) {
  let number = 1;
  while (live.reserves.some(({ name }) => name === `Wave ${number}`)) number += 1;
  return seat.act({ type: "hold_wave", name: `Wave ${number}`, combatants }, []);
}

function wave({ seat }: Page, { name, members }: Reserve) {
  const rule = (type: string) => () => seat.act({ type, name }, []);
  return (
    <div key={name} class="offer row">
      <div class="head">
        <button class="send wave" onClick={rule("call_wave")}>
          <strong>{`Bring in ${name}`}</strong>
          <small>{` ${inBrief(members)}`}</small>
        </button>
        <button class="change" aria-label={`Discard ${name}`} onClick={rule("drop_wave")}>
          <Icon name="close" />
        </button>
      </div>
    </div>
  );
}
