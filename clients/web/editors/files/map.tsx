// A map that was found in a file, with its walls and its grid drawn over its picture.

import type { MapFound, Scale } from "frames";
import type { Page } from "../../app/session";
import { servedPicture } from "../../connection/pictures";
import { stillMap } from "../../map/layout";
import { Form, Labelled } from "../../ui/controls";
import { withText } from "../../ui/events";
import { everyRender } from "../../ui/rendering";
import { counted } from "../../ui/wording";
import type { ImportState } from "./import-state";
import { footer, warnings } from "./notices";

export function map(page: Page, importing: ImportState, found: MapFound) {
  const { grid } = found;
  const view = { ...page.live, board: grid, fog: null, roster: [] };
  const drawn = [
    counted(grid.walls?.length ?? 0, "wall"),
    counted(grid.doors?.length ?? 0, "door"),
  ];
  const remark = page.live.board ? "This replaces the present map. Undo brings it back." : "";
  return (
    <Form class="charting" onSubmit={() => importing.lay(page, found)}>
      {importing.isPicture && scale(page, importing)}
      <p>
        {`${grid.width} × ${grid.height} squares`}
        {!importing.isPicture && `, ${drawn.join(", ")}`}
      </p>
      {warnings(found.warnings)}
      <figure>{stillMap(view, servedPicture, { framed: ({ bounds }) => bounds })}</figure>
      {footer(page, importing, remark, "Use this map")}
    </Form>
  );
}

/** Either figure gives the other, so typing one empties the other. */
function scale(page: Page, importing: ImportState) {
  const figure = (label: string, key: keyof Scale) => {
    const typed = (text: string) =>
      Number(text) >= 1 && importing.look(page, { [key]: Number(text) });
    const ref = (input: HTMLInputElement) => {
      if (input !== document.activeElement) input.value = String(importing.scale[key] ?? "");
    };
    const step = key === "columns" ? 1 : "any";
    return (
      <Labelled label={label}>
        <input type="number" min={1} step={step} ref={everyRender(ref)} onInput={withText(typed)} />
      </Labelled>
    );
  };
  return (
    <div class="scale">
      {figure("Squares across", "columns")}
      {figure("Or pixels to a square", "pixels_per_square")}
    </div>
  );
}
