// The controls of a playhead: play, step, scrub, speed and jump.

import type { Outline } from "frames";
import { useRef } from "preact/hooks";
import { Form } from "../ui/controls";
import { withText } from "../ui/events";
import { Icon } from "../ui/icons";
import { type Playhead, SPEEDS } from "./playhead";

/** Marks that are closer than these would run together, so only the last of them is drawn. */
const NOTCHES = 60;

interface Props {
  playhead: Playhead;
  /** What the last moment is called. */
  endLabel: string;
  marks?: { seq: number; kind: string }[];
  /** Plays from the start, for a fight that goes no further. */
  onRestart?: () => void;
}

export function PlaybackControls({ playhead, endLabel, marks = [], onRestart }: Props) {
  const { at, seq, last, playing } = playhead;
  const restart = at === null && onRestart;
  const moving = playing || (at === null && !restart);
  const label = moving ? "Pause" : restart ? "Play again" : "Play from here";
  const toggle = restart || (() => playhead.toggle());
  const spaced = new Map(marks.map((mark) => [Math.round((mark.seq / last) * NOTCHES), mark]));
  return (
    <>
      <button class="bare" aria-label={label} title={label} onClick={toggle}>
        <Icon name={moving ? "pause" : "play"} />
      </button>
      <StepButton way="back" disabled={seq <= 1} onStep={() => playhead.step(-1)} />
      <span class="track">
        {Array.from(spaced.values(), (mark) => (
          <i class={mark.kind} style={{ "--along": (mark.seq - 1) / Math.max(1, last - 1) }} />
        ))}
        <input
          type="range"
          min={1}
          max={last}
          value={seq}
          aria-label="Scrub through the fight"
          aria-valuetext={at === null ? endLabel : `Moment ${seq} of ${last}`}
          onInput={withText((text) => playhead.visit(Number(text)))}
        />
      </span>
      <StepButton way="forward" disabled={at === null} onStep={() => playhead.step(1)} />
      <span class="position">{at === null ? endLabel : `#${seq}`}</span>
    </>
  );
}

type StepProps = { way: "back" | "forward"; disabled: boolean; onStep: () => void };

/** A truly disabled button would lose the focus. */
function StepButton({ way, disabled, onStep }: StepProps) {
  return (
    <button
      class="bare"
      aria-label={`One step ${way}`}
      title={`One step ${way}`}
      aria-disabled={disabled}
      data-repeats
      onClick={() => disabled || onStep()}
    >
      <Icon name={way} />
    </button>
  );
}

export function SpeedSelect({ playhead }: { playhead: Playhead }) {
  const onChange = withText((text) => (playhead.speed = Number(text)));
  return (
    <select
      class="speed"
      aria-label="Speed of the replay"
      value={playhead.speed}
      onChange={onChange}
    >
      {SPEEDS.map((speed) => (
        <option value={speed}>{speed}×</option>
      ))}
    </select>
  );
}

type JumpProps = { playhead: Playhead; outline: Outline | null; onJump?: () => void };

/** Takes a tick or round, or with `#` the number of a moment. */
export function JumpForm({ playhead, outline, onJump }: JumpProps) {
  const input = useRef<HTMLInputElement>(null);
  const unit = outline?.unit ?? "round";
  const range = outline && `up to ${outline.times.at(-1)?.[0] ?? 0}, or #${outline.last}`;
  const jump = () => {
    const typed = input.current?.value ?? "";
    const number = Number(typed.replace("#", ""));
    if (typed.includes("#")) playhead.hold(number);
    else playhead.jump(number);
    onJump?.();
  };
  return (
    <Form class="jump" onSubmit={jump}>
      <label>
        <span>Go to {unit}</span>
        <input
          ref={input}
          required
          autocomplete="off"
          pattern="\s*#?\s*\d{1,9}\s*"
          title={`The number of a ${unit}, or # and the number of a moment`}
          placeholder={range ?? undefined}
        />
      </label>
      <button>Go</button>
    </Form>
  );
}
