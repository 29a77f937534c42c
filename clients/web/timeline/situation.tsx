// How things stand: the clock, who is awaited, what is due, and notices.

import type { Notice } from "frames";
import { awaitedSeats, NudgeButton } from "../app/presence";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { firstSteps } from "../gm/first-steps";
import { isAwaited } from "../offers/visible-offers";
import { inBrief } from "../ui/wording";
import { timeline } from "./timeline";

const PHASES = { preparing: "Not yet begun", fighting: "In play", ended: "The fight is over" };

export function Situation() {
  const page = usePage();
  const { view, history, you, readOnly } = page;
  const { label, period_ms } = view.timeline;
  const yours = history.at === null && isAwaited(page);
  const own = ({ combatant }: Notice) => +!!view.cards[combatant ?? ""]?.yours;
  const awaited = awaitedSeats(page);
  const asked = history.at === null ? view.prompts.map(({ text }) => text) : [];
  const notices = view.notices.filter(({ text }) => !asked.includes(text));
  return (
    <section class="situation" aria-label="How things stand">
      <div class="now">
        <h2>{(view.phase === "fighting" && label) || PHASES[view.phase]}</h2>
        {period_ms !== null && <span class="tag">Running</span>}
        <p role="status">
          {yours && <strong class="call">Your move</strong>}
          {awaiting(page)}
        </p>
        {you.role === "gm" && !readOnly && (
          <NudgeButton seats={awaited} label={`Nudge ${inBrief(awaited)}`} />
        )}
      </div>
      {you.role === "gm" && !readOnly && firstSteps(page)}
      {timeline(page)}
      {notices.length > 0 && (
        <ul class="notices" aria-label="Notices" tabIndex={0}>
          {notices
            .toSorted((a, b) => own(b) - own(a))
            .map(({ text }) => (
              <li>{text}</li>
            ))}
        </ul>
      )}
    </section>
  );
}

/**
 * Players come first, since the GM may have to fetch them. A player is not told of themself.
 */
function awaiting({ view, you, seat, history }: Page) {
  const absent = (player: string | null) =>
    player &&
    you.role !== "spectator" &&
    history.at === null &&
    !seat.present.seats.includes(player);
  const names = view.waiting
    .flatMap((id) => view.cards[id] ?? [])
    .filter((card) => !(card.yours && you.role === "player" && history.at === null))
    .sort((a, b) => +!a.player - +!b.player)
    .map(({ name, player }) => (absent(player) ? `${name} (away)` : name));
  return names.length > 0 && ` Waiting for ${inBrief(names)}`;
}
