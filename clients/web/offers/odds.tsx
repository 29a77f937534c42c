// An offer's exact odds: a line on its button, and tables in its form.

import { clsx } from "clsx";
import type { Case, Odds } from "frames";
import { perFight, useSession } from "../app/session";
import { commandFrom, type Filled } from "./forms";
import { type Order, together } from "./group-orders";
import { OddsStore } from "./odds-store";

interface Props {
  offer: Order;
  filled: Filled[];
}

const oddsStoreOf = perFight(({ seat }) => new OddsStore(seat));

export function wholeCommand(offer: Order, filled: Filled[]) {
  const { command } = commandFrom(offer, filled);
  return together((offer.orders ?? [{}]).map((order) => ({ ...order, ...command })));
}

function useOdds({ offer, filled }: Props) {
  const store = oddsStoreOf(useSession());
  const rolls = !offer.policy && offer.group !== "clock" && offer.group !== "history";
  return rolls ? store.oddsOf(offer.key, wholeCommand(offer, filled)) : null;
}

/** Whom an area catches, and the first roll. With no form to show the others, the second too. */
export function OddsLines(props: Props) {
  const session = useSession();
  const known = useOdds(props);
  if (!known) return null;
  const { odds, old, caught } = known;
  const most = props.filled.some(({ field }) => field.kind !== "faces") ? 1 : 2;
  const several = caught || new Set(odds.flatMap(({ about }) => about ?? [])).size > 1;
  return (
    <>
      {odds.slice(0, most).map((one) => {
        const taken = one.cases.find((each) => each.taken);
        const whose = several && session.live.cards[one.about ?? ""]?.name;
        return (
          <small class={clsx("chance", { old })} title={one.title}>
            {taken && one.good.length > 0 && <OddsBar good={one.good} chances={taken.chances} />}
            <span> {whose ? `${whose}: ${one.brief}` : one.brief}</span>
          </small>
        );
      })}
      {caught && (
        <small class={clsx("catch", { old, harms: caught.friends.length })}> {caught.text}</small>
      )}
    </>
  );
}

export function OddsTables(props: Props) {
  const known = useOdds(props);
  if (!known?.odds.length) return null;
  return (
    <div class={clsx("odds", known.old && "old")}>
      {known.odds.map((odds) => (
        <OddsTable {...odds} />
      ))}
    </div>
  );
}

function OddsTable({ title, cases, good }: Odds) {
  const outcomes = Object.keys(cases[0]?.chances ?? {}).filter((outcome) =>
    cases.some(({ chances }) => share(chances[outcome]) > 0),
  );
  const several = cases.length > 1;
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
      <tbody>
        {cases.map(({ label, taken, chances }) => (
          <tr aria-current={(several && taken) || undefined}>
            {several && <th scope="row">{label}</th>}
            {good.length > 0 && (
              <td class="drawn">
                <OddsBar good={good} chances={chances} />
              </td>
            )}
            {outcomes.map((name) => (
              <td title={chances[name]}>{percent(chances[name])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The successes, with the best at the left and the darkest. */
function OddsBar({ good, chances }: Pick<Odds, "good"> & Pick<Case, "chances">) {
  return (
    <span class="odds-bar" aria-hidden>
      {good.map((name) => (
        <i style={{ "--share": share(chances[name]) }} />
      ))}
    </span>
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
