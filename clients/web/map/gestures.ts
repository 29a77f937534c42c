// Fingers, a mouse and its wheel, as taps, strokes, pans and zooms.

import type { Point } from "./geometry";
import { apart } from "./geometry";
import type { Surface } from "./surface";

/** A press that wanders no further than this is still a tap. */
const SLOP_PX = 7;

/** The listeners for the element that frames the map. */
export function gestures(surface: Surface) {
  const { camera } = surface;
  const fingers: Map<number, Point> = new Map();
  let press: { pixel: Point; point: Point; pans: boolean; dragged: boolean } | null = null;

  function down(event: PointerEvent) {
    const pixel = pixelOf(event);
    const point = camera.pointAt(pixel);
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pixel);
    surface.byKeys = false;
    const pinching = fingers.size > 1;
    if (pinching) surface.stroke = null;
    const pans = event.button !== 0 || (!event.shiftKey && !!surface.tool.pans?.(surface, point));
    press = { pixel, point, pans: pans || pinching, dragged: pinching };
  }

  function move(event: PointerEvent) {
    const pixel = pixelOf(event);
    const last = fingers.get(event.pointerId);
    surface.byKeys = false;
    if (!last || !press) surface.point(camera.pointAt(pixel));
    else if (press.dragged || apart(press.pixel, pixel) > SLOP_PX) {
      if (!press.dragged && !press.pans) surface.begin(press.point, event.shiftKey);
      press.dragged = true;
      fingers.set(event.pointerId, pixel);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) pinch(other, last, pixel);
      else if (press.pans) camera.pan([pixel[0] - last[0], pixel[1] - last[1]]);
      else surface.point(camera.pointAt(pixel));
    }
  }

  function pinch(still: Point, from: Point, to: Point) {
    const between = camera.pointAt([(still[0] + from[0]) / 2, (still[1] + from[1]) / 2]);
    camera.zoom(apart(still, to) / apart(still, from) || 1, between);
    camera.pan([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
  }

  function up(event: PointerEvent) {
    fingers.delete(event.pointerId);
    if (press?.dragged && !press.pans && surface.stroke) surface.finish(surface.stroke);
  }

  function cancel(event: PointerEvent) {
    fingers.delete(event.pointerId);
    press = surface.stroke = null;
  }

  /**
   * A tap waits for its click, which would otherwise land on whatever the tap had just opened.
   */
  function click(event: MouseEvent) {
    if (press && !press.dragged) surface.tap(press.point, event.shiftKey);
    press = null;
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    const factor = 2 ** (-pixels / (event.ctrlKey ? 70 : 350));
    camera.zoom(factor, camera.pointAt(pixelOf(event)));
  }

  const drawn: <Given extends Event>(listener: (event: Given) => void) => (event: Given) => void =
    (listener) => (event) => {
      listener(event);
      surface.redraw();
    };

  return {
    onPointerDown: drawn(down),
    onPointerMove: drawn(move),
    onPointerUp: drawn(up),
    onPointerCancel: drawn(cancel),
    onPointerLeave: drawn(() => {
      if (!surface.byKeys) surface.pointer = null;
    }),
    onClick: drawn(click),
    onWheel: drawn(wheel),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

function pixelOf({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const { x, y } = (currentTarget as Element).getBoundingClientRect();
  return [clientX - x, clientY - y];
}
