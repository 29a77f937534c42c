// What holds for a table from fight to fight.

import type { TableView } from "frames";
import { Checkbox } from "../ui/controls";
import { renaming } from "./rename";
import type { TableAdmin } from "./table-admin";
import { manage } from "./table-admin";

export function settings(admin: TableAdmin, table: TableView) {
  return [
    <Checkbox
      label="Players may roll their own dice"
      help="They enter the faces, which the log marks as entered."
      checked={table.physical_dice}
      onChange={(allowed) => manage(admin, table, { type: "allow_physical_dice", allowed })}
    />,
    renaming(admin, table),
  ];
}
