// How hard the fight in preparation looks, from a quick forecast that follows each change to it.

import type { Progress } from "frames";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSession } from "../app/session";
import { Icon } from "../ui/icons";
import { counted, inBrief } from "../ui/wording";
import { couldBe } from "./charts";
import { forecastOf, openForecast } from "./dialog";
import { ForecastState } from "./forecast-state";

const SETTLE_MS = 700;

export function DifficultyLine() {
  const session = useSession();
  const { seat, live } = session;
  const quick = useMemo(() => new ForecastState(seat, true), [seat]);
  const isConnected = seat.connection.status === "live";
  // A patch keeps whatever it does not change, so talk and notes start no forecast.
  const fight = [live.cards, live.board, live.house_rules, seat.encounterId, isConnected];
  const changedAt = useMemo(() => live.seq, fight);
  useEffect(() => {
    const timer = isConnected ? setTimeout(() => quick.start(), SETTLE_MS) : 0;
    return () => {
      clearTimeout(timer);
      quick.discard();
    };
  }, fight);

  // It never shrinks, or the map below would jump under the GM's finger with each new answer.
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.style.minHeight = `${box.current.offsetHeight}px`;
  });

  // The full forecast has more runs, and the two must not disagree.
  const [best] = [quick.progress, forecastOf(session).progress]
    .filter((one) => one !== null)
    .filter(({ seq, outlook }) => seq >= changedAt && (outlook?.forecasts.length ?? 1) === 1)
    .sort((a, b) => b.played - a.played);
  const [verdict, details] = inWords(best, quick.fault, live.reserves.length > 0);
  return (
    <div ref={box} class="first-steps difficulty-line" role="group" aria-label="Difficulty">
      <button aria-busy={best?.running ?? !quick.fault} onClick={() => openForecast(session)}>
        <Icon name="gauge" />
        <span>
          <strong>{verdict}</strong>
          <small> {details}</small>
        </span>
      </button>
    </div>
  );
}

function inWords(progress: Progress | undefined, fault: string, hasReserves: boolean) {
  const [forecast] = progress?.outlook?.forecasts ?? [];
  if (!forecast?.difficulty) {
    if (progress?.running ?? !fault) return ["Difficulty…", "Bots are playing this fight."];
    return ["Difficulty unknown", `${forecast?.stalled || fault} Tap for a full forecast.`];
  }
  const { difficulty, runs, endings } = forecast;
  const unplayed = progress?.outlook?.unplayed?.map(({ name }) => name) ?? [];
  const leftOut = [...(hasReserves ? ["the reserves"] : []), ...unplayed];
  const details = [
    `From ${counted(runs, "run")} by bots${progress?.running ? " so far" : ""}`,
    endings.unfinished > 0 ? `, ${endings.unfinished} unfinished.` : ".",
    couldBe(difficulty),
    leftOut.length > 0 ? ` Not played in full: ${inBrief(leftOut, 2)}.` : "",
  ];
  return [`${difficulty.word}: ${difficulty.text}`, details.join("")];
}
