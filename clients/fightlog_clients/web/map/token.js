// A combatant on the map. Shape, not only colour, tells its side, its health and its turn.

/** @import { Card } from "frames" */
/** @import { Spot } from "./geometry.js" */
import { h, memo } from "../dom.js";
import { initials } from "../parts/badge.js";
import { share } from "../parts/meters.js";

/**
 * Health that is known only in words is drawn as so many quarters.
 * @type {Record<string, number>}
 */
export const QUARTERS = { unhurt: 4, hurt: 3, bloodied: 2, "barely standing": 1 };
/** The size at which a map's text is set, before it is scaled. */
export const FONT_PX = 16;
/** These say how a combatant is run or seen, and are no conditions. */
const ASIDES = ["Bot", "Out of sight"];

/**
 * @param {Card} card
 * @param {Spot} spot
 * @param {{ portrait: string | null, due?: boolean, selected?: boolean, aimed?: boolean }} state
 */
export function token(card, { x, y, size }, { portrait, due, selected, aimed }) {
  return standing(card, x, y, size, portrait, !!due, !!selected, !!aimed);
}

/** The corners of a unit square, which mark what a form is aimed at. */
export function sights() {
  return h("path.sights", { d: "M0 .3V0h.3M.7 0H1v.3M1 .7V1H.7M.3 1H0V.7" });
}

/**
 * Browsers lay out text badly at a font size below 1, so it is drawn large and scaled.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {number} height In squares.
 */
export function lettering(text, x, y, height) {
  return h("text", { transform: `translate(${x} ${y}) scale(${height / FONT_PX})` }, text);
}

/**
 * How much is left of the emptiest vital gauge, from 0 to 1, if this seat can tell.
 * @param {Card} card
 */
export function healthLeft({ meters }) {
  const shares = meters
    .filter((meter) => meter.vital)
    .flatMap((meter) => (meter.words ? (QUARTERS[meter.words] ?? 0) / 4 : (share(meter) ?? [])));
  return shares.length > 0 ? Math.min(1, ...shares) : null;
}

/** @param {Card} card */
export function inWords({ name, side, down, meters, tags }) {
  const health = meters
    .filter((meter) => meter.vital)
    .map(({ label, value, maximum, words }) =>
      words ? words : `${label} ${value}${maximum === null ? "" : ` of ${maximum}`}`,
    );
  const notes = [side === "foes" && "foe", down ? "down" : health, tags.map((tag) => tag.label)];
  return [name, ...notes.flat()].filter(Boolean).join(", ");
}

const standing = memo(
  /** @type {(card: Card, x: number, y: number, size: number, portrait: string | null, due: boolean, selected: boolean, aimed: boolean) => ReturnType<typeof h>} */
  (card, x, y, size, portrait, due, selected, aimed) => {
    const unseen = card.tags.some((tag) => tag.label === "Out of sight");
    const veiled = unseen || (card.secrecy && card.secrecy.presence !== "shown");
    const state = [card.side, card.down && "down", veiled && "veiled"];
    const own = card.yours && card.player !== null;
    const round = card.side === "party";
    return h(
      "g.token",
      {
        key: card.id,
        class: [...state, selected && "selected"],
        "--x": x,
        "--y": y,
        "--size": size,
      },
      h("title", {}, card.name),
      own && h("circle.own", { cx: 0.5, cy: 0.5, r: 0.62 }),
      selected && h("rect.halo", { width: 1, height: 1, rx: round ? 0.5 : 0.2 }),
      h("rect.body", { x: 0.08, y: 0.08, width: 0.84, height: 0.84, rx: round ? 0.42 : 0.14 }),
      portrait ? likeness(card, portrait) : name(card),
      card.down ? h("path.cross", { d: "M.2 .2l.6 .6m0-.6l-.6 .6" }) : health(card),
      !card.down && conditions(card),
      due && h("path.turn", { d: "M.3 -.16h.4l-.2 .3z" }),
      aimed && sights(),
    );
  },
);

/** @param {Card} card */
function name(card) {
  const letters = initials(card.name);
  return lettering(letters, 0.5, 0.49, letters.length > 2 ? 0.95 / letters.length : 0.4);
}

/**
 * Goblins that share a portrait are still told apart by their numbers.
 * @param {Card} card
 * @param {string} href
 */
function likeness(card, href) {
  const frame = { x: 0.14, y: 0.14, width: 0.72, height: 0.72 };
  const number = card.name.match(/\b\d{1,3}$/)?.[0];
  return [
    h("image", { href, ...frame, preserveAspectRatio: "xMidYMin slice" }),
    number && pin("numeral", number, 0.82, 0.66),
  ];
}

/** @param {Card} card */
function health(card) {
  const left = healthLeft(card);
  if (left === null) return null;
  return [
    h("path.track", { d: "M.16 .9h.68" }),
    h("path.health", {
      d: `M.16 .9h${0.68 * left}`,
      class: [left <= 0.5 && "low", card.meters.some(({ words }) => words) && "rough"],
    }),
  ];
}

/**
 * The first letters of one condition, or how many there are.
 * @param {Card} card
 */
function conditions({ tags }) {
  const [first, ...others] = tags.filter(({ label }) => !ASIDES.includes(label));
  if (!first) return null;
  const text = others.length ? `${others.length + 1}!` : [...first.label].slice(0, 2).join("");
  return pin("ailing", text, 0.84, 0.16);
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function pin(kind, text, x, y) {
  return h(
    "g.pin",
    { class: kind },
    h("circle", { cx: x, cy: y, r: 0.18 }),
    lettering(text, x, y, 0.21),
  );
}
