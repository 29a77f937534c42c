// After the fight: health over time, damage dealt and taken, and how the dice fell.

import { clsx } from "clsx";
import type { Luck, Outline, Report, Tally, Throws } from "frames";
import type { Page } from "../../app/session";
import { legacy } from "../../app/session";
import { memoize } from "../../ui/memoize";
import { sign } from "../icons";
import { action, onceAnswered } from "../panel/frame";
import { sidesChart, sparkline } from "./charts";

/** Below this many dice, luck is mostly noise, and the report says so. */
const FEW_DICE = 5;

export function reportButton(page: Page) {
  return action(sign("chart"), "Report", () => openReport(page));
}

export function openReport({ dialogs }: Page) {
  dialogs.open({ title: "Report", wide: true, body: legacy(report) });
}

function report({ history, dialogs }: Page) {
  const reply = history.queries.latest({ type: "report" }, "report");
  const outline = history.queries.latestOutline();
  return onceAnswered(reply, (answer) => outline && drawn(answer, outline, history, dialogs));
}

const drawn = memoize(
  (
    { title, unit, time, tallies, luck }: Report,
    outline: Outline,
    history: Page["history"],
    dialogs: Page["dialogs"],
  ) => {
    const goTo = (seq: number) => {
      dialogs.close();
      history.goTo(seq);
    };
    return (
      <div class="report" tabIndex={0} role="group" aria-label={title}>
        <p class="dateline">{`${title} · up to ${unit} ${time}`}</p>
        <section class="health">
          <h3>Health</h3>
          {sidesChart(tallies, outline, goTo)}
        </section>
        <section>
          <h3>Damage</h3>
          {damage(tallies, outline)}
        </section>
        <section>
          <h3>Luck</h3>
          {luck.length > 0 ? (
            <ul class="lucks">{luck.map(fortune)}</ul>
          ) : (
            <p class="empty">No player has rolled.</p>
          )}
        </section>
        <small>
          It counts only what your seat saw. Health that you know only in words is drawn by
          quarters.
        </small>
      </div>
    );
  },
);

function damage(tallies: Tally[], outline: Outline) {
  const most = Math.max(1, ...tallies.flatMap(({ dealt, taken }) => [dealt, taken]));
  const bar = (amount: number) => (
    <td>
      <span class="amount" style={{ "--share": amount / most }}>
        <b>{amount}</b>
      </span>
    </td>
  );
  const row = (tally: Tally) => (
    <tr key={tally.combatant} class={clsx(tally.side)}>
      <th scope="row">{tally.name}</th>
      {bar(tally.dealt)}
      {bar(tally.taken)}
      <td>
        {sparkline(tally, outline)}
        <span class="unseen">{lastSeen(tally)}</span>
      </td>
    </tr>
  );
  const side = (name: Tally["side"]) => {
    const members = tallies.filter((tally) => tally.side === name);
    return <tbody>{members.sort((a, b) => b.dealt - a.dealt).map(row)}</tbody>;
  };
  const heading = (text: string) => <th scope="col">{text}</th>;
  return (
    <table class="tallies">
      <thead>
        <tr>{["Who", "Dealt", "Taken", "Health"].map(heading)}</tr>
      </thead>
      {side("party")}
      {side("foes")}
    </table>
  );
}

function lastSeen({ health }: Tally) {
  const ends = health.map(({ label, readings }) => {
    const [, , value, , words] = readings.at(-1) ?? [];
    return `${label}: ${value ?? (words || "unseen")}`;
  });
  return ends.join(", ");
}

function fortune({ seat, dice, percentile, throws }: Luck) {
  const verdict =
    percentile >= 50
      ? `luckier than about ${percentile} in 100`
      : `unluckier than about ${100 - percentile} in 100`;
  const over = `${dice < FEW_DICE ? "only " : ""}${dice} ${dice === 1 ? "die" : "dice"}`;
  return (
    <li key={seat}>
      <p>
        <strong>{seat}</strong>
        <small>{` ${verdict}, over ${over}`}</small>
      </p>
      <div
        class={clsx("fortune", percentile < 50 && "ill")}
        style={{ "--along": percentile / 100 }}
      />
      <ul>{throws.map(average)}</ul>
    </li>
  );
}

function average({ purpose, count, sides, mean, expected, better_low }: Throws) {
  return (
    <li>
      <span>
        {`${purpose.replaceAll("_", " ")}, ${count}d${sides}`}
        {better_low && " (low is good)"}
      </span>
      <span>
        {" "}
        <b>{mean.toFixed(1)}</b>
        {` against ${expected.toFixed(1)}`}
      </span>
    </li>
  );
}
