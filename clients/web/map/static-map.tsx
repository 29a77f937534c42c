// A map with no controls, for any page that holds a view.

import type { View } from "frames";
import type { ComponentChildren } from "preact";
import { servedPicture } from "../connection/pictures";
import type { PictureAt } from "./draw/backdrop";
import { MapSvg } from "./draw/map-svg";
import { Tokens } from "./draw/token";
import type { Box } from "./geometry";
import { type Layout, layoutOf, occupiedArea } from "./layout";

/** Past this many squares a side, a picture of the whole map shows too little of the fight. */
const MOST_SQUARES_SHOWN_WHOLE = 32;

interface Props {
  view: View;
  pictureAt?: PictureAt;
  /** Whether to show all of it, however large. */
  whole?: boolean;
  /** The one part to show. */
  crop?: Box;
  /** What to draw over it. */
  children?: (layout: Layout, shown: Box) => ComponentChildren;
}

export function StaticMap({ view, pictureAt = servedPicture, whole, crop, children }: Props) {
  const layout = layoutOf(view);
  if (!layout) return null;
  const fits = Math.max(layout.bounds.width, layout.bounds.height) <= MOST_SQUARES_SHOWN_WHOLE;
  const shown = crop ?? (whole || fits ? layout.bounds : occupiedArea(layout));
  return (
    <MapSvg view={view} layout={layout} pictureAt={pictureAt} shown={shown}>
      <Tokens view={view} layout={layout} pictureAt={pictureAt} />
      <g class="marks">{children?.(layout, shown)}</g>
    </MapSvg>
  );
}
