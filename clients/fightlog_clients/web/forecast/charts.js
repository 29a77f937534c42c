// A forecast, drawn: the chance of winning, how long it takes, and who pays for it.

/** @import { Fate, Forecast, Length, Outlook } from "frames" */
import { h, memo } from "../dom.js";

const SIDES = /** @type {const} */ ([
  ["party", "Party"],
  ["foes", "Foes"],
]);

export const drawnOutlook = memo((/** @type {Outlook} */ outlook) => {
  const { forecasts, caveat } = outlook;
  const paired = forecasts.length > 1;
  return [
    h("p.caveat", {}, caveat),
    paired && h("p.verdict", {}, verdict(outlook)),
    h("div.outlooks", { class: paired && "paired" }, forecasts.map(drawnForecast)),
  ];
});

/** @param {Forecast} forecast */
function drawnForecast(forecast) {
  const { label, length, fates } = forecast;
  return h(
    "section",
    {},
    label && h("h3", {}, label),
    h("div.overall", {}, winning(forecast), length && lasting(length)),
    h(
      "table.fates",
      {},
      SIDES.map(([side, name]) =>
        h(
          "tbody",
          { class: side },
          h(
            "tr",
            {},
            [name, "Falls", "Left"].map((text) => h("th", { scope: "col" }, text)),
          ),
          fates.filter((fate) => fate.side === side).map(faring),
        ),
      ),
    ),
  );
}

/** @param {Outlook} outlook */
function verdict({ forecasts, difference, identical }) {
  const label = forecasts[1]?.label;
  if (!difference) return "Too few runs finished to compare the two.";
  if (identical) return `With “${label}”, every run went just the same: it never came into play.`;
  const { share, low, high } = difference;
  const points = (/** @type {number} */ by) =>
    `${by < 0 ? "−" : "+"}${Math.abs(100 * by).toFixed(1)}`;
  return [
    `With “${label}”, the chance moves `,
    h("b", {}, `${points(share)} points`),
    ` (${points(low)} to ${points(high)}).`,
    low <= 0 && high >= 0 && " That could be luck.",
  ];
}

/**
 * An unfinished run is no loss.
 * @param {Forecast} forecast
 */
function winning({ runs, win_if_finished: win, endings, stalled }) {
  const { party: won, foes: lost, draw: drawn, unfinished } = endings;
  const counts = Object.entries({ won, lost, drawn, unfinished }).filter(([, runs]) => runs > 0);
  const finished = (runs - unfinished).toLocaleString();
  const headline = win
    ? [
        "The party wins ",
        h("b", {}, percent(win.share)),
        unfinished > 0 && ` of the ${finished} that finished`,
      ]
    : [
        h("b", {}, "No verdict"),
        `: ${unfinished.toLocaleString()} of ${runs.toLocaleString()} runs did not finish`,
      ];
  return h(
    "figure.winning",
    {},
    h("figcaption", {}, headline),
    win && h("div.gauge-of-wins", { "--share": win.share, "--low": win.low, "--high": win.high }),
    h(
      "small",
      {},
      win && `95% interval: ${percent(win.low)} to ${percent(win.high)} · `,
      counts.map(([how, runs]) => `${runs.toLocaleString()} ${how}`).join(", "),
    ),
    stalled && h("small", {}, `The first unfinished run: ${stalled}`),
  );
}

/** @param {Length} length */
function lasting({ unit, median, short, long, bars }) {
  const tallest = Math.max(...bars.map(({ runs }) => runs));
  const columns = bars.map(({ first, last, runs, won }) => {
    const said = `${first === last ? first : `${first} to ${last}`}: ${runs} runs, ${won} won`;
    return h(
      "li",
      { title: said, "--lost": (runs - won) / tallest, "--won": won / tallest },
      h("i.lost"),
      h("i.won"),
      h("span", { "aria-hidden": true }, first),
      h("span.unseen", {}, said),
    );
  });
  return h(
    "figure.lasting",
    {},
    h(
      "figcaption",
      {},
      "It lasts about ",
      h("b", {}, `${median} ${unit}${median === 1 ? "" : "s"}`),
    ),
    h("ol", {}, columns),
    h(
      "small",
      {},
      `From ${short} to ${long} in 8 runs of 10`,
      h("span", {}, h("i.won"), "won"),
      h("span", {}, h("i.lost"), "not won"),
    ),
  );
}

/** @param {Fate} fate */
function faring({ name, falls, ends_down, gauges }) {
  const spent = gauges.filter(({ vital, spent }) => !vital && spent >= 0.05);
  const outlay = spent.map((one) => `${one.label} ${one.spent.toFixed(1)}`).join(", ");
  const health = gauges.filter(({ vital }) => vital);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, outlay && h("small", {}, `Spends: ${outlay}`)),
    h(
      "td",
      {},
      h("span.risk", { "--share": falls }, percent(falls)),
      percent(ends_down) !== percent(falls) && h("small", {}, `${percent(ends_down)} end down`),
    ),
    h(
      "td",
      {},
      health.map(({ label, left, start }) =>
        h("div", {}, `${Math.round(left)} of ${start} ${label}`),
      ),
    ),
  );
}

/**
 * Only what never happened is 0%, and only what always did is 100%.
 * @param {number} share
 */
function percent(share) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "<1%";
  return whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}
