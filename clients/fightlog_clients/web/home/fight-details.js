// What else can be done with one encounter.

/** @import { EncounterView, TableCommand, TableView } from "frames" */
/** @import { Steward } from "./steward.js" */
import { h } from "../dom.js";
import { sign, tickBox } from "./controls.js";
import { downloadLog } from "./logs.js";
import { renaming } from "./renaming.js";

/**
 * @param {Steward} steward
 * @param {TableView} table
 * @param {EncounterView} encounter
 * @param {(command: TableCommand) => void} send
 */
export function fightDetails(steward, table, encounter, send) {
  const { id, title, draft, away } = encounter;
  const copy = `${[...title].slice(0, 113).join("")} (copy)`;
  const duplicate = () => send({ type: "duplicate", encounter: id, title: copy });
  const putAway = () => send({ type: "put_away", encounter: id });
  const look = () => steward.visit(table, id);
  const download = async () => {
    await downloadLog(steward.server, encounter);
    steward.redraw();
  };
  return h(
    "div.fight-details",
    {},
    renaming(steward, table, encounter),
    !draft &&
      tickBox(
        "Open the full record",
        "Players may download this fight's whole log, with every secret, whisper and note in it.",
        encounter.record_open,
        (open) => send({ type: "open_record", encounter: id, open }),
      ),
    h(
      "div.inline",
      {},
      !draft && id !== table.live && h("button", { onclick: look }, "Look at it"),
      h("button", { onclick: duplicate }, sign("copy"), "Duplicate"),
      h("button", { onclick: download }, sign("download"), "Download the log"),
      !away && id !== table.live && h("button", { onclick: putAway }, "Put away"),
    ),
  );
}
