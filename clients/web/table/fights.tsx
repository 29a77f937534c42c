// A table's encounters: the live one, the drafts, those played before, and those put away.

import type { EncounterView, TableCommand, TableView } from "frames";
import { Icon } from "../ui/icons";
import { fightDetails } from "./fight-details";
import { logLoader } from "./logs";
import { openNewFight } from "./new-fight/dialog";
import type { TableAdmin } from "./table-admin";
import { gameTitle, manage } from "./table-admin";

const folded = () => ({ unfolded: "", busy: false });

export function fights(admin: TableAdmin, table: TableView) {
  const live = table.encounters.filter(({ id }) => id === table.live);
  const others = table.encounters.filter(({ id }) => id !== table.live);
  const drafts = others.filter(({ draft, away }) => draft && !away);
  const played = others.filter(({ draft, away }) => !draft && !away).toReversed();
  const away = others.filter(({ away }) => away).toReversed();
  const rows = (some: EncounterView[]) => (
    <ul class="register">{some.map((encounter) => fightRow(admin, table, encounter))}</ul>
  );
  const onClick = () => openNewFight(admin, table);
  return (
    <>
      <div class="inline">
        <button class="primary" onClick={onClick}>
          <Icon name="plus" />
          New fight
        </button>
        {logLoader(admin, table)}
      </div>
      {rows(live)}
      {drafts.length > 0 && (
        <>
          <h3 class="rubric">Prepared</h3>
          {rows(drafts)}
        </>
      )}
      {played.length > 0 && (
        <>
          <h3 class="rubric">Other fights</h3>
          {rows(played)}
        </>
      )}
      {away.length > 0 && (
        <details>
          <summary class="rubric">{`Put away (${away.length})`}</summary>
          {rows(away)}
        </details>
      )}
    </>
  );
}

function fightRow(admin: TableAdmin, table: TableView, encounter: EncounterView) {
  const { id, title, draft, away } = encounter;
  const state = admin.keep(folded);
  const [live, unfolded] = [id === table.live, state.unfolded === id];
  const toggle = () => {
    state.unfolded = unfolded ? "" : id;
    admin.redraw();
  };
  const send = async (command: TableCommand) => {
    if (state.busy) return;
    state.busy = true;
    const changed = await manage(admin, table, command);
    state.busy = false;
    if (changed && command.type === "switch") admin.done(true);
  };
  const start = () => send({ type: "switch", encounter: id });
  const bringBack = () => send({ type: "put_away", encounter: id, away: false });
  const facts = [
    gameTitle(admin, encounter.ruleset),
    draft && (encounter.keep_party ? "takes the party as it stands" : "has its own party"),
    encounter.record_open && "full record open",
  ];
  return (
    <li key={id} data-live={live || undefined}>
      <div class="row-name">
        <strong class="fight-title">{title}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <div class="row-buttons">
        {live && <span class="live-mark">Live</span>}
        {!live && away && <button onClick={bringBack}>Bring back</button>}
        {!away && draft && <button onClick={() => admin.visit(table, id)}>Arrange</button>}
        {!live && !away && <button onClick={start}>{draft ? "Start" : "Switch to it"}</button>}
        <button
          class="bare unfold"
          aria-label={`More for ${title}`}
          aria-expanded={unfolded}
          onClick={toggle}
        >
          <Icon name="expand" />
        </button>
      </div>
      {unfolded && fightDetails(admin, table, encounter, send)}
    </li>
  );
}
