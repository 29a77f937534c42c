// A map's picture. Players get it in tiles, which hold only what the fog has revealed.

import type { Grid, Tile } from "frames";
import { useLayoutEffect, useRef } from "preact/hooks";
import { memo } from "./memo";

/** The address of a stored picture, or "" for none. */
export type PictureAt = (id: string) => string;

const RETRIES_MS = [1000, 3000, 10_000, 30_000];

/** An inner `svg` cuts off whatever overhangs the grid. */
export function Backdrop({ grid, pictureAt }: { grid: Grid; pictureAt: PictureAt }) {
  if (!grid.backdrop) return null;
  const { picture, pixels_per_square, x, y } = grid.backdrop;
  const href = pictureAt(picture);
  if (!href) return null;
  return (
    <svg class="backdrop" width={grid.width} height={grid.height}>
      <image href={href} transform={`scale(${1 / pixels_per_square}) translate(${-x} ${-y})`} />
    </svg>
  );
}

export const Tiles = memo(({ tiles, pictureAt }: { tiles: Tile[]; pictureAt: PictureAt }) => (
  <g class="backdrop">
    {tiles.map((tile) => (
      <TileImage
        key={`${tile.x} ${tile.y} ${tile.side}`}
        {...tile}
        href={pictureAt(tile.picture)}
      />
    ))}
  </g>
));

function TileImage({ x, y, side, href }: Tile & { href: string }) {
  const group = useRef<SVGGElement>(null);
  useLayoutEffect(() => show(group.current as Element, href), [href]);
  return <g ref={group} transform={`translate(${x} ${y}) scale(${side})`} />;
}

/** The tile that was there stays underneath until this one has arrived, so that nothing flashes. */
function show(group: Element, href: string, failures = 0) {
  if (!href) return group.replaceChildren();
  const image = document.createElementNS(group.namespaceURI, "image");
  const removeOlder = () => {
    while (image.previousSibling) image.previousSibling.remove();
  };
  image.addEventListener("load", removeOlder);
  image.addEventListener("error", () => {
    removeOlder();
    image.setAttribute("visibility", "hidden");
    const retry = () => image.isConnected && !image.nextSibling && show(group, href, failures + 1);
    if (failures < RETRIES_MS.length) setTimeout(retry, RETRIES_MS[failures]);
  });
  for (const size of ["width", "height"]) image.setAttribute(size, "1");
  image.setAttribute("href", href);
  group.append(image);
}
