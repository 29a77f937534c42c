import { clsx } from "clsx";
import type { View } from "frames";
import type { ComponentChildren } from "preact";
import type { Box } from "../geometry";
import type { Layout } from "../layout";
import type { PictureAt } from "./backdrop";
import { GridBoard } from "./grid";
import { THEMES } from "./ground/themes";
import { ZoneBoard } from "./zones";

interface Props {
  view: View;
  layout: Layout;
  pictureAt: PictureAt;
  shown: Box;
  /** Without it the map fills its parent, whose resizing then lays out all the text once more. */
  pixels?: { width: number; height: number } | null;
  children: ComponentChildren;
}

/** The board, with `children` drawn over it. */
export function MapSvg({ view, layout, pictureAt, shown, pixels, children }: Props) {
  const viewBox = `${shown.x} ${shown.y} ${shown.width} ${shown.height}`;
  const squarePx = pixels ? pixels.width / shown.width : 0;
  const shade = view.board?.type === "grid" && (THEMES[view.board.theme].isPale ? "pale" : "deep");
  return (
    <svg
      class={clsx("map", shade)}
      {...pixels}
      viewBox={viewBox}
      role="img"
      aria-label={layout.label}
    >
      <g class="board-layer">
        {view.board?.type === "grid" ? (
          <GridBoard grid={view.board} view={view} pictureAt={pictureAt} squarePx={squarePx} />
        ) : (
          <ZoneBoard zones={layout.zones} />
        )}
      </g>
      {children}
    </svg>
  );
}
