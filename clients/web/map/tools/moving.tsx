// Picking tokens and moving them. The GM's drag is a ruling, and a player's fills in a move.

import type { Put } from "scene";
import { servedPicture } from "../../connection/pictures";
import type { Place } from "../../offers/forms";
import { pointAt } from "../../offers/targeting";
import { tapPlace, tapToken } from "../../offers/visible-offers";
import { workDoor } from "../doors";
import { distance, region } from "../draw/marks";
import { token } from "../draw/token";
import type { Point, Spot } from "../geometry";
import { apart, around, centreOf, clamp, feetBetween, squareAt } from "../geometry";
import type { Figure } from "../layout";
import { figureAt } from "../layout";
import type { Surface } from "../surface";
import type { Stroke, Tool } from "./index";

const DOOR_REACH = 0.25;
const NEAR_MISS_PX = 16;

export const select: Tool = {
  name: "Select",
  key: "S",
  icon: "M4 8V4h4m3 0h2m3 0h4v4m0 3v2m0 3v4h-4m-3 0h-2m-3 0H4v-4m0-3v-2",
  hint: "Drag a box round several tokens, or tap each. Then give them one order, or move them.",
  preview: (_, { from, to }) => region(around([from, to])),
  tap({ plan, page }, point) {
    const figure = figureAt(plan, point);
    if (figure) page.ui.selectAlso(figure.card.id);
    else page.ui.select(null);
  },
  finish(surface, { from, to, adding }) {
    const { ui } = surface.page;
    const { x, y, width, height } = around([from, to]);
    const ids = surface.plan.figures
      .filter(({ spot }) => spot.x < x + width && spot.x + spot.size > x)
      .filter(({ spot }) => spot.y < y + height && spot.y + spot.size > y)
      .map(({ card }) => card.id);
    ui.selectGroup([...new Set([...(adding ? ui.selection : []), ...ids])]);
    surface.take(move);
    return undefined;
  },
};

export const move: Tool = {
  name: "Pointer",
  key: "V",
  icon: "M5 3l14 8-6 2-2 6z",
  hint: "Tap a token, a place or a door. Drag a token to move it, or the ground to look about.",
  pans: (surface, point) => carried(surface, point).length === 0,
  tap(surface, point, adding) {
    const { page, plan } = surface;
    const [card, place] = [tapped(surface, point)?.card, plan.placeAt(point)];
    if (card && adding && page.you.role === "gm") page.ui.selectAlso(card.id);
    else if (card) tapToken(page, card);
    else if (!page.ui.openOffer && workDoor(surface, point, DOOR_REACH)) return;
    else if (place) tapPlace(page, place);
  },
  preview(surface, stroke) {
    if (boxes(surface, stroke)) return select.preview(surface, stroke);
    const moves = movesOf(surface, stroke);
    const lead = moves.find(({ figure }) => figure === figureAt(surface.plan, stroke.from));
    if (!lead) return null;
    const zone = !surface.grid && surface.plan.boxAt(lead.place);
    const [start, end] = [lead.figure.spot, lead.spot];
    const feet = feetBetween({ ...start, size: 1 }, { ...end, size: 1 });
    return (
      <>
        {zone ? region(zone) : distance(centreOf(start), centreOf(end), feet, surface.camera.scale)}
        <g class="ghosts">{moves.map(ghost)}</g>
      </>
    );
  },
  finish(surface, stroke) {
    if (boxes(surface, stroke)) return select.finish(surface, stroke);
    const { page } = surface;
    const orders: Put[] = movesOf(surface, stroke)
      .filter(({ figure, place }) => String(place) !== String(figure.card.place))
      .map(({ figure, place }) => ({ type: "put", combatant: figure.card.id, place }));
    const [first, second] = orders;
    if (!first) return undefined;
    if (page.you.role === "gm")
      return surface.act(second ? { type: "order_group", orders } : first);
    page.ui.select(first.combatant);
    tapPlace(page, first.place);
    return undefined;
  },
};

/**
 * Tokens can be smaller than a fingertip, so a form with no use for a place takes a near miss.
 */
function tapped({ page: { ui, live }, plan, camera }: Surface, point: Point) {
  const [hit, offer, place] = [figureAt(plan, point), ui.openOffer, plan.placeAt(point)];
  if (hit || !offer || pointAt(offer, ui.draft(offer), live, { place })) return hit;
  const off = ({ spot }: Figure) => apart(point, centreOf(spot)) - spot.size / 2;
  const near = plan.figures.filter((one) => off(one) * camera.scale < NEAR_MISS_PX);
  return near.sort((a, b) => off(a) - off(b))[0];
}

/** Whether the GM's stroke starts on nobody, and so draws a box to select. */
function boxes({ page, plan }: Surface, { from }: Stroke) {
  return page.you.role === "gm" && !figureAt(plan, from);
}

/** Whom a drag from here would take along: one, or the whole selection that it is among. */
function carried({ page, plan }: Surface, point: Point) {
  const figure = figureAt(plan, point);
  if (!figure || page.readOnly) return [];
  if (page.you.role !== "gm") return figure.card.yours ? [figure] : [];
  const { group } = page.ui;
  if (!group.includes(figure.card.id)) return [figure];
  return plan.figures.filter(({ card }) => group.includes(card.id));
}

/** On a grid they keep their formation, and stop together at the edge. */
function movesOf(
  surface: Surface,
  { from, to }: Stroke,
): { figure: Figure; place: Place; spot: Spot }[] {
  const { grid, plan } = surface;
  const figures = carried(surface, from);
  let [right, down] = [to[0] - from[0], to[1] - from[1]];
  if (grid) {
    const [start, end] = [squareAt(from), squareAt(to)];
    [right, down] = [end[0] - start[0], end[1] - start[1]];
    for (const { spot } of figures) {
      right = clamp(right, -spot.x, grid.width - spot.x - spot.size);
      down = clamp(down, -spot.y, grid.height - spot.y - spot.size);
    }
  }
  return figures.flatMap((figure) => {
    const spot = { ...figure.spot, x: figure.spot.x + right, y: figure.spot.y + down };
    const place = plan.placeAt(grid ? [spot.x, spot.y] : to);
    return place ? [{ figure, place, spot }] : [];
  });
}

function ghost({ figure: { card }, spot }: { figure: Figure; spot: Spot }) {
  return token(card, spot, { portrait: card.portrait && servedPicture(card.portrait) });
}
