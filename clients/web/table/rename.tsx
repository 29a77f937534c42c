import { useSignal } from "@preact/signals";
import type { EncounterView, TableView } from "frames";
import { Form, Labelled, NameInput } from "../ui/controls";
import { useManage } from "./table-admin";

/** With no encounter, it renames the table itself. */
export function RenameForm({ table, encounter }: { table: TableView; encounter?: EncounterView }) {
  const manage = useManage(table);
  const typed = useSignal<string | null>(null);
  const name = () => typed.value ?? encounter?.title ?? table.name;
  const rename = async () => {
    const title = name().trim();
    if (await manage({ type: "rename", encounter: encounter?.id, title })) typed.value = null;
  };
  return (
    <Form class="inline" onSubmit={rename}>
      <Labelled label={encounter ? "Title" : "The table's name"}>
        <NameInput value={name()} onText={(text) => (typed.value = text)} />
      </Labelled>
      <button>Rename</button>
    </Form>
  );
}
