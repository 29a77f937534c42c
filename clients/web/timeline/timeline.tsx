import { clsx } from "clsx";
import type { View } from "frames";
import { useMemo } from "preact/hooks";
import { useSession } from "../app/session";
import { isFolded } from "../gm/panels";
import { tapCard } from "../offers/visible-offers";
import { useGradualList } from "../ui/gradual-drawing";
import { memoize } from "../ui/memoize";
import { ItemLabel, ItemTime, itemWords, type TimelineItem, timelineItems } from "./items";

const MOST_SHOWN = 24;
const NEW_IN_A_FRAME = 4;

/** It holds all that is drawn of it, so a list that waits for its frame costs nothing meanwhile. */
type Listed = TimelineItem & { key: unknown; now: number; isDue: boolean };

export function Timeline() {
  const { view } = useSession();
  const items = useMemo(() => listed(view), [view]);
  const shown = useGradualList(items.slice(0, MOST_SHOWN), NEW_IN_A_FRAME);
  if (items.length === 0) return null;
  return (
    <ol class="timeline" aria-label="Timeline">
      {shown.map((item, index) => itemElement(item, shown[index - 1]))}
      {items.length > MOST_SHOWN && <li>and {items.length - MOST_SHOWN} more</li>}
    </ol>
  );
}

function listed(view: View): Listed[] {
  const items = view.phase === "ended" ? [] : timelineItems(view);
  const { now } = view.timeline;
  const names = items.map(({ cards, at, text }) => `${cards[0].id} ${at} ${text}`);
  return items.map((item, index) => {
    const name = names[index] as string;
    const isDue = !item.expiry && view.waiting.includes(item.cards[0].id) && (item.at ?? 0) <= now;
    return { ...item, key: names.indexOf(name) === index ? name : index, now, isDue };
  });
}

const itemElement = memoize((item: Listed, previous: Listed | undefined) => (
  <li key={item.key}>
    <ItemTime item={item} previous={previous} now={item.now} />
    <ItemButton item={item} />
  </li>
));

function ItemButton({ item }: { item: Listed }) {
  const session = useSession();
  const { you, ui } = session;
  const { isDue: due, expiry, cards } = item;
  const [card] = cards;
  const own = you.role === "player" && card.yours;
  const onClick = () => {
    if (cards.length === 1 || you.role !== "gm") return tapCard(session, card);
    ui.selectGroup(cards.map(({ id }) => id));
    ui.hasMenu = isFolded(session, "roster");
  };
  return (
    <button class={clsx({ due, expiry, own })} title={itemWords(item).join(": ")} onClick={onClick}>
      <ItemLabel item={item} />
    </button>
  );
}
