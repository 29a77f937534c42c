// The map on a seat's page, with its tools.

import { signal } from "@preact/signals";
import { clsx } from "clsx";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { servedPicture } from "../connection/pictures";
import { useRedraws } from "../ui/bridge";
import { everyRender } from "../ui/rendering";
import { aimOf, overTokens, underTokens } from "./draw/aiming";
import { dot, region, signposts } from "./draw/marks";
import { Pings, pinged } from "./draw/pings";
import { gestures } from "./gestures";
import { press } from "./keys";
import type { Plan } from "./layout";
import { drawing, planOf, tokens } from "./layout";
import { Surface } from "./surface";
import { caption, palette, toolbar } from "./toolbar";
import { BUILDING, FOGGING, HANDLING } from "./tools/index";

/** What the keys do while the map has the focus. */
export const MAP_KEYS = [
  ["Arrows", "Move the cursor"],
  ["[ ]", "Go to the previous or next token"],
  ["Enter", "Tap, or finish a drag"],
  ["Shift+Arrows", "Drag"],
  ["U", "Open or close the door at the cursor"],
  ["+ − Z", "Zoom in, zoom out, show the whole map"],
  ...[...HANDLING, ...BUILDING, ...FOGGING].map(({ key, name }) => [key, name]),
];

const INSTRUCTIONS =
  "Map. Arrow keys move a cursor, square brackets go from token to token, and Enter taps. " +
  "Shift with the arrows drags, until Enter.";

const unmounted = (): { draw?: ReturnType<typeof mount> } => ({});

export function Board() {
  const page = usePage();
  const plan = planOf(page.view, servedPicture);
  if (!plan) return null;
  const kept = page.keepForFight(unmounted);
  kept.draw ??= mount(page, plan);
  return kept.draw(page, plan);
}

/** Makes what lasts as long as the fight is on show, and gives the function that draws it. */
function mount(first: Page, firstPlan: Plan) {
  const surface = new Surface(first, firstPlan);
  const { camera } = surface;
  const listeners = gestures(surface);
  const pings = new Pings(first.seat, (fresh) => {
    const at = fresh && pinged(surface.plan, fresh);
    if (at) surface.said = `${fresh.by.seat} points at ${[fresh.place].flat().join(", ")}`;
    if (at && fresh.by.role === "gm" && !surface.stroke) camera.follow(at);
    surface.redraw();
  });
  const resizes = new ResizeObserver(([entry]) => {
    if (!entry?.contentRect.width || !entry.contentRect.height) return;
    camera.frame = { width: entry.contentRect.width, height: entry.contentRect.height };
    surface.aimCamera();
    surface.redraw();
  });
  const watched = new WeakSet();
  const watch = (viewport: Element) => {
    if (!watched.has(viewport)) resizes.observe(viewport);
    watched.add(viewport);
  };

  const redraws = signal(0);
  surface.redraw = () => (redraws.value += 1);

  function Contents(_: { plan: Plan }) {
    useRedraws();
    redraws.value;
    const { page, plan, tool } = surface;
    const aim = aimOf(surface);
    const singledOut = (id: string) => ({
      selected: page.ui.isSelected(id),
      aimed: aim.values.includes(id) || aim.caught.some(({ card }) => card.id === id),
    });
    const laidOut = camera.frame.width > 0;
    return (
      <>
        {toolbar(surface)}
        {palette(surface)}
        <div class="map-frame">
          <div
            class="viewport"
            role="application"
            tabIndex={0}
            aria-label={INSTRUCTIONS}
            ref={everyRender(watch)}
            {...listeners}
            data-tool={tool.key}
          >
            {drawing(
              plan,
              laidOut ? camera.shown : plan.bounds,
              laidOut ? camera.frame : null,
              underTokens(surface, aim),
              tokens(page.view, plan, servedPicture, singledOut),
              <g class="marks">
                {overTokens(surface, aim)}
                {surface.sketch()}
                {cursor(surface)}
              </g>,
              <g class="marks">
                {laidOut && signposts(plan.figures, camera)}
                {pings.draw(plan, camera.scale)}
              </g>,
            )}
          </div>
          {caption(surface, aim)}
        </div>
      </>
    );
  }

  return (page: Page, plan: Plan) => {
    surface.update(page, plan);
    const { width, height } = plan.bounds;
    return (
      <section
        class={clsx("board", surface.enlarged && "enlarged", seesAll(page) && "all-seeing")}
        aria-label="Map"
        onKeyDown={(event: KeyboardEvent) => press(surface, event)}
        style={{ "--aspect": width / height }}
      >
        <Contents plan={plan} />
      </section>
    );
  };
}

/** The GM sees through fog, except while looking through another seat's eyes. */
function seesAll({ you, seat }: Page) {
  return you.role === "gm" && !seat.vantage?.seat;
}

function cursor({ byKeys, pointer, tool }: Surface) {
  if (!byKeys || !pointer) return null;
  const square = { x: pointer[0] - 0.5, y: pointer[1] - 0.5, width: 1, height: 1 };
  return <g class="cursor">{tool.onCorners ? dot(pointer) : region(square)}</g>;
}
