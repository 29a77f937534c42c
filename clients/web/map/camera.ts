// Which part of a map is in its frame.

import { observable } from "../ui/observable";
import { type Box, clamp, contains, middleOfBox, type Point, padded } from "./geometry";

const LARGEST_SQUARE_PX = 160;
/** A small map is not blown up past this to fill its frame. */
const LARGEST_FITTED_SQUARE_PX = 90;

export class Camera {
  /** The point of the map in the middle of the frame. */
  @observable accessor centre: Point = [0, 0];
  /** Pixels to a square. */
  @observable accessor scale = 1;
  /** The frame's size in pixels, which is nothing until it has been laid out. */
  @observable accessor frame = { width: 0, height: 0 };
  /** Whether a person has moved it, after which it no longer frames the map by itself. */
  movedByUser = false;

  /** @param bounds Gives the whole map. */
  constructor(readonly bounds: () => Box) {}

  get hasFrame() {
    return this.frame.width > 0;
  }

  get shown(): Box {
    const [width, height] = [this.frame.width / this.scale, this.frame.height / this.scale];
    return { x: this.centre[0] - width / 2, y: this.centre[1] - height / 2, width, height };
  }

  get canZoomIn() {
    return this.scale < LARGEST_SQUARE_PX;
  }

  get canZoomOut() {
    return this.scale > this.scaleFor(this.bounds());
  }

  scaleFor({ width, height }: Box) {
    return Math.min(this.frame.width / width, this.frame.height / height, LARGEST_FITTED_SQUARE_PX);
  }

  /** @param pixel From the frame's top left corner. */
  pointAt([left, top]: Point): Point {
    const { x, y } = this.shown;
    return [x + left / this.scale, y + top / this.scale];
  }

  fit(box: Box) {
    this.#set(middleOfBox(box), this.scaleFor(box));
  }

  showAll() {
    this.movedByUser = true;
    this.fit(this.bounds());
  }

  /** @param pixels How far the map is dragged. */
  pan([right, down]: Point) {
    const [x, y] = this.centre;
    this.movedByUser = true;
    this.#set([x - right / this.scale, y - down / this.scale], this.scale);
  }

  /** @param pivot The point of the map that stays where it is. */
  zoom(factor: number, [x, y]: Point = this.centre) {
    const scale = clamp(this.scale * factor, this.scaleFor(this.bounds()), LARGEST_SQUARE_PX);
    const nearer = this.scale / scale;
    this.movedByUser = true;
    this.#set([x + (this.centre[0] - x) * nearer, y + (this.centre[1] - y) * nearer], scale);
  }

  /** Turns to a point, unless it is well in view already. */
  follow(point: Point) {
    if (!contains(padded(this.shown, -0.4), point)) this.#set(point, this.scale);
  }

  /** The map cannot be dragged out of its frame, and one that fits stays in the middle. */
  #set([x, y]: Point, scale: number) {
    const [bounds, frame] = [this.bounds(), this.frame];
    const within = (wanted: number, start: number, length: number, pixels: number) => {
      // The slack lets an edge be pulled out from under the buttons that float over the frame.
      const slack = this.movedByUser && scale > this.scaleFor(bounds) ? 48 / scale : 0;
      const range = Math.max(0, (length - pixels / scale) / 2 + slack);
      return clamp(wanted, start + length / 2 - range, start + length / 2 + range);
    };
    this.scale = scale;
    this.centre = [
      within(x, bounds.x, bounds.width, frame.width),
      within(y, bounds.y, bounds.height, frame.height),
    ];
  }
}
