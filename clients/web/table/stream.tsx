// What an audience gets: the overlay's link, and how far behind the table they are.

import type { TableView } from "frames";
import { Checkbox, Labelled } from "../ui/controls";
import { withText } from "../ui/events";
import { duration } from "../ui/wording";
import { guestLink, linkButtons, shownLink } from "./sharing";
import type { TableAdmin } from "./table-admin";
import { manage } from "./table-admin";

const PANELS: [key: string, label: string, help: string][] = [
  ["map", "Map", "The board and its tokens"],
  ["timeline", "Timeline", "Who acts when"],
  ["health", "Health", "As the players know it"],
  ["roll", "Latest roll", "Its dice and its sum"],
  ["stakes", "Open stakes", "What a roll decides"],
];
const DELAYS_S = [0, 10, 30, 60, 120, 300, 600, 1800];

const everyPanel = () => new Set(PANELS.map(([key]) => key));

export function stream(admin: TableAdmin, table: TableView) {
  return [overlay(admin, table), delay(admin, table)];
}

function overlay(admin: TableAdmin, table: TableView) {
  const chosen = admin.keep(everyPanel);
  const panels = PANELS.map(([key]) => key).filter((key) => chosen.has(key));
  const token = table.seats.find(({ role }) => role === "spectator")?.token;
  const link = token && guestLink(table, `overlay?panels=${panels.join()}#${token}`);
  const boxes = PANELS.map(([key, label, help]) => (
    <Checkbox
      label={label}
      help={help}
      checked={chosen.has(key)}
      onChange={(wanted) => {
        if (wanted) chosen.add(key);
        else chosen.delete(key);
        admin.redraw();
      }}
    />
  ));
  const lacking = link ? "Tick at least one panel." : "Revoke the spectators' link for a new one.";
  return (
    <fieldset class="stack">
      <legend>Overlay</legend>
      <small>
        {"Add the link to your streaming software as a browser source. " +
          "Its background is transparent, and it shows what spectators see."}
      </small>
      <div class="tick-boxes">{boxes}</div>
      {link && panels.length > 0 ? (
        <>
          <div class="inline">{linkButtons(admin, link)}</div>
          {shownLink(admin, link, "The overlay's")}
        </>
      ) : (
        <p role="status">{lacking}</p>
      )}
    </fieldset>
  );
}

function delay(admin: TableAdmin, table: TableView) {
  const choices = [...new Set([...DELAYS_S, table.delay_s])].sort((a, b) => a - b);
  const onInput = withText((seconds) =>
    manage(admin, table, { type: "delay_spectators", seconds: Number(seconds) }),
  );
  const options = choices.map((seconds) => (
    <option value={String(seconds)}>{seconds ? duration(seconds) : "None"}</option>
  ));
  return (
    <div class="stack">
      <Labelled label="Spectators' delay">
        <select value={String(table.delay_s)} onInput={onInput}>
          {options}
        </select>
      </Labelled>
      <small>The server holds back what spectators and the overlay see by this long.</small>
    </div>
  );
}
