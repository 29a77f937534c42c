// A map's picture as players get it: in tiles, which hold only what the fog has given up.

/** @import { Tile } from "frames" */
/** @import { PictureAt } from "./plan.js" */
import { h, memo } from "../dom.js";

const RETRIES_MS = [1000, 3000, 10_000, 30_000];

export const tileLayer = memo(
  (/** @type {Tile[]} */ tiles, /** @type {PictureAt} */ pictureAt) =>
    tiles.length > 0 &&
    h(
      "g.backdrop",
      {},
      tiles.map(({ x, y, side, picture }) =>
        h("g", {
          key: `${x} ${y} ${side}`,
          transform: `translate(${x} ${y}) scale(${side})`,
          ref: (/** @type {Element} */ place) => show(place, pictureAt(picture)),
        }),
      ),
    ),
);

/**
 * The tile that was there stays underneath until this one has arrived, so that nothing flashes.
 * @param {Element} place
 * @param {string} href
 */
function show(place, href, failures = 0) {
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
