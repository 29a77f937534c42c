// What holds for a table from fight to fight.

import type { TableView } from "frames";
import { Checkbox } from "../ui/controls";
import { RenameForm } from "./rename";
import { useManage } from "./table-admin";

export function TableSettings({ table }: { table: TableView }) {
  const manage = useManage(table);
  return (
    <>
      <Checkbox
        label="Players may roll their own dice"
        help="They enter the faces, which the log marks as entered."
        checked={table.physical_dice}
        onChange={(allowed) => manage({ type: "allow_physical_dice", allowed })}
      />
      <RenameForm table={table} />
    </>
  );
}
