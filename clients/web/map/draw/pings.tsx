// Somebody pointing at the map, which everyone sees for a moment.

import type { Pinged } from "frames";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Seat } from "../../connection/seat";
import { middleOfBox } from "../geometry";
import type { Layout } from "../layout";
import { Label } from "./marks";

const LASTS_MS = 4000;

type Props = { seat: Seat; layout: Layout; scale: number; onPing?: (ping: Pinged) => void };

/** Each seat's latest, while it lasts. */
export function Pings({ seat, layout, scale, onPing }: Props) {
  const [pings, setPings] = useState<Pinged[]>([]);
  useLayoutEffect(() => {
    return seat.listen("pinged", (ping) => {
      if (ping.encounter !== seat.cursor?.encounter) return;
      setPings((all) => [...all.filter(({ by }) => by.seat !== ping.by.seat), ping]);
      setTimeout(() => setPings((all) => all.filter((other) => other !== ping)), LASTS_MS);
      onPing?.(ping);
    });
  }, [seat, onPing]);
  const r = Math.max(0.5, 16 / scale);
  return pings.map(({ by, place, secret }) => {
    const box = layout.boxAt(place);
    if (!box) return null;
    const [x, y] = middleOfBox(box);
    return (
      <g key={`${by.seat} ${place}`} class="ping">
        <circle class="wave" cx={x} cy={y} r={r} />
        <circle cx={x} cy={y} r={r} />
        <Label text={secret ? "Only you see this" : by.seat} at={[x, y + 0.5 - r]} scale={scale} />
      </g>
    );
  });
}
