// A map's picture as players get it: in tiles, which hold only what the fog has given up.

import type { Tile } from "frames";
import { memoize } from "../../ui/memoize";
import { everyRender } from "../../ui/rendering";
import type { PictureAt } from "../layout";

const RETRIES_MS = [1000, 3000, 10_000, 30_000];

export const tileLayer = memoize(
  (tiles: Tile[], pictureAt: PictureAt) =>
    tiles.length > 0 && (
      <g class="backdrop">
        {tiles.map(({ x, y, side, picture }) => (
          <g
            key={`${x} ${y} ${side}`}
            transform={`translate(${x} ${y}) scale(${side})`}
            ref={everyRender((place: Element) => show(place, pictureAt(picture)))}
          />
        ))}
      </g>
    ),
);

/**
 * The tile that was there stays underneath until this one has arrived, so that nothing flashes.
 */
function show(place: Element, href: string, failures = 0) {
  if (!href) return place.replaceChildren();
  if (!failures && place.lastElementChild?.getAttribute("href") === href) return;
  const image = document.createElementNS(place.namespaceURI, "image");
  const takeOver = () => {
    while (image.previousSibling) image.previousSibling.remove();
  };
  image.addEventListener("load", takeOver);
  image.addEventListener("error", () => {
    takeOver();
    image.setAttribute("visibility", "hidden");
    const retry = () => image.isConnected && !image.nextSibling && show(place, href, failures + 1);
    if (failures < RETRIES_MS.length) setTimeout(retry, RETRIES_MS[failures]);
  });
  for (const size of ["width", "height"]) image.setAttribute(size, "1");
  image.setAttribute("href", href);
  place.append(image);
}
