// The time, who acts, and who is next.

import { clsx } from "clsx";
import type { Card, View } from "frames";
import { isDeed } from "../cues/beats";
import type { CuePlayer } from "../cues/player";
import { ItemLabel, type TimelineItem, timelineItems } from "../timeline/items";

const MOST_NEXT = 6;

type Props = { view: View; cues: CuePlayer; title: string };

export function OrderPanel({ view, cues, title }: Props) {
  const isOn = view.phase === "fighting" || (view.phase === "ended" && !!cues.beat);
  const heading = isOn ? view.timeline.label : view.phase === "ended" && "The fight is over";
  const [now, next] = isOn ? nowAndNext(view, cues) : [undefined, []];
  return (
    <section class="panel order" aria-label="Timeline">
      <h2>{heading || title}</h2>
      {(now || next.length > 0) && (
        <ol>
          {now && <Turn item={now} when="Now" />}
          {next.slice(0, MOST_NEXT).map((item, index) => (
            <Turn item={item} when={index === 0 ? "Next" : ""} wait={waitFor(item, view)} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Turn({ item, when, wait }: { item: TimelineItem; when: string; wait?: string }) {
  return (
    <li class={clsx(when === "Now" && "acting")}>
      {(when || wait) && (
        <span class="when">
          {when}
          {wait && <small> {wait}</small>}{" "}
        </span>
      )}
      <ItemLabel item={item} />
    </li>
  );
}

/** In the heading's own word, such as "round 3" under "Round 2". */
function waitFor({ at }: TimelineItem, { timeline: { now, label } }: View) {
  const unit = label.match(/^(\p{L}+) \d/u)?.[1]?.toLowerCase() ?? "at";
  return at !== null && at > now ? `${unit} ${at}` : "";
}

/** Whoever is being shown to act, or else those for whom the table waits. */
export function actingIn(view: View, { beat }: CuePlayer) {
  if (!beat) return view.waiting;
  if (!beat.lead) return Object.keys(beat.paths);
  return beat.lead.by ? [beat.lead.by] : (beat.lead.on ?? []).slice(0, 1);
}

/** The view is ahead of the beat on show, so whoever is due in it may only be next. */
function nowAndNext(view: View, cues: CuePlayer): [TimelineItem | undefined, TimelineItem[]] {
  const [items, { beat }, { cards }] = [timelineItems(view), cues, cues.shown(view)];
  const acting = actingIn(view, cues).flatMap((id) => cards[id] ?? []) as [Card, ...Card[]];
  const due = items.filter(({ at, expiry }) => !expiry && (at ?? 0) <= view.timeline.now);
  const isActing = ({ cards }: TimelineItem) => cards.some(({ id }) => id === acting[0]?.id);
  const own =
    beat || acting.length > 0 ? due.slice(0, beat ? 1 : undefined).find(isActing) : due[0];
  const isAwaited = (item: TimelineItem) =>
    due.includes(item) && view.waiting.includes(item.cards[0].id);
  // An entry may say that its combatant "acts now", which is not yet so for those watching.
  const others = items.filter((item) => item !== own);
  const next = others
    .slice(
      Math.max(
        0,
        others.findIndex(({ expiry }) => !expiry),
      ),
    )
    .map((item) => (beat && isAwaited(item) ? { ...item, text: "" } : item));
  if (acting.length === 0 || (own && own === due[0] && !beat)) return [own, next];
  const text = !beat ? "is choosing" : !beat.lead ? "moves" : isDeed(beat.lead) && beat.lead.name;
  return [{ at: null, text: text || "", expiry: false, cards: acting }, next];
}
