// Which part of a map is in its frame.

import type { Box, Point } from "./geometry";
import { clamp, grown, holds } from "./geometry";

const LARGEST_SQUARE_PX = 160;
/** A small map is not blown up past this to fill its frame. */
const ROOMY_SQUARE_PX = 90;

export class Camera {
  /** The point of the map in the middle of the frame. */
  centre: Point = [0, 0];
  /** Pixels to a square. */
  scale = 1;
  /** The frame's size in pixels, which is nothing until it has been laid out. */
  frame = { width: 0, height: 0 };
  /** The whole map. */
  bounds: Box = { x: 0, y: 0, width: 1, height: 1 };
  /** Whether a person has moved it, after which it no longer frames the map by itself. */
  handled = false;

  get shown(): Box {
    const [width, height] = [this.frame.width / this.scale, this.frame.height / this.scale];
    return { x: this.centre[0] - width / 2, y: this.centre[1] - height / 2, width, height };
  }

  get canZoomIn() {
    return this.scale < LARGEST_SQUARE_PX;
  }

  get canZoomOut() {
    return this.scale > this.scaleFor(this.bounds);
  }

  scaleFor({ width, height }: Box) {
    return Math.min(this.frame.width / width, this.frame.height / height, ROOMY_SQUARE_PX);
  }

  /** @param pixel From the frame's top left corner. */
  pointAt([left, top]: Point): Point {
    const { x, y } = this.shown;
    return [x + left / this.scale, y + top / this.scale];
  }

  fit(box: Box) {
    this.#set([box.x + box.width / 2, box.y + box.height / 2], this.scaleFor(box));
  }

  showAll() {
    this.handled = true;
    this.fit(this.bounds);
  }

  /** @param pixels How far the map is dragged. */
  pan([right, down]: Point) {
    const [x, y] = this.centre;
    this.handled = true;
    this.#set([x - right / this.scale, y - down / this.scale], this.scale);
  }

  /** @param pivot The point of the map that stays where it is. */
  zoom(factor: number, [x, y]: Point = this.centre) {
    const scale = clamp(this.scale * factor, this.scaleFor(this.bounds), LARGEST_SQUARE_PX);
    const nearer = this.scale / scale;
    this.handled = true;
    this.#set([x + (this.centre[0] - x) * nearer, y + (this.centre[1] - y) * nearer], scale);
  }

  /** Turns to a point, unless it is well in view already. */
  follow(point: Point) {
    if (!holds(grown(this.shown, -0.4), point)) this.#set(point, this.scale);
  }

  /** The map cannot be dragged out of its frame, and one that fits stays in the middle. */
  #set([x, y]: Point, scale: number) {
    const { bounds, frame } = this;
    const within: (wanted: number, start: number, length: number, pixels: number) => number = (
      wanted,
      start,
      length,
      pixels,
    ) => {
      // The slack lets an edge be pulled out from under the buttons that float over the frame.
      const slack = this.handled && scale > this.scaleFor(bounds) ? 48 / scale : 0;
      const play = Math.max(0, (length - pixels / scale) / 2 + slack);
      return clamp(wanted, start + length / 2 - play, start + length / 2 + play);
    };
    this.scale = scale;
    this.centre = [
      within(x, bounds.x, bounds.width, frame.width),
      within(y, bounds.y, bounds.height, frame.height),
    ];
  }
}
