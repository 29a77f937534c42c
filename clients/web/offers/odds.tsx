// An offer's exact odds: a line on its button, and tables in its form.

import { clsx } from "clsx";
import type { Case, Catch, Odds } from "frames";
import type { ComponentChildren } from "preact";
import type { Page } from "../app/session";
import { Redrawn } from "../ui/bridge";
import type { Filled } from "./forms";
import { commandFrom } from "./forms";
import type { Order } from "./group-orders";
import { together } from "./group-orders";
import { OddsStore } from "./odds-store";

const newOddsStore = () => new OddsStore();

/**
 * Whom an area catches, and the first roll. With no form to show the others, the second too.
 */
export function oddsLines(page: Page, offer: Order, filled: Filled[]) {
  const most = filled.some(({ field }) => field.kind !== "faces") ? 1 : 2;
  return weighed(page, offer, filled, (odds, old, caught) => {
    const several = caught || new Set(odds.flatMap(({ about }) => about ?? [])).size > 1;
    const whose = ({ about }: Odds) => several && page.live.cards[about ?? ""]?.name;
    return (
      <>
        {odds.slice(0, most).map((one) => line(one, whose(one), old))}
        {caught && (
          <small
            class={clsx("catch", old && "old", caught.friends.length > 0 && "harms")}
          >{` ${caught.text}`}</small>
        )}
      </>
    );
  });
}

export function oddsTables(page: Page, offer: Order, filled: Filled[]) {
  return weighed(
    page,
    offer,
    filled,
    (odds, old) =>
      odds.length > 0 && <div class={clsx("odds", old && "old")}>{odds.map(table)}</div>,
  );
}

/**
 * A place for odds, which is drawn alone when they come, so that an update draws the page once.
 */
function weighed(
  { seat, keepForFight }: Page,
  offer: Order,
  filled: Filled[],
  show: (odds: Odds[], old: boolean, caught: Catch | null) => ComponentChildren,
) {
  if (offer.policy || ["clock", "history"].includes(offer.group)) return null;
  const command = wholeCommand(offer, filled);
  const oddsStore = keepForFight(newOddsStore);
  const contents = () => {
    const { odds, old, caught } = oddsStore.oddsOf(seat, offer.key, command);
    return show(odds, old, caught);
  };
  return (
    <span class="weighed">
      <Redrawn draw={contents} />
    </span>
  );
}

export function wholeCommand(offer: Order, filled: Filled[]) {
  const { command } = commandFrom(offer, filled);
  return together((offer.orders ?? [{}]).map((order) => ({ ...order, ...command })));
}

/** @param whose Given where the button names others too. */
function line(odds: Odds, whose: string | false | undefined, old: boolean) {
  const taken = odds.cases.find((each) => each.taken);
  return (
    <small class={clsx("chance", old && "old")} title={odds.title}>
      {taken && bar(odds, taken)}
      <span>{whose ? ` ${whose}: ${odds.brief}` : ` ${odds.brief}`}</span>
    </small>
  );
}

function table(odds: Odds) {
  const { title, cases, good } = odds;
  const outcomes = Object.keys(cases[0]?.chances ?? {}).filter((outcome) =>
    cases.some(({ chances }) => share(chances[outcome]) > 0),
  );
  const several = cases.length > 1;
  const row = (one: Case) => (
    <tr aria-current={several && one.taken ? "true" : undefined}>
      {several && <th scope="row">{one.label}</th>}
      {good.length > 0 && <td class="drawn">{bar(odds, one)}</td>}
      {outcomes.map((name) => (
        <td title={one.chances[name]}>{percent(one.chances[name])}</td>
      ))}
    </tr>
  );
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          {several && <td />}
          {good.length > 0 && <td />}
          {outcomes.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>{cases.map(row)}</tbody>
    </table>
  );
}

/** The successes, with the best at the left and the darkest. */
function bar({ good }: Odds, { chances }: Case) {
  const parts = good.map((name) => <i style={{ "--share": share(chances[name]) }} />);
  return (
    good.length > 0 && (
      <span class="odds-bar" aria-hidden="true">
        {parts}
      </span>
    )
  );
}

function share(fraction = "0/1") {
  const [ways, outOf] = fraction.split("/");
  return Number(ways) / Number(outOf);
}

/** Never rounded to a certainty. */
function percent(fraction = "0/1") {
  const [ways, outOf] = fraction.split("/");
  const exact = (100 * Number(ways)) / Number(outOf);
  if (exact > 0 && exact < 0.5) return "<1%";
  return exact >= 99.5 && exact < 100 ? ">99%" : `${Math.round(exact)}%`;
}
