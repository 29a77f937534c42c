// Everyone's health as the players know it, in no more room than a stream can spare.

import { clsx } from "clsx";
import type { Card, View } from "frames";
import { healthLeft } from "../map/draw/token";
import { Badge } from "../roster/badge";
import { Meters, Tags } from "../roster/meters";

const MOST_ROWS = 12;
const FEWEST_FOES = 4;

export function HealthPanels({ view: { roster, cards, waiting } }: { view: View }) {
  const everyone = roster.flatMap((id) => cards[id] ?? []);
  const party = everyone.filter(({ side }) => side === "party");
  const foes = everyone.filter(({ side }) => side === "foes");
  const forParty = Math.min(party.length, MOST_ROWS - Math.min(foes.length, FEWEST_FOES));
  if (everyone.length === 0) return null;
  return (
    <section class="health-panels" aria-label="Health">
      <Side title="Party" cards={party} rows={forParty} waiting={waiting} />
      <Side title="Foes" cards={foes} rows={MOST_ROWS - forParty} waiting={waiting} />
    </section>
  );
}

type SideProps = { title: string; cards: Card[]; rows: number; waiting: string[] };

function Side({ title, cards, rows, waiting }: SideProps) {
  if (cards.length === 0) return null;
  const chosen = cards.toSorted((a, b) => priority(b) - priority(a)).slice(0, rows);
  const shown = cards.filter((card) => chosen.includes(card));
  const standing = cards.filter(({ down }) => !down).length;
  return (
    <div class="panel">
      <h2>
        {title}
        <small>{` ${standing} of ${cards.length} standing`}</small>
      </h2>
      <ul>
        {shown.map((card) => (
          <li key={card.id} class={clsx({ down: card.down, due: waiting.includes(card.id) })}>
            <Badge card={card} />
            <div>
              <p>
                <strong>{card.name}</strong>
                <Tags card={card} />
              </p>
              <Meters card={{ ...card, meters: card.meters.filter(({ vital }) => vital) }} />
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Of a crowd, the rows go to players' characters, then the large, then the wounded. */
function priority(card: Card) {
  if (card.down) return 0;
  return (card.player ? 100 : 0) + 2 * card.size + +((healthLeft(card) ?? 1) < 1);
}
