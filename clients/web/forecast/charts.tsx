// A forecast, drawn: the chance of winning, how long it takes, and who pays for it.

import { clsx } from "clsx";
import type { Fate, Forecast, Length, Outlook } from "frames";
import { memoize } from "../ui/memoize";

const SIDES = [
  ["party", "Party"],
  ["foes", "Foes"],
] as const;

export const drawnOutlook = memoize((outlook: Outlook) => {
  const { forecasts, caveat } = outlook;
  const paired = forecasts.length > 1;
  return (
    <>
      <p class="caveat">{caveat}</p>
      {paired && <p class="verdict">{verdict(outlook)}</p>}
      <div class={clsx("outlooks", paired && "paired")}>{forecasts.map(drawnForecast)}</div>
    </>
  );
});

function drawnForecast(forecast: Forecast) {
  const { label, length, fates } = forecast;
  return (
    <section>
      {label && <h3>{label}</h3>}
      <div class="overall">
        {winning(forecast)}
        {length && lasting(length)}
      </div>
      <table class="fates">
        {SIDES.map(([side, name]) => (
          <tbody class={clsx(side)}>
            <tr>
              {[name, "Falls", "Left"].map((text) => (
                <th scope="col">{text}</th>
              ))}
            </tr>
            {fates.filter((fate) => fate.side === side).map(faring)}
          </tbody>
        ))}
      </table>
    </section>
  );
}

function verdict({ forecasts, difference, identical }: Outlook) {
  const label = forecasts[1]?.label;
  if (!difference) return "Too few runs finished to compare the two.";
  if (identical) return `With “${label}”, every run went just the same: it never came into play.`;
  const { share, low, high } = difference;
  const points = (by: number) => `${by < 0 ? "−" : "+"}${Math.abs(100 * by).toFixed(1)}`;
  return (
    <>
      {`With “${label}”, the chance moves `}
      <b>{`${points(share)} points`}</b>
      {` (${points(low)} to ${points(high)}).`}
      {low <= 0 && high >= 0 && " That could be luck."}
    </>
  );
}

/** An unfinished run is no loss. */
function winning({ runs, win_if_finished: win, endings, stalled }: Forecast) {
  const { party: won, foes: lost, draw: drawn, unfinished } = endings;
  const counts = Object.entries({ won, lost, drawn, unfinished }).filter(([, runs]) => runs > 0);
  const finished = (runs - unfinished).toLocaleString();
  const headline = win
    ? [
        "The party wins ",
        <b>{percent(win.share)}</b>,
        unfinished > 0 && ` of the ${finished} that finished`,
      ]
    : [
        <b>No verdict</b>,
        `: ${unfinished.toLocaleString()} of ${runs.toLocaleString()} runs did not finish`,
      ];
  return (
    <figure class="winning">
      <figcaption>{headline}</figcaption>
      {win && (
        <div
          class="gauge-of-wins"
          style={{ "--share": win.share, "--low": win.low, "--high": win.high }}
        />
      )}
      <small>
        {win && `95% interval: ${percent(win.low)} to ${percent(win.high)} · `}
        {counts.map(([how, runs]) => `${runs.toLocaleString()} ${how}`).join(", ")}
      </small>
      {stalled && <small>{`The first unfinished run: ${stalled}`}</small>}
    </figure>
  );
}

function lasting({ unit, median, short, long, bars }: Length) {
  const tallest = Math.max(...bars.map(({ runs }) => runs));
  const columns = bars.map(({ first, last, runs, won }) => {
    const said = `${first === last ? first : `${first} to ${last}`}: ${runs} runs, ${won} won`;
    return (
      <li title={said} style={{ "--lost": (runs - won) / tallest, "--won": won / tallest }}>
        <i class="lost" />
        <i class="won" />
        <span aria-hidden={true}>{first}</span>
        <span class="unseen">{said}</span>
      </li>
    );
  });
  return (
    <figure class="lasting">
      <figcaption>
        It lasts about <b>{`${median} ${unit}${median === 1 ? "" : "s"}`}</b>
      </figcaption>
      <ol>{columns}</ol>
      <small>
        {`From ${short} to ${long} in 8 runs of 10`}
        <span>
          <i class="won" />
          won
        </span>
        <span>
          <i class="lost" />
          not won
        </span>
      </small>
    </figure>
  );
}

function faring({ name, falls, ends_down, gauges }: Fate) {
  const spent = gauges.filter(({ vital, spent }) => !vital && spent >= 0.05);
  const outlay = spent.map((one) => `${one.label} ${one.spent.toFixed(1)}`).join(", ");
  const health = gauges.filter(({ vital }) => vital);
  return (
    <tr>
      <th scope="row">
        {name}
        {outlay && <small>{`Spends: ${outlay}`}</small>}
      </th>
      <td>
        <span class="risk" style={{ "--share": falls }}>
          {percent(falls)}
        </span>
        {percent(ends_down) !== percent(falls) && <small>{`${percent(ends_down)} end down`}</small>}
      </td>
      <td>
        {health.map(({ label, left, start }) => (
          <div>{`${Math.round(left)} of ${start} ${label}`}</div>
        ))}
      </td>
    </tr>
  );
}

/** Only what never happened is 0%, and only what always did is 100%. */
function percent(share: number) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "<1%";
  return whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}
