// The map, under a camera that follows the action.

import { clsx } from "clsx";
import type { Pinged, View } from "frames";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { servedPicture } from "../connection/pictures";
import type { Seat } from "../connection/seat";
import { involvedIn } from "../cues/beats";
import { focusOf } from "../cues/focus";
import type { CuePlayer } from "../cues/player";
import { MapSvg } from "../map/draw/map-svg";
import { Pings } from "../map/draw/pings";
import { Tokens } from "../map/draw/token";
import { type Box, boxOf, enclosing } from "../map/geometry";
import { type Layout, layoutOf } from "../map/layout";
import { type Frame, type Shot, shotOf } from "./camera";
import { NamePlates } from "./name-plates";
import { actingIn } from "./order";

/** The map is laid out once at this size. The camera only transforms it, which needs no painting. */
const SQUARE_PX = 32;
const MOST_NAMED = 8;
const NAME_EM = 0.85;
/** A ping's label is drawn for text of this size. */
const USUAL_EM_PX = 16;

type Props = { view: View; cues: CuePlayer; seat: Seat };

export function FollowedMap({ view, cues, seat }: Props) {
  const shown = cues.shown(view);
  const layout = useMemo(() => layoutOf(shown) as Layout, [shown]);
  const [element, frame] = useFrame();
  const [ping, setPing] = useState<(Pinged & { seq: number }) | null>(null);
  const onPing = useMemo(() => (one: Pinged) => setPing({ ...one, seq: view.seq }), [view.seq]);
  const pinged = ping?.seq === view.seq ? layout.boxAt(ping.place) : undefined;
  const { bounds } = layout;
  const last = useMemo(() => ({ shot: null as Shot | null }), [frame, bounds.width, bounds.height]);
  const isMoving = !!last.shot;
  const subject = subjectOf(layout, cues, pinged);
  const shot =
    frame && (subject || !last.shot)
      ? shotOf(subject ?? bounds, bounds, frame, last.shot)
      : last.shot;
  last.shot = shot;
  const acting = actingIn(view, cues);
  const pixels = { width: bounds.width * SQUARE_PX, height: bounds.height * SQUARE_PX };
  return (
    <section ref={element} class="followed-map" aria-label="Map">
      {shot && frame && (
        <div
          class={clsx("camera", { moving: isMoving })}
          style={{ transform: cameraOf(shot, bounds) }}
        >
          <MapSvg
            view={shown}
            layout={layout}
            pictureAt={servedPicture}
            shown={bounds}
            pixels={pixels}
          >
            <Tokens
              view={{ ...shown, waiting: acting }}
              layout={layout}
              pictureAt={servedPicture}
            />
            <g class="marks">
              <NamePlates
                named={namedIn(layout, cues, acting)}
                tokens={layout.tokens}
                height={(NAME_EM * frame.em) / shot.scale}
              />
              <Pings
                seat={seat}
                layout={layout}
                scale={(shot.scale * USUAL_EM_PX) / frame.em}
                onPing={onPing}
              />
            </g>
          </MapSvg>
        </div>
      )}
    </section>
  );
}

/** Null keeps the last shot. With reduced motion, it is everyone who stands or has just fallen. */
function subjectOf(layout: Layout, cues: CuePlayer, pinged: Box | undefined) {
  const followed = cues.beat ?? cues.captioned;
  if (followed && !cues.isStill) return focusOf(followed, layout);
  const involved = followed ? involvedIn(followed) : [];
  const everyone = layout.tokens
    .filter(({ card }) => !card.down || involved.includes(card.id))
    .map(
      ({ card, spot }) => layout.zones.find(({ name }) => name === card.place)?.box ?? boxOf(spot),
    );
  return enclosing(pinged ? [...everyone, pinged] : everyone) ?? layout.bounds;
}

function cameraOf({ x, y, scale }: Shot, bounds: Box) {
  const [left, top] = [(bounds.x - x) * scale, (bounds.y - y) * scale];
  return `translate(${left}px, ${top}px) scale(${scale / SQUARE_PX})`;
}

/** A walker's name would reach the end of the path before the walker did. */
function namedIn({ tokens }: Layout, { beat, captioned }: CuePlayer, acting: string[]) {
  const ids = beat && !beat.lead ? [] : captioned ? involvedIn(captioned) : acting;
  const named = ids.length > MOST_NAMED ? ids.slice(0, 1) : ids;
  return tokens.filter(({ card }) => named.includes(card.id));
}

/** The element's lower padding is the part of it that a caption may cover. */
function useFrame() {
  const element = useRef<HTMLElement>(null);
  const [frame, setFrame] = useState<(Frame & { em: number }) | null>(null);
  useLayoutEffect(() => {
    const watched = element.current as HTMLElement;
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height: clear = 0 } = entry?.contentRect ?? {};
      const em = Number.parseFloat(getComputedStyle(watched).fontSize);
      setFrame(width && clear ? { width, height: watched.clientHeight, clear, em } : null);
    });
    observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  return [element, frame] as const;
}
