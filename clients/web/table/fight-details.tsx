// What else can be done with one encounter.

import type { EncounterView, TableCommand, TableView } from "frames";
import { Checkbox } from "../ui/controls";
import { Icon } from "../ui/icons";
import { downloadLog } from "./logs";
import { renaming } from "./rename";
import type { TableAdmin } from "./table-admin";

export function fightDetails(
  admin: TableAdmin,
  table: TableView,
  encounter: EncounterView,
  send: (command: TableCommand) => void,
) {
  const { id, title, draft, away } = encounter;
  const copy = `${[...title].slice(0, 113).join("")} (copy)`;
  const duplicate = () => send({ type: "duplicate", encounter: id, title: copy });
  const putAway = () => send({ type: "put_away", encounter: id });
  const look = () => admin.visit(table, id);
  const download = async () => {
    await downloadLog(admin.server, encounter);
    admin.redraw();
  };
  return (
    <div class="fight-details">
      {renaming(admin, table, encounter)}
      {!draft && (
        <Checkbox
          label="Open the full record"
          help="Players may download this fight's whole log, with every secret, whisper and note in it."
          checked={encounter.record_open}
          onChange={(open) => send({ type: "open_record", encounter: id, open })}
        />
      )}
      <div class="inline">
        {!draft && id !== table.live && <button onClick={look}>Look at it</button>}
        <button onClick={duplicate}>
          <Icon name="copy" />
          Duplicate
        </button>
        <button onClick={download}>
          <Icon name="download" />
          Download the log
        </button>
        {!away && id !== table.live && <button onClick={putAway}>Put away</button>}
      </div>
    </div>
  );
}
