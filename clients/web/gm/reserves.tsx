// Reinforcements that the GM holds back, each wave one tap from arriving.

import { type Session, useSession } from "../app/session";
import { Icon } from "../ui/icons";
import { inBrief } from "../ui/wording";

export function Reserves() {
  const { live, seat } = useSession();
  if (live.reserves.length === 0) return null;
  const send = (type: string, name: string) => () => seat.act({ type, name }, []);
  return (
    <div class="group">
      <h2>Reinforcements</h2>
      {live.reserves.map(({ name, members }) => (
        <div key={name} class="offer row">
          <div class="head">
            <button class="send wave" onClick={send("call_wave", name)}>
              <strong>Bring in {name}</strong>
              <small> {inBrief(members)}</small>
            </button>
            <button class="change" aria-label={`Discard ${name}`} onClick={send("drop_wave", name)}>
              <Icon name="close" />
            </button>
          </div>
        </div>
      ))}
    </div>
  );
}

/** Takes foes out of the fight, into a new wave. */
export function holdBack({ live, seat }: Session, combatants: string[]) {
  let number = 1;
  while (live.reserves.some(({ name }) => name === `Wave ${number}`)) number += 1;
  return seat.act({ type: "hold_wave", name: `Wave ${number}`, combatants }, []);
}
