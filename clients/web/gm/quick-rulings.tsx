// The GM's commonest rulings on whoever is selected, each in one step.

import { clsx } from "clsx";
import type { Card, Meter } from "frames";
import type { Page } from "../app/session";
import type { Command } from "../offers/group-orders";
import { together } from "../offers/group-orders";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import { holdBack } from "./reserves";

/** What is typed for the cards that are `selected`, and for no others. `how` is what Enter does. */
export const tally = () => ({
  selected: "",
  amount: "",
  gauge: "",
  how: "subtract",
  sending: false,
});

export function quickRulings(page: Page, cards: Card[]) {
  const rule = (orders: Command[]) => page.seat.act(together(orders), []);
  const afflicted = cards.flatMap((card) =>
    conditionsOf(page, card).map((name) => ({ combatant: card.id, name })),
  );
  const ending = (condition: string) => {
    const orders = afflicted.filter(({ name }) => name === condition);
    const onClick = () => rule(orders.map((order) => ({ type: "end_condition", ...order })));
    return (
      <button key={condition} class="chip" onClick={onClick}>
        <Icon name="close" />
        {`End ${condition}`}
      </button>
    );
  };
  const hidden = cards.every((card) => card.secrecy?.presence !== "shown");
  const presence = hidden ? "shown" : "hidden";
  const onClick = () =>
    rule(cards.map(({ id }) => ({ type: "set_secrecy", combatant: id, presence })));
  return [
    harm(page, cards),
    cards.every((card) => !card.player) && (
      <>
        <button class="chip veil" onClick={onClick}>
          {hidden ? (
            <>
              <Icon name="eye" />
              Reveal
            </>
          ) : (
            <>
              <Icon name="hidden" />
              Hide
            </>
          )}
        </button>
        <button
          class="chip"
          title="Keep as reinforcements"
          onClick={() =>
            holdBack(
              page,
              cards.map(({ id }) => id),
            )
          }
        >
          Hold back
        </button>
      </>
    ),
    [...new Set(afflicted.map(({ name }) => name))].map(ending),
    cards.every((card) => !card.player) && alreadySeen(page, cards),
  ];
}

/** Hiding someone, or giving them an alias, takes nothing out of the players' story. */
function alreadySeen({ live }: Page, cards: Card[]) {
  if (live.phase === "preparing") return null;
  const seen = cards.flatMap(({ id }) => live.seen_as[id] ?? []);
  const text =
    seen.length === 0
      ? `Players have not seen ${cards.length > 1 ? "them" : "it"}.`
      : cards.length > 1
        ? `Players have already seen ${cards.filter(({ id }) => id in live.seen_as).length} of them.`
        : `Players have already seen it as ${seen.join(" and as ")}.`;
  return <small class="seen">{text}</small>;
}

/** A card's tags hold more than conditions. The ruling that ends one knows which are which. */
function conditionsOf({ live }: Page, card: Card) {
  const [who] = live.offers.find(({ key }) => key === "end_condition")?.fields ?? [];
  const own = who?.kind === "choice" ? who.choices.find(({ value }) => value === card.id) : null;
  const [which] = own?.fields ?? [];
  return which?.kind === "choice" ? which.choices.map(({ value }) => String(value)) : [];
}

function harm({ seat, keepForFight, redraw }: Page, cards: Card[]) {
  const entered = keepForFight(tally);
  const selected = cards.map(({ id }) => id).join();
  if (entered.selected !== selected) Object.assign(entered, tally(), { selected });
  const gauges = new Map(cards.flatMap((card) => card.meters.map((one) => [one.key, one])));
  const all = [...gauges.values()];
  const gauge = gauges.get(entered.gauge) ?? all.find(isLife) ?? all[0];
  if (!gauge) return null;
  const rule = async (how: string) => {
    if (entered.sending) return;
    const ruling = { gauge: gauge.key, how, value: Number(entered.amount) };
    const orders = cards
      .filter((card) => card.meters.some(({ key }) => key === gauge.key))
      .map(({ id }) => ({ type: "set_gauge", combatant: id, ...ruling }));
    entered.sending = true;
    const accepted = await seat.act(together(orders), []);
    if (accepted && entered.selected === selected) Object.assign(entered, tally());
    entered.sending = false;
    redraw();
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    rule(entered.how);
  };
  const enter = (name: "amount" | "gauge") =>
    withText((text) => {
      entered[name] = text;
      redraw();
    });
  const send = (how: string, label: string) => {
    const onClick = ({ currentTarget }: Event) => {
      if ((currentTarget as HTMLButtonElement).form?.reportValidity()) rule(how);
    };
    return (
      <button class={clsx(entered.how === how && "primary")} type="button" onClick={onClick}>
        {label}
      </button>
    );
  };
  return (
    <form class="harm" onSubmit={onSubmit}>
      <input
        type="number"
        inputmode="numeric"
        min={1}
        max={1_000_000}
        required
        placeholder="0"
        aria-label={`Amount of ${gauge.label}`}
        value={entered.amount}
        onInput={enter("amount")}
      />
      {send("subtract", gauge.vital ? "Damage" : "Spend")}
      {send("add", gauge.vital ? "Heal" : "Restore")}
      {all.length > 1 && (
        <select aria-label="Which gauge" value={gauge.key} onChange={enter("gauge")}>
          {all.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
      )}
    </form>
  );
}

function isLife({ vital, value }: Meter) {
  return vital && value !== 0;
}
