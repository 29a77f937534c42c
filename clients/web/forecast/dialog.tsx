// The GM's forecast: bots play the fight on from this moment, many times over.

import type { Dial } from "frames";
import type { Page } from "../app/session";
import { legacy } from "../app/session";
import { withText } from "../ui/events";
import { drawnOutlook } from "./charts";
import { ForecastState } from "./forecast-state";

const RUNS = [200, 1000, 5000];

const fresh = () => new ForecastState();

export function openForecast({ dialogs, seat, redraw, keepForFight, live }: Page) {
  const forecastState = keepForFight(fresh);
  const closed = () =>
    forecastState.progress?.running !== false && forecastState.stop(seat, redraw);
  dialogs.open({ title: "Forecast", wide: true, body: legacy(panel), closed });
  const { progress } = forecastState;
  if (progress?.seq !== live.seq || progress.played < progress.wanted) {
    forecastState.progress = null;
    forecastState.start(seat, redraw);
  }
}

function panel(page: Page) {
  const forecastState = page.keepForFight(fresh);
  const { progress, trouble } = forecastState;
  return (
    <div class="forecast">
      {controls(page, forecastState)}
      {trouble && (
        <p class="trouble" role="alert">
          {trouble}
        </p>
      )}
      {progress && (
        <div class="how-far">
          <progress aria-label="Runs" max={progress.wanted} value={progress.played} />
          <span>{`${progress.played.toLocaleString()} runs from #${progress.seq}`}</span>
          <span role="status">{status(page, forecastState)}</span>
        </div>
      )}
      {progress?.outlook && drawnOutlook(progress.outlook)}
      {progress?.outlook && page.live.reserves.length > 0 && (
        <small>Bots send in no reserves, so the forecast leaves them out.</small>
      )}
    </div>
  );
}

function status({ live }: Page, { progress }: ForecastState) {
  if (progress?.running) return "Playing…";
  if (progress?.seq !== live.seq) return "The fight has moved on since.";
  return progress.played < progress.wanted ? "Stopped." : "Done.";
}

function controls({ seat, redraw }: Page, forecastState: ForecastState) {
  const { runs, against, progress } = forecastState;
  const dials = progress?.dials ?? [];
  const dial = dials.find(({ option }) => option === against?.option);
  const change = (changes: Partial<ForecastState>) => {
    Object.assign(forecastState, changes);
    redraw();
  };
  const pick = (option: string) => {
    const one = dials.find((candidate) => candidate.option === option);
    change({ against: one ? { option, value: othersOf(one)[0] ?? Number(one.value) + 1 } : null });
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    forecastState.start(seat, redraw);
  };
  return (
    <form onSubmit={onSubmit}>
      {menu(
        "Runs",
        String(runs),
        RUNS.map((count) => [String(count), count.toLocaleString()]),
        (text) => change({ runs: Number(text) }),
      )}
      {dials.length > 0 &&
        menu(
          "Compare",
          dial?.option ?? "",
          [["", "Nothing"], ...dials.map(({ option, label }) => [option, label])],
          pick,
        )}
      {dial &&
        against &&
        setting(dial, against.value, (value) =>
          change({ against: { option: dial.option, value } }),
        )}
      <button class="primary">Run</button>
      {/* Not `disabled`, which would drop the keyboard's focus. */}
      <button
        type="button"
        aria-disabled={!progress?.running}
        onClick={() => forecastState.stop(seat, redraw)}
      >
        Stop
      </button>
    </form>
  );
}

function setting(dial: Dial, value: Dial["value"], set: (value: Dial["value"]) => void) {
  const label = `Instead of ${spelt(dial.value)}`;
  const others = othersOf(dial);
  if (others.length === 0) {
    return (
      <label>
        {label}
        <input type="number" required value={String(value)} onInput={withText(set)} />
      </label>
    );
  }
  return menu(
    label,
    String(value),
    others.map((other) => [String(other), spelt(other)]),
    (text) => set(others.find((other) => String(other) === text) ?? value),
  );
}

/** @param choices Each a value and its words. */
function menu(label: string, value: string, choices: string[][], set: (value: string) => void) {
  const options = choices.map(([key, words]) => <option value={key}>{words}</option>);
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={withText(set)}>
        {options}
      </select>
    </label>
  );
}

function othersOf(dial: Dial) {
  return dial.values.filter((value) => value !== dial.value);
}

function spelt(value: Dial["value"]) {
  return typeof value === "boolean" ? (value ? "Yes" : "No") : String(value);
}
