// Offers for several combatants at once, made out of those that each has alone.

import type { Offer, View } from "frames";
import { lists } from "./forms";

export type Command = Record<string, unknown>;

/** With `orders`, the form fills in each of them. */
export type Order = Offer & { orders?: Command[] };

/** One command, and so one step for undo, however many it holds. */
export function together(orders: Command[]): Command {
  const [only, ...others] = orders;
  return only && others.length === 0 ? only : { type: "order_group", orders };
}

/** Whether the offer starts by asking whom it is about. */
export function asksWho({ combatant, fields }: Offer) {
  return combatant === null && fields[0]?.name === "combatant";
}

export function ordersFor(view: View, group: string[]): Order[] {
  if (group.length < 2) return [];
  return [...inCommon(view, group), ...view.offers.flatMap((offer) => aimed(offer, view, group))];
}

/** The actions and replies that at least two of them have by the same name. */
function inCommon({ offers }: View, group: string[]) {
  const named: Map<string, Order & { orders: Command[] }> = new Map();
  const members = new Set(group);
  for (const offer of offers) {
    if (!members.has(offer.combatant ?? "") || !["action", "prompt"].includes(offer.group))
      continue;
    const order = named.get(offer.label) ?? { ...joint(offer, offer.label), orders: [] };
    order.orders.push(offer.command);
    named.set(offer.label, order);
  }
  return [...named.values()]
    .filter(({ orders }) => orders.length > 1)
    .map((order) => ({
      ...order,
      group: "action" as const,
      hint: reach(order, group),
    }));
}

/** An offer that asks who is for all of them, unless it would put them in one place. */
function aimed(offer: Offer, view: View, group: string[]): Order[] {
  const [who, ...fields] = offer.fields;
  const fits = asksWho(offer) && ["action", "ruling"].includes(offer.group);
  if (!fits || who?.kind !== "combatant" || fields.some(({ kind }) => kind === "place")) return [];
  const orders = group
    .filter((id) => lists(who, id, view))
    .map((combatant) => ({ ...offer.command, combatant }));
  const order = { ...joint(offer, offer.key), fields, orders, hint: reach({ orders }, group) };
  return orders.length > 0 ? [order] : [];
}

function joint(offer: Offer, name: string): Offer {
  return { ...offer, key: `together/${name}`, command: {}, combatant: null };
}

function reach({ orders }: { orders: Command[] }, { length }: string[]) {
  return orders.length === length ? `For all ${length}` : `For ${orders.length} of the ${length}`;
}
