// Giving a table or an encounter another name.

import type { EncounterView, TableView } from "frames";
import { Form, Labelled, NameInput } from "../ui/controls";
import type { TableAdmin } from "./table-admin";
import { manage } from "./table-admin";

/** @returns Names that are typed and not yet saved, by id. */
const unsaved = (): Map<string, string> => new Map();

/** @param encounter With none, it is the table's own name. */
export function renaming(admin: TableAdmin, table: TableView, encounter?: EncounterView) {
  const names = admin.keep(unsaved);
  const { id } = encounter ?? table;
  const name = names.get(id) ?? encounter?.title ?? table.name;
  const rename = async () => {
    const title = (names.get(id) ?? name).trim();
    if (await manage(admin, table, { type: "rename", encounter: encounter?.id, title })) {
      names.delete(id);
    }
    admin.redraw();
  };
  const input = <NameInput value={name} onText={(text) => names.set(id, text)} />;
  const label = encounter ? "Title" : "The table's name";
  return (
    <Form class="inline" onSubmit={rename}>
      <Labelled label={label}>{input}</Labelled>
      <button>Rename</button>
    </Form>
  );
}
