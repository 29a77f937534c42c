// The controls of a playhead: play, step, scrub, speed and jump.

/** @import { Outline } from "frames" */
/** @import { Playhead } from "./playhead.js" */
import { h, withText } from "../dom.js";
import { icon } from "../parts/icons.js";
import { SPEEDS } from "./playhead.js";

/** Marks that are closer than these would run together, so only the last of them is drawn. */
const NOTCHES = 60;

/**
 * @param {Playhead} playhead
 * @param {string} present What the last moment is called.
 * @param {{ seq: number, kind: string }[]} marks
 * @param {() => void} [again] Plays from the start, for a fight whose present stands still.
 */
export function transport(playhead, present, marks, again) {
  const { at, seq, last, playing } = playhead;
  const over = at === null && again;
  const moving = playing || (at === null && !over);
  const step = (/** @type {string} */ label, /** @type {1 | -1} */ way) => {
    const spent = way < 0 ? seq <= 1 : at === null;
    const onclick = () => spent || playhead.step(way);
    return h(
      "button.bare",
      { "aria-label": label, title: label, "aria-disabled": spent, "data-repeats": true, onclick },
      icon(way < 0 ? "back" : "forward"),
    );
  };
  const spaced = new Map(marks.map((mark) => [Math.round((mark.seq / last) * NOTCHES), mark]));
  const notch = (/** @type {typeof marks[number]} */ mark) =>
    h("i", { class: mark.kind, "--along": (mark.seq - 1) / Math.max(1, last - 1) });
  const label = moving ? "Pause" : over ? "Play again" : "Play from here";
  return [
    h(
      "button.bare",
      { "aria-label": label, title: label, onclick: over || (() => playhead.toggle()) },
      icon(moving ? "pause" : "play"),
    ),
    step("One step back", -1),
    h(
      "span.track",
      {},
      Array.from(spaced.values(), notch),
      h("input", {
        type: "range",
        min: 1,
        max: last,
        value: String(seq),
        "aria-label": "Scrub through the fight",
        "aria-valuetext": at === null ? present : `Moment ${seq} of ${last}`,
        oninput: withText((text) => playhead.visit(Number(text))),
      }),
    ),
    step("One step forward", 1),
    h("span.position", {}, at === null ? present : `#${seq}`),
  ];
}

/** @param {Playhead} playhead */
export function speedChoice(playhead) {
  return h(
    "select.speed",
    {
      "aria-label": "Speed of the replay",
      value: String(playhead.speed),
      onchange: withText((text) => playhead.setSpeed(Number(text))),
    },
    SPEEDS.map((speed) => h("option", { value: String(speed) }, `${speed}×`)),
  );
}

/**
 * Takes a tick or round, or with `#` the number of a moment.
 * @param {Playhead} playhead
 * @param {Outline | null} outline
 * @param {() => void} [jumped]
 */
export function jumpForm(playhead, outline, jumped) {
  const unit = outline?.unit ?? "round";
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("to"));
    const number = Number(typed.replace("#", ""));
    if (typed.includes("#")) playhead.hold(number);
    else playhead.jump(number);
    jumped?.();
  };
  return h(
    "form.jump",
    { onsubmit, autocomplete: "off" },
    h(
      "label",
      {},
      h("span", {}, `Go to ${unit}`),
      h("input", {
        name: "to",
        required: true,
        pattern: "\\s*#?\\s*\\d{1,9}\\s*",
        title: `The number of a ${unit}, or # and the number of a moment`,
        placeholder: outline && `up to ${outline.times.at(-1)?.[0] ?? 0}, or #${outline.last}`,
      }),
    ),
    h("button", {}, "Go"),
  );
}
