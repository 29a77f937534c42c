// Filling in a form by tapping a combatant or a place.

import type { Offer, View } from "frames";
import type { Draft, Field, Place, Value } from "./forms";
import { fill, lists, slot, toggled } from "./forms";

export type Target = { combatant?: string; place?: Place | null };

/**
 * What to enter so that the form points at the target, or null if it has no field for it.
 * The field last touched comes first, then those in play, then one that another choice would bring.
 * @param lastTouched That field's slot.
 */
export function pointAt(
  offer: Offer,
  draft: Draft,
  view: View,
  target: Target,
  lastTouched = "",
): [string, Value][] | null {
  const filled = fill(offer.fields, draft, view);
  const takers = filled.flatMap((one) => {
    const value = taken(one.field, target, view);
    return value === undefined ? [] : [{ one, value }];
  });
  const best =
    takers.find(({ one }) => slot(one.field) === lastTouched) ??
    takers.find(({ value }) => value === target.combatant) ??
    takers[0];
  if (best) {
    const { one, value } = best;
    return [[slot(one.field), one.field.kind === "choices" ? toggled(one, value) : value]];
  }
  for (const { field } of filled) {
    for (const choice of field.kind === "choice" ? field.choices : []) {
      const brought = pointAt({ ...offer, fields: choice.fields }, draft, view, target);
      if (brought) return [[slot(field), choice.value], ...brought];
    }
  }
  return null;
}

function taken(field: Field, { combatant, place }: Target, view: View): Value | undefined {
  if (combatant && lists(field, combatant, view)) return combatant;
  if (place && (field.kind === "place" || lists(field, place, view))) return place;
  return undefined;
}
