// The controls of a playhead: play, step, scrub, speed and jump.

import { clsx } from "clsx";
import type { Outline } from "frames";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import type { Playhead } from "./playhead";
import { SPEEDS } from "./playhead";

/** Marks that are closer than these would run together, so only the last of them is drawn. */
const NOTCHES = 60;

/**
 * @param present What the last moment is called.
 * @param again Plays from the start, for a fight whose present stands still.
 */
export function playbackControls(
  playhead: Playhead,
  present: string,
  marks: { seq: number; kind: string }[],
  again?: () => void,
) {
  const { at, seq, last, playing } = playhead;
  const over = at === null && again;
  const moving = playing || (at === null && !over);
  const step = (label: string, way: 1 | -1) => {
    const spent = way < 0 ? seq <= 1 : at === null;
    const onClick = () => spent || playhead.step(way);
    return (
      <button
        class="bare"
        aria-label={label}
        title={label}
        aria-disabled={spent}
        data-repeats={true}
        onClick={onClick}
      >
        <Icon name={way < 0 ? "back" : "forward"} />
      </button>
    );
  };
  const spaced = new Map(marks.map((mark) => [Math.round((mark.seq / last) * NOTCHES), mark]));
  const notch = (mark: (typeof marks)[number]) => (
    <i class={clsx(mark.kind)} style={{ "--along": (mark.seq - 1) / Math.max(1, last - 1) }} />
  );
  const label = moving ? "Pause" : over ? "Play again" : "Play from here";
  return (
    <>
      <button
        class="bare"
        aria-label={label}
        title={label}
        onClick={over || (() => playhead.toggle())}
      >
        <Icon name={moving ? "pause" : "play"} />
      </button>
      {step("One step back", -1)}
      <span class="track">
        {Array.from(spaced.values(), notch)}
        <input
          type="range"
          min={1}
          max={last}
          value={String(seq)}
          aria-label="Scrub through the fight"
          aria-valuetext={at === null ? present : `Moment ${seq} of ${last}`}
          onInput={withText((text) => playhead.visit(Number(text)))}
        />
      </span>
      {step("One step forward", 1)}
      <span class="position">{at === null ? present : `#${seq}`}</span>
    </>
  );
}

export function speedChoice(playhead: Playhead) {
  return (
    <select
      class="speed"
      aria-label="Speed of the replay"
      value={String(playhead.speed)}
      onChange={withText((text) => playhead.setSpeed(Number(text)))}
    >
      {SPEEDS.map((speed) => (
        <option value={String(speed)}>{`${speed}×`}</option>
      ))}
    </select>
  );
}

/** Takes a tick or round, or with `#` the number of a moment. */
export function jumpForm(playhead: Playhead, outline: Outline | null, jumped?: () => void) {
  const unit = outline?.unit ?? "round";
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get("to"));
    const number = Number(typed.replace("#", ""));
    if (typed.includes("#")) playhead.hold(number);
    else playhead.jump(number);
    jumped?.();
  };
  return (
    <form class="jump" onSubmit={onSubmit} autocomplete="off">
      <label>
        <span>{`Go to ${unit}`}</span>
        <input
          name="to"
          required
          pattern={"\\s*#?\\s*\\d{1,9}\\s*"}
          title={`The number of a ${unit}, or # and the number of a moment`}
          placeholder={
            outline ? `up to ${outline.times.at(-1)?.[0] ?? 0}, or #${outline.last}` : undefined
          }
        />
      </label>
      <button>Go</button>
    </form>
  );
}
