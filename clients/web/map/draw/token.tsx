// A combatant on the map. Shape, not only colour, tells its side, its health and its turn.

import { clsx } from "clsx";
import type { Card } from "frames";
import { initials } from "../../roster/badge";
import { share } from "../../roster/meters";
import { memoize } from "../../ui/memoize";
import type { Spot } from "../geometry";

/** Health that is known only in words is drawn as so many quarters. */
export const QUARTERS: Record<string, number> = {
  unhurt: 4,
  hurt: 3,
  bloodied: 2,
  "barely standing": 1,
};
/** The size at which a map's text is set, before it is scaled. */
export const FONT_PX = 16;
/** These say how a combatant is run or seen, and are no conditions. */
const ASIDES = ["Bot", "Out of sight"];

export function token(
  card: Card,
  { x, y, size }: Spot,
  {
    portrait,
    due,
    selected,
    aimed,
  }: { portrait: string | null; due?: boolean; selected?: boolean; aimed?: boolean },
) {
  return standing(card, x, y, size, portrait, !!due, !!selected, !!aimed);
}

/** The corners of a unit square, which mark what a form is aimed at. */
export function sights() {
  return <path class="sights" d="M0 .3V0h.3M.7 0H1v.3M1 .7V1H.7M.3 1H0V.7" />;
}

/**
 * Browsers lay out text badly at a font size below 1, so it is drawn large and scaled.
 * @param height In squares.
 */
export function lettering(text: string | number, x: number, y: number, height: number) {
  return <text transform={`translate(${x} ${y}) scale(${height / FONT_PX})`}>{text}</text>;
}

/** How much is left of the emptiest vital gauge, from 0 to 1, if this seat can tell. */
export function healthLeft({ meters }: Card) {
  const shares = meters
    .filter((meter) => meter.vital)
    .flatMap((meter) => (meter.words ? (QUARTERS[meter.words] ?? 0) / 4 : (share(meter) ?? [])));
  return shares.length > 0 ? Math.min(1, ...shares) : null;
}

export function inWords({ name, side, down, meters, tags }: Card) {
  const health = meters
    .filter((meter) => meter.vital)
    .map(({ label, value, maximum, words }) =>
      words ? words : `${label} ${value}${maximum === null ? "" : ` of ${maximum}`}`,
    );
  const notes = [side === "foes" && "foe", down ? "down" : health, tags.map((tag) => tag.label)];
  return [name, ...notes.flat()].filter(Boolean).join(", ");
}

const standing = memoize(
  (
    card: Card,
    x: number,
    y: number,
    size: number,
    portrait: string | null,
    due: boolean,
    selected: boolean,
    aimed: boolean,
  ) => {
    const unseen = card.tags.some((tag) => tag.label === "Out of sight");
    const veiled = unseen || (card.secrecy && card.secrecy.presence !== "shown");
    const state = [card.side, card.down && "down", veiled && "veiled"];
    const own = card.yours && card.player !== null;
    const round = card.side === "party";
    return (
      <g
        key={card.id}
        class={clsx("token", ...state, selected && "selected")}
        style={{ "--x": x, "--y": y, "--size": size }}
      >
        <title>{card.name}</title>
        {own && <circle class="own" cx={0.5} cy={0.5} r={0.62} />}
        {selected && <rect class="halo" width={1} height={1} rx={round ? 0.5 : 0.2} />}
        <rect class="body" x={0.08} y={0.08} width={0.84} height={0.84} rx={round ? 0.42 : 0.14} />
        {portrait ? likeness(card, portrait) : name(card)}
        {card.down ? <path class="cross" d="M.2 .2l.6 .6m0-.6l-.6 .6" /> : health(card)}
        {!card.down && conditions(card)}
        {due && <path class="turn" d="M.3 -.16h.4l-.2 .3z" />}
        {aimed && sights()}
      </g>
    );
  },
);

function name(card: Card) {
  const letters = initials(card.name);
  return lettering(letters, 0.5, 0.49, letters.length > 2 ? 0.95 / letters.length : 0.4);
}

/** Goblins that share a portrait are still told apart by their numbers. */
function likeness(card: Card, href: string) {
  const frame = { x: 0.14, y: 0.14, width: 0.72, height: 0.72 };
  const number = card.name.match(/\b\d{1,3}$/)?.[0];
  return (
    <>
      <image href={href} {...frame} preserveAspectRatio="xMidYMin slice" />
      {number && pin("numeral", number, 0.82, 0.66)}
    </>
  );
}

function health(card: Card) {
  const left = healthLeft(card);
  if (left === null) return null;
  return (
    <>
      <path class="track" d="M.16 .9h.68" />
      <path
        class={clsx(
          "health",
          left <= 0.5 && "low",
          card.meters.some(({ words }) => words) && "rough",
        )}
        d={`M.16 .9h${0.68 * left}`}
      />
    </>
  );
}

/** The first letters of one condition, or how many there are. */
function conditions({ tags }: Card) {
  const [first, ...others] = tags.filter(({ label }) => !ASIDES.includes(label));
  if (!first) return null;
  const text = others.length ? `${others.length + 1}!` : [...first.label].slice(0, 2).join("");
  return pin("ailing", text, 0.84, 0.16);
}

function pin(kind: string, text: string, x: number, y: number) {
  return (
    <g class={clsx("pin", kind)}>
      <circle cx={x} cy={y} r={0.18} />
      {lettering(text, x, y, 0.21)}
    </g>
  );
}
