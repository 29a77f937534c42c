// The map as one person is handling it: their camera, their tool, and the stroke under way.

import type { ComponentChildren } from "preact";
import type { Command } from "scene";
import type { Page } from "../app/session";
import { Camera } from "./camera";
import type { Point } from "./geometry";
import { centreOf } from "./geometry";
import type { Plan } from "./layout";
import { whereTheFightIs } from "./layout";
import type { Stroke, Tool } from "./tools/index";
import { toolsFor } from "./tools/index";
import { move } from "./tools/moving";

/** Below this a token cannot be read or tapped, so the map does not open whole. */
const SMALLEST_SQUARE_PX = 15;
const TAPPABLE_SQUARE_PX = 28;

export class Surface {
  camera = new Camera();
  tool: Tool = move;
  /** From where a drag began, or a first tap fell, to where the pointer is. */
  stroke: Stroke | null = null;
  /** A stroke that is over and still drawn: a measurement, or an edit that awaits its answer. */
  trace: Stroke | null = null;
  /** Where the mouse is, or the keyboard's cursor. */
  pointer: Point | null = null;
  byKeys = false;
  enlarged = false;
  /** Whether the GM is being offered fog for a map that has none. */
  askingFog = false;
  /** What a screen reader was last told. */
  said = "";
  /** Draws the map alone, so that a drag does not redraw the whole page. */
  redraw = () => {};
  #framed = "";
  #followed = "";
  page;
  plan;

  constructor(page: Page, plan: Plan) {
    this.page = page;
    this.plan = plan;
  }

  get grid() {
    const { board } = this.page.view;
    return board?.type === "grid" ? board : null;
  }

  /** The selected combatant, or else a player's own. */
  get ofInterest() {
    const { ui, you } = this.page;
    const own =
      you.role === "player" ? this.plan.figures.find(({ card }) => card.yours) : undefined;
    return this.figure(ui.selected) ?? own;
  }

  figure(id: unknown) {
    return this.plan.figures.find(({ card }) => card.id === id);
  }

  update(page: Page, plan: Plan) {
    this.page = page;
    this.plan = plan;
    this.camera.bounds = plan.bounds;
    if (!toolsFor(this).includes(this.tool)) this.take(move);
    this.aimCamera();
  }

  /** Frames a map that is new or has a new frame, and follows whoever is of interest. */
  aimCamera() {
    const { camera, ofInterest } = this;
    if (!camera.frame.width || !camera.frame.height) return;
    const framed = JSON.stringify([camera.frame, camera.bounds]);
    if (framed !== this.#framed) {
      if (camera.handled) camera.zoom(1);
      else this.#open();
    }
    const followed = JSON.stringify([ofInterest?.card.id, ofInterest?.card.place]);
    if (ofInterest && followed !== this.#followed) camera.follow(centreOf(ofInterest.spot));
    [this.#framed, this.#followed] = [framed, followed];
  }

  take(tool: Tool) {
    this.tool = tool;
    this.stroke = this.trace = null;
    this.askingFog = false;
    this.said = `${tool.name}. ${tool.hint}`;
  }

  /** A phone shows no tools on the small map, so none stays in hand. */
  enlarge(enlarged: boolean) {
    this.enlarged = enlarged;
    if (!enlarged) this.take(move);
    this.page.redraw();
  }

  /**
   * For a tool with no use for a single tap, two taps make a stroke.
   * @param adding Whether Shift is held.
   */
  tap(point: Point, adding: boolean) {
    if (this.stroke) this.finish({ ...this.stroke, to: point }, this.tool.continues);
    else if (this.tool.tap) this.tool.tap(this, point, adding);
    else this.begin(point, adding);
  }

  begin(from: Point, adding: boolean) {
    this.stroke = { from, to: from, adding };
    this.trace = null;
  }

  point(point: Point) {
    this.pointer = point;
    if (this.stroke) this.stroke = { ...this.stroke, to: point };
  }

  /** @param carryOn Whether the next stroke starts where this one ends. */
  async finish(stroke: Stroke, carryOn = false) {
    const { tool } = this;
    this.stroke = null;
    const done = tool.finish(this, stroke);
    if (done && carryOn) this.begin(stroke.to, false);
    this.trace = stroke;
    await done;
    if (this.trace === stroke && !tool.lingers) this.trace = null;
    this.redraw();
  }

  act(command: Command) {
    return this.page.seat.act(command, []);
  }

  sketch(): ComponentChildren {
    const { tool, stroke, trace, pointer } = this;
    return [
      trace && tool.preview(this, trace),
      stroke ? tool.preview(this, stroke) : pointer && tool.hover?.(this, pointer),
    ];
  }

  /** The whole map if it can be read, else the part where the fight is, else one's own corner. */
  #open() {
    const { camera, plan, ofInterest } = this;
    camera.fit(plan.bounds);
    if (camera.scale >= SMALLEST_SQUARE_PX) return;
    camera.fit(whereTheFightIs(plan));
    if (camera.scale >= SMALLEST_SQUARE_PX || !ofInterest || this.page.you.role !== "player")
      return;
    const [x, y] = centreOf(ofInterest.spot);
    const width = camera.frame.width / TAPPABLE_SQUARE_PX;
    camera.fit({ x: x - width / 2, y, width, height: 0 });
  }
}
