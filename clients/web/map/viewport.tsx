// The map through its camera. Each layer follows only what it shows, so a drag redraws no token.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { servedPicture } from "../connection/pictures";
import { whenCaughtUp } from "../ui/gradual-drawing";
import { MapSvg } from "./draw/map-svg";
import { Crosshairs, Distance, Dot, OffscreenArrows, Region } from "./draw/marks";
import { Pings } from "./draw/pings";
import { Tokens } from "./draw/token";
import { centreOf, feetBetween, squaresPath } from "./geometry";
import { gestureListeners } from "./gestures";
import { layoutOf } from "./layout";
import type { MapProps, MapState } from "./map-state";

const INSTRUCTIONS =
  "Map. Arrow keys move a cursor, square brackets go from token to token, and Enter taps. " +
  "Shift with the arrows drags, until Enter.";

export function Viewport({ map }: MapProps) {
  const { camera, layout, tool, session } = map;
  const frame = useCameraFrame(map);
  const listeners = useMemo(() => gestureListeners(map), [map]);
  return (
    <div
      ref={frame}
      class="viewport"
      role="application"
      tabIndex={0}
      aria-label={INSTRUCTIONS}
      data-tool={tool.key}
      data-repeats={tool.continues}
      {...listeners}
    >
      <MapSvg
        view={session.shown}
        layout={layout}
        pictureAt={servedPicture}
        shown={camera.hasFrame ? camera.shown : layout.bounds}
        pixels={camera.hasFrame ? camera.frame : null}
      >
        <AimedArea map={map} />
        <TokenLayer map={map} />
        <g class="marks">
          <AimedSquares map={map} />
          <ToolPreview map={map} />
        </g>
        <g class="marks">
          {camera.hasFrame && <Arrows map={map} />}
          <Pings seat={session.seat} layout={layout} scale={camera.scale} onPing={map.onPing} />
        </g>
      </MapSvg>
    </div>
  );
}

/** A ref for the camera's frame. The map is fitted to it, and whoever is followed stays in it. */
function useCameraFrame(map: MapState) {
  const { camera, layout, followed } = map;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let frame = camera.frame;
    const resize = () => (camera.frame = frame);
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (!width || !height) return;
      frame = { width, height };
      // Painting the ground at a new scale is work enough for one frame.
      if (camera.hasFrame) whenCaughtUp(resize);
      else resize();
    });
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, [camera]);
  useLayoutEffect(() => {
    if (camera.hasFrame) map.fitCamera();
  }, [JSON.stringify([camera.frame, layout.bounds])]);
  // It may draw back as a form opens, and then holds still under the finger that is aiming.
  const { hero, foes, seeksTarget, session } = map;
  const { openOffer } = session.ui;
  const framing = openOffer ? seeksTarget : JSON.stringify([hero, ...foes].map((one) => one?.spot));
  useLayoutEffect(() => {
    if (camera.hasFrame && hero && framing && !camera.movedByUser) map.fitCamera();
  }, [framing]);
  useLayoutEffect(() => {
    if (camera.hasFrame && followed) camera.follow(centreOf(followed.spot));
  }, [camera.hasFrame, followed?.card.id, String(followed?.card.place)]);
  return element;
}

function TokenLayer({ map: { session, layout, aim } }: MapProps) {
  const { shown, view } = session;
  return (
    <Tokens
      view={shown}
      layout={shown === view ? layout : (layoutOf(shown) ?? layout)}
      pictureAt={servedPicture}
      selected={new Set(session.ui.selection)}
      aimed={new Set([...aim.values, ...aim.caught.map(({ card }) => card.id)])}
    />
  );
}

function Arrows({ map: { layout, camera, hero, followed } }: MapProps) {
  return <OffscreenArrows tokens={layout.tokens} camera={camera} spared={hero ?? followed} />;
}

function AimedArea({ map: { layout, aim } }: MapProps) {
  const zones = layout.zones.filter(({ name }) => aim.values.includes(name));
  return (
    <g>
      {aim.area.length > 0 && <path class="area" d={squaresPath(aim.area)} />}
      {zones.map(({ name, box }) => (
        <Region key={name} box={box} />
      ))}
    </g>
  );
}

function AimedSquares({ map }: MapProps) {
  const { squares, actor } = map.aim;
  const { scale } = map.camera;
  return squares.map(([x, y]) => {
    const spot = { x, y, size: 1 };
    const feet = actor ? feetBetween({ ...actor.spot, size: 1 }, spot) : 0;
    return (
      <g class="aim">
        <g transform={`translate(${x} ${y})`}>
          <Crosshairs />
        </g>
        {actor && feet > 0 && (
          <Distance from={centreOf(actor.spot)} to={centreOf(spot)} feet={feet} scale={scale} />
        )}
      </g>
    );
  });
}

function ToolPreview({ map }: MapProps) {
  const { tool, stroke, lastStroke, pointer, cursor } = map;
  const { Preview, Hover } = tool;
  return (
    <>
      {Preview && lastStroke && <Preview map={map} stroke={lastStroke} />}
      {Preview && stroke && <Preview map={map} stroke={stroke} />}
      {Hover && pointer && !stroke && <Hover map={map} point={pointer} />}
      {cursor && (
        <g class="cursor">
          {tool.onCorners ? (
            <Dot at={cursor} />
          ) : (
            <Region box={{ x: cursor[0] - 0.5, y: cursor[1] - 0.5, width: 1, height: 1 }} />
          )}
        </g>
      )}
    </>
  );
}
