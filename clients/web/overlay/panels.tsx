// The overlay's map, timeline and stakes. A panel with nothing to show is not drawn.

import type { View } from "frames";
import { servedPicture } from "../connection/pictures";
import type { Pings } from "../map/draw/pings";
import { stillMap } from "../map/layout";
import { badge } from "../roster/badge";
import { dues, marker } from "../timeline/timeline";
import { Icon } from "../ui/icons";

const MOST_DUE = 12;
const MOST_STAKES = 4;
/** A ping is sized as if the map were this tall, and grows with it as the rest does. */
const NOMINAL_MAP_PX = 500;

export function map(view: View, pings: Pings) {
  const drawn = stillMap(view, servedPicture, {
    marks: (plan, shown) => <g class="marks">{pings.draw(plan, NOMINAL_MAP_PX / shown.height)}</g>,
  });
  return (
    drawn && (
      <section class="battlefield" aria-label="Map">
        {drawn}
      </section>
    )
  );
}

export function timeline(view: View) {
  const { label, now } = view.timeline;
  const all = view.phase === "fighting" ? dues(view).slice(0, MOST_DUE) : [];
  const heading = { preparing: view.title, fighting: label, ended: "The fight is over" };
  const items = all.map(({ at, text, expiry, cards: [card, ...others] }, index) => {
    const who = others.length > 0 ? `${card.name} +${others.length}` : card.name;
    const [headline, detail] = expiry ? [`${text} ends`, who] : [who, text];
    return (
      <li>
        {at !== null && at !== all[index - 1]?.at && marker(at, now)}
        {expiry ? <Icon name="hourglass" /> : badge(card)}
        <span class="what">
          <strong>{headline}</strong>
          <small>{detail && ` ${detail}`}</small>
        </span>
      </li>
    );
  });
  return (
    <section class="panel coming" aria-label="Timeline">
      <h2>{heading[view.phase] || view.title}</h2>
      {items.length > 0 && <ol>{items}</ol>}
    </section>
  );
}

export function stakes({ notices }: View) {
  const open = notices.filter((notice) => notice.stakes);
  const items = open.slice(0, MOST_STAKES).map(({ text }) => <li>{text}</li>);
  const others = open.length - items.length;
  return (
    open.length > 0 && (
      <section class="panel stakes" aria-label="Open stakes">
        <h2>At stake</h2>
        <ul>{items}</ul>
        {others > 0 && <small>{`and ${others} more`}</small>}
      </section>
    )
  );
}
