// Somebody pointing at the map, which everyone sees for a moment.

import type { Pinged } from "frames";
import type { Seat } from "../../connection/seat";
import type { Point } from "../geometry";
import type { Plan } from "../layout";
import { label } from "./marks";

const LASTS_MS = 4000;

export class Pings {
  /** Each seat's latest, while it lasts. */
  #shown: Map<string, Pinged> = new Map();

  constructor(seat: Seat, changed: (fresh?: Pinged) => void) {
    seat.listen("pinged", (ping) => {
      if (ping.encounter !== seat.cursor?.encounter) return;
      this.#shown.set(ping.by.seat, ping);
      changed(ping);
      setTimeout(() => {
        if (this.#shown.get(ping.by.seat) === ping) this.#shown.delete(ping.by.seat);
        changed();
      }, LASTS_MS);
    });
  }

  /** @param scale Pixels to a square. */
  draw(plan: Plan, scale: number) {
    return Array.from(this.#shown.values(), (ping) => {
      const at = pinged(plan, ping);
      const ring = at && { cx: at[0], cy: at[1], r: Math.max(0.5, 16 / scale) };
      const who = ping.secret ? "Only you see this" : ping.by.seat;
      return (
        at && (
          <g key={`${ping.by.seat} ${at}`} class="ping">
            <circle class="wave" {...ring} />
            <circle {...ring} />
            {label(who, [at[0], at[1] + 0.5 - (ring?.r ?? 0)], scale)}
          </g>
        )
      );
    });
  }
}

export function pinged(plan: Plan, { place }: Pinged): Point | undefined {
  const box = plan.boxAt(place);
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}
