import type { Glance, PlainAttack } from "frames";

export function attacksInBrief({ attacks }: Glance) {
  return attacks.map(inBrief).join(" · ") || "No attacks";
}

function inBrief({ name, bonus, damage, extra_damage = [] }: PlainAttack) {
  const dice = [damage, ...extra_damage.map((extra) => extra.dice)].join(" + ");
  return `${name} ${bonus < 0 ? "" : "+"}${bonus} (${dice})`;
}
