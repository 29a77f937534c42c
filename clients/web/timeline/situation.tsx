// How things stand: the clock, who is awaited, what is due, and notices.

import type { Notice } from "frames";
import { awaitedSeats, NudgeButton, seatPlaying } from "../app/presence";
import { type Session, useSession } from "../app/session";
import { Difficulty } from "../gm/difficulty";
import { FirstSteps } from "../gm/first-steps";
import { isAwaited } from "../offers/visible-offers";
import { inBrief } from "../ui/wording";
import { HouseRules } from "./house-rules";
import { Timeline } from "./timeline";

const PHASES = { preparing: "Not yet begun", fighting: "In play", ended: "The fight is over" };

export function Situation() {
  const session = useSession();
  const { view, history, you, readOnly } = session;
  const { label, period_ms } = view.timeline;
  const yours = history.at === null && isAwaited(session);
  const awaited = awaitedSeats(session);
  const runsFight = you.role === "gm" && !readOnly;
  return (
    <section class="situation" aria-label="How things stand">
      <div class="now">
        <h2>{(view.phase === "fighting" && label) || PHASES[view.phase]}</h2>
        {period_ms !== null && <span class="tag">Running</span>}
        <p role="status">
          {yours && <strong class="your-move">Your move</strong>}
          {waitingText(session)}
        </p>
        {runsFight && <NudgeButton seats={awaited} label={`Nudge ${inBrief(awaited)}`} />}
      </div>
      {runsFight && <FirstSteps />}
      {runsFight && <Difficulty />}
      <Timeline />
      <Notices />
      <HouseRules view={view} />
    </section>
  );
}

/** A seat's own come first. One that is also being asked as a question is not shown twice. */
function Notices() {
  const { view, history } = useSession();
  const own = ({ combatant }: Notice) => +!!view.cards[combatant ?? ""]?.yours;
  const asked = history.at === null ? view.prompts.map(({ text }) => text) : [];
  const notices = view.notices
    .filter(({ text }) => !asked.includes(text))
    .sort((a, b) => own(b) - own(a));
  if (notices.length === 0) return null;
  return (
    <ul class="notices" aria-label="Notices" tabIndex={0}>
      {notices.map(({ text }) => (
        <li>{text}</li>
      ))}
    </ul>
  );
}

/**
 * Players come first, since the GM may have to fetch them. A player is not told of themself.
 */
function waitingText({ view, you, seat, history }: Session) {
  const absent = (player: string | null) =>
    player &&
    you.role !== "spectator" &&
    history.at === null &&
    !seat.present.seats.includes(player);
  const names = view.waiting
    .flatMap((id) => view.cards[id] ?? [])
    .filter((card) => !(card.yours && you.role === "player" && history.at === null))
    .sort((a, b) => +!seatPlaying(a) - +!seatPlaying(b))
    .map((card) => (absent(seatPlaying(card)) ? `${card.name} (away)` : card.name));
  return names.length > 0 && ` Waiting for ${inBrief(names)}`;
}
