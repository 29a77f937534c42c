// What the open form is aimed at, and what its effect would cover.

import type { Filled, Place } from "../../offers/forms";
import { covered, roundAbout } from "../areas";
import type { Point } from "../geometry";
import { boxOf, centreOf, feetBetween, holds, tiled } from "../geometry";
import type { Figure } from "../layout";
import type { Surface } from "../surface";
import { distance, region } from "./marks";
import { sights } from "./token";

export interface Aim {
  /** Among them are the combatants and zones that are picked. */
  values: unknown[];
  squares: Point[];
  area: Point[];
  /** Whoever stands in the area. */
  caught: Figure[];
  actor: Figure | undefined;
}

export function aimOf(surface: Surface): Aim {
  const { page, plan } = surface;
  const offer = page.readOnly ? undefined : page.ui.openOffer;
  const filled = offer ? page.ui.filled(offer) : [];
  const values = filled.flatMap(({ field, value }) => {
    if (field.kind === "choices") return value as unknown[];
    return ["combatant", "place", "choice"].includes(field.kind) ? [value] : [];
  });
  const area = filled.flatMap((one) => areaOf(surface, one));
  const caught = plan.figures.filter(({ spot }) => area.some((at) => holds(boxOf(spot), at)));
  const squares = values.filter((value) => Array.isArray(value)) as Point[];
  return { values, squares, area, caught, actor: surface.figure(offer?.combatant) };
}

export function underTokens({ plan }: Surface, { values, area }: Aim) {
  const zones = values.flatMap((one) => (typeof one === "string" && plan.boxAt(one)) || []);
  return (
    <>
      {area.length > 0 && <path class="area" d={tiled(area)} />}
      {zones.map(region)}
    </>
  );
}

export function overTokens({ camera }: Surface, { squares, actor }: Aim) {
  return squares.map(([x, y]) => {
    const spot = { x, y, size: 1 };
    const feet = actor && feetBetween({ ...actor.spot, size: 1 }, spot);
    return (
      <>
        <g class="aim" transform={`translate(${x} ${y})`}>
          {sights()}
        </g>
        {actor && !!feet && distance(centreOf(actor.spot), centreOf(spot), feet, camera.scale)}
      </>
    );
  });
}

function areaOf(surface: Surface, { field, value }: Filled) {
  const { grid } = surface;
  if (!grid || !("area" in field) || !field.area) return [];
  const { shape, size_ft, origin } = field.area;
  const target = surface.figure(value);
  if (target && shape === "burst" && (origin ?? value) === value) {
    return roundAbout(grid, target.spot, size_ft);
  }
  const aim = (target?.card.place ?? value) as Place | undefined;
  return Array.isArray(aim) ? covered(grid, field.area, aim, surface.figure(origin)?.spot) : [];
}
