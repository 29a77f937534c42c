// Home: the host's tables, and the one that is on show.

import { clsx } from "clsx";
import type { TableView } from "frames";
import type { ComponentChildren } from "preact";
import { fights } from "../table/fights";
import { logLoader } from "../table/logs";
import { openNewFight } from "../table/new-fight/dialog";
import { SOURCES } from "../table/new-fight/sources";
import { seats } from "../table/seats";
import { settings } from "../table/settings";
import { maskLinks } from "../table/sharing";
import { stream } from "../table/stream";
import type { TableAdmin } from "../table/table-admin";
import type { Dialogs } from "../ui/dialog";
import { DialogHost } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { switchTheme } from "../ui/theme";
import { counted } from "../ui/wording";
import type { Host } from "./host";

export function homePage(host: Host, admin: TableAdmin, dialogs: Dialogs) {
  const { table, tables } = host;
  const errorMessages = (
    <div class="alerts" role="alert">
      {host.refusal && refusal(admin)}
    </div>
  );
  return (
    <div class="home">
      {banner(host)}
      {table && tables && tableList(host, admin, tables)}
      {table ? tablePage(admin, table) : tables && welcome(admin)}
      <DialogHost dialogs={dialogs} messages={errorMessages} />
    </div>
  );
}

function banner({ connection: { status } }: Host) {
  const words = { live: "Connected", connecting: "Connecting…" };
  return (
    <header class="home-banner">
      <Icon name="die" />
      <strong>Fightlog</strong>
      <span class={clsx("connection", status === "reconnecting" && "lost")} role="status">
        {status === "live" || status === "connecting" ? words[status] : "Reconnecting…"}
      </span>
      <button class="bare" aria-label="Switch light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

function tableList(host: Host, admin: TableAdmin, tables: TableView[]) {
  const items = tables.toReversed().map((table) => {
    const onClick = () => {
      host.choose(table);
      maskLinks(admin);
      admin.redraw();
    };
    const players = table.seats.filter(({ role }) => role === "player").length;
    const listed = table.encounters.filter(({ away }) => !away).length;
    return (
      <li key={table.id}>
        <button aria-current={table === host.table} onClick={onClick}>
          <strong>{table.name}</strong>
          <small>{`${counted(players, "player")} · ${counted(listed, "fight")}`}</small>
        </button>
      </li>
    );
  });
  return (
    <nav class="setting table-list" aria-label="Tables">
      <button onClick={() => openNewFight(admin, null)}>
        <Icon name="plus" />
        New table
      </button>
      <ul>{items}</ul>
    </nav>
  );
}

function tablePage(admin: TableAdmin, table: TableView) {
  const live = table.encounters.find(({ id }) => id === table.live);
  const part = (title: string, body: ComponentChildren) => (
    <section class="leaf stack" aria-label={title}>
      <h2>{title}</h2>
      {body}
    </section>
  );
  return (
    <main key={table.id} class="setting table-page">
      <div class="table-head">
        <div>
          <h1>{table.name}</h1>
          {live && <p>{`Now playing: ${live.title}`}</p>}
        </div>
        <button class="primary" onClick={() => admin.visit(table, null)}>
          <Icon name="play" />
          Open the GM screen
        </button>
      </div>
      <div class="leaves">
        <div>
          {part("Fights", fights(admin, table))}
          {part("Stream", stream(admin, table))}
        </div>
        <div>
          {part("Players", seats(admin, table, table.seats))}
          {part("Settings", settings(admin, table))}
        </div>
      </div>
    </main>
  );
}

function welcome(admin: TableAdmin) {
  const ways = SOURCES.map(([kind, mark, label, help]) => (
    <button onClick={() => openNewFight(admin, null, kind)}>
      <Icon name={mark} />
      <strong>{`From ${label.toLowerCase()}`}</strong>
      <small>{help}</small>
    </button>
  ));
  return (
    <main key="welcome" class="setting welcome">
      <h1>Set your first table</h1>
      <p>A table is your group. Its links and its party last from one fight to the next.</p>
      <div class="ways">{ways}</div>
      <div class="inline">
        <small>Or carry on a saved fight:</small>
        {logLoader(admin, null)}
      </div>
    </main>
  );
}

function refusal({ server, redraw }: TableAdmin) {
  const onClick = () => {
    server.refusal = "";
    redraw();
  };
  const dismiss = (
    <button class="bare" aria-label="Dismiss" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
  return (
    <div class="refusal">
      <Icon name="warning" />
      <p>{server.refusal}</p>
      {dismiss}
    </div>
  );
}
