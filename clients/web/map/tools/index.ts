import type { ComponentChildren } from "preact";
import type { Point } from "../geometry";
import type { Surface } from "../surface";
import { door, erase, ground, room, wall } from "./building";
import { cover, reveal } from "./fog";
import { move, select } from "./moving";
import { ping, ruler } from "./ruler-and-ping";

export type Stroke = { from: Point; to: Point; adding: boolean };

export interface Tool {
  name: string;
  key: string;
  icon: string;
  hint: string;
  preview: (surface: Surface, stroke: Stroke) => ComponentChildren;
  finish: (surface: Surface, stroke: Stroke) => Promise<unknown> | undefined;
  tap?: (surface: Surface, point: Point, adding: boolean) => void;
  /** What a tap here would do. */
  hover?: (surface: Surface, point: Point) => ComponentChildren;
  /** Whether a drag from here pans. */
  pans?: (surface: Surface, point: Point) => boolean;
  /** Whether it works on the corners of squares. */
  onCorners?: boolean;
  /** Whether each tap starts a stroke where the last one ended. */
  continues?: boolean;
  /** Whether a finished stroke stays on show. */
  lingers?: boolean;
}

export const BUILDING = [wall, room, door, ground, erase];
export const FOGGING = [reveal, cover];
export const HANDLING = [move, select, ruler, ping];

/** The tools that this seat may use on the board that it is looking at. */
export function toolsFor({ page, grid }: Surface) {
  const plays = !page.readOnly && page.you.role !== "spectator";
  const runs = plays && page.you.role === "gm";
  return [
    move,
    ...(runs ? [select] : []),
    ...(grid ? [ruler] : []),
    ...(plays ? [ping] : []),
    ...(runs && grid ? BUILDING : []),
    ...(runs && page.view.fog ? FOGGING : []),
  ];
}
