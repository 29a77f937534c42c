// One gesture does one thing. By the second tap of a double tap, the page has usually moved on.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 32;
/** Controls that send nothing, and that people press several times running. */
const REPEATABLE = ".stepper button, .map-views button, [data-repeats]";

export function ignoreDoubleTaps() {
  let first: MouseEvent | null = null;
  let byTouch = false;
  let isPressed = false;

  /**
   * A mouse is counted by the system, at the speed that its user has chosen. Safari counts no taps.
   */
  const isSecond = (click: MouseEvent) =>
    byTouch && first
      ? click.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < FINGER_PX
      : click.detail > 1 && click.detail % 2 === 0;

  const onClick = (click: MouseEvent) => {
    // The keyboard clicks too, and a label passes its own click on to its control.
    if (!isPressed || !click.detail) return;
    isPressed = false;
    const control = repeatable(click);
    if (isSecond(click) && !(control && first && control === repeatable(first))) swallow(click);
    else first = click;
  };

  const onKey = (key: KeyboardEvent) => {
    const isTyping = key.target instanceof HTMLTextAreaElement;
    if (key.repeat && key.key === "Enter" && !isTyping && !repeatable(key)) swallow(key);
  };

  const onPress = ({ pointerType }: PointerEvent) => {
    [isPressed, byTouch] = [true, pointerType !== "mouse"];
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

function repeatable({ target }: Event) {
  return target instanceof Element ? target.closest(REPEATABLE) : null;
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
