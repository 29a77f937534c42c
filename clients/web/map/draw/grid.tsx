// A grid, at one path a layer, so that a map of 40,000 squares is still a handful of elements.

import type { Grid, View } from "frames";
import { clamp } from "../geometry";
import { numberedEvery } from "../grid-layout";
import { Auras } from "./auras";
import { Backdrop, type PictureAt, Tiles } from "./backdrop";
import { FogLayer } from "./ground/fog";
import { Ground } from "./ground/ground";
import { Lighting } from "./ground/light";
import { THEMES } from "./ground/themes";
import { WallsAndDoors } from "./ground/walls";
import { FONT_PX } from "./marks";
import { memo } from "./memo";

const LARGEST_NUMBER_PX = 16;

type Props = { grid: Grid; view: View; pictureAt: PictureAt; squarePx: number };

export function GridBoard({ grid, view, pictureAt, squarePx }: Props) {
  const { fog, tiles } = view;
  const hasPicture = !!grid.backdrop || tiles.length > 0;
  return (
    <>
      <rect class="floor" width={grid.width} height={grid.height} fill={THEMES[grid.theme].tone} />
      <AxisNumbers grid={grid} largest={LARGEST_NUMBER_PX / squarePx} />
      <Backdrop grid={grid} pictureAt={pictureAt} />
      {!grid.backdrop && tiles.length > 0 && <Tiles tiles={tiles} pictureAt={pictureAt} />}
      <Ground grid={grid} hasPicture={hasPicture} />
      <Lighting grid={grid} />
      {view.zones.length > 0 && <Auras view={view} />}
      {fog && <FogLayer fog={fog} hasPicture={hasPicture} />}
      <WallsAndDoors grid={grid} hasPicture={hasPicture} />
    </>
  );
}

/** Columns and rows by the numbers that forms and the story use. `largest` is in squares. */
const AxisNumbers = memo(({ grid, largest }: { grid: Grid; largest: number }) => {
  const every = numberedEvery(grid);
  const numbers = (squares: number) =>
    Array.from({ length: Math.ceil(squares / every) }, (_, index) => index * every);
  // They share one transform, since the browser composites each that it is given apart.
  const scale = clamp(largest, 0.32, 0.32 * every ** 0.75) / FONT_PX;
  const middle = (square: number) => (square + 0.5) / scale;
  return (
    <g class="axes" transform={`scale(${scale})`}>
      {numbers(grid.width).map((x) => (
        <text x={middle(x)} y={-FONT_PX}>
          {x}
        </text>
      ))}
      {numbers(grid.height).map((y) => (
        <text x={-FONT_PX} y={middle(y)}>
          {y}
        </text>
      ))}
    </g>
  );
});
