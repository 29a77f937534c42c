// Everyone's health as the players know it, in no more room than a stream can spare.

import { clsx } from "clsx";
import type { Card, View } from "frames";
import { healthLeft } from "../map/draw/token";
import { badge } from "../roster/badge";
import { meters, tags } from "../roster/meters";

const MOST_ROWS = 12;
const FEWEST_FOES = 4;

export function health({ roster, cards, waiting }: View) {
  const everyone = roster.flatMap((id) => cards[id] ?? []);
  const party = everyone.filter(({ side }) => side === "party");
  const foes = everyone.filter(({ side }) => side === "foes");
  const forParty = Math.min(party.length, MOST_ROWS - Math.min(foes.length, FEWEST_FOES));
  return (
    everyone.length > 0 && (
      <section class="standing" aria-label="Health">
        {side("Party", party, forParty, waiting)}
        {side("Foes", foes, MOST_ROWS - forParty, waiting)}
      </section>
    )
  );
}

/** @param room How many rows there is room for. */
function side(title: string, cards: Card[], room: number, waiting: string[]) {
  const rows = cards.toSorted((a, b) => interest(b) - interest(a)).slice(0, room);
  const standing = cards.filter(({ down }) => !down).length;
  const row = (card: Card) => (
    <li key={card.id} class={clsx(card.down && "down", waiting.includes(card.id) && "due")}>
      {badge(card)}
      <div>
        <p>
          <strong>{card.name}</strong>
          {tags(card)}
        </p>
        {meters({ ...card, meters: card.meters.filter(({ vital }) => vital) })}
      </div>
    </li>
  );
  return (
    cards.length > 0 && (
      <div class="panel">
        <h2>
          {title}
          <small>{` ${standing} of ${cards.length} standing`}</small>
        </h2>
        <ul>{cards.filter((card) => rows.includes(card)).map(row)}</ul>
      </div>
    )
  );
}

/** Of a crowd, the rows go to players' characters, then the large, then the wounded. */
function interest(card: Card) {
  if (card.down) return 0;
  return (card.player ? 100 : 0) + 2 * card.size + +((healthLeft(card) ?? 1) < 1);
}
