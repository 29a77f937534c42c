// A table's encounters: the live one, the drafts, those played before, and those put away.

import { signal } from "@preact/signals";
import type { EncounterView, TableCommand, TableView } from "frames";
import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../ui/icons";
import { FightDetails } from "./fight-details";
import { LogLoader } from "./logs";
import { openNewFight } from "./new-fight/dialog";
import { loadRulesets, rulesetById } from "./rulesets";
import { useAdmin, useManage } from "./table-admin";

/** The one fight whose details are on show. They stay so as it moves from list to list. */
const expandedId = signal("");
/** One command at a time, so that a second tap makes no second copy. */
let sending = false;

export function Fights({ table }: { table: TableView }) {
  const admin = useAdmin();
  useLayoutEffect(() => void loadRulesets(admin.server), [admin]);
  const live = table.encounters.filter(({ id }) => id === table.live);
  const others = table.encounters.filter(({ id }) => id !== table.live);
  const drafts = others.filter(({ draft, away }) => draft && !away);
  const played = others.filter(({ draft, away }) => !draft && !away).toReversed();
  const away = others.filter(({ away }) => away).toReversed();
  return (
    <>
      <div class="inline">
        <button class="primary" onClick={() => openNewFight(admin, table)}>
          <Icon name="plus" />
          New fight
        </button>
        <LogLoader table={table} />
      </div>
      <FightList table={table} fights={live} />
      {drafts.length > 0 && <FightList title="Prepared" table={table} fights={drafts} />}
      {played.length > 0 && <FightList title="Other fights" table={table} fights={played} />}
      {away.length > 0 && (
        <details>
          <summary class="list-title">Put away ({away.length})</summary>
          <FightList table={table} fights={away} />
        </details>
      )}
    </>
  );
}

function FightList(props: { title?: string; table: TableView; fights: EncounterView[] }) {
  return (
    <>
      {props.title && <h3 class="list-title">{props.title}</h3>}
      <ul class="row-list">
        {props.fights.map((encounter) => (
          <FightRow key={encounter.id} table={props.table} encounter={encounter} />
        ))}
      </ul>
    </>
  );
}

function FightRow({ table, encounter }: { table: TableView; encounter: EncounterView }) {
  const { done, visit } = useAdmin();
  const manage = useManage(table);
  const { id, title, ruleset, draft, away } = encounter;
  const live = id === table.live;
  const expanded = expandedId.value === id;
  const send = async (command: TableCommand) => {
    if (sending) return;
    sending = true;
    const accepted = await manage(command);
    sending = false;
    if (accepted && command.type === "switch") done(true);
  };
  const start = () => send({ type: "switch", encounter: id });
  const bringBack = () => send({ type: "put_away", encounter: id, away: false });
  const facts = [
    rulesetById(ruleset)?.title ?? ruleset,
    draft && (encounter.keep_party ? "takes the party as it stands" : "has its own party"),
    encounter.record_open && "full record open",
  ];
  return (
    <li data-live={live || undefined}>
      <div class="row-name">
        <strong class="fight-title">{title}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <div class="row-buttons">
        {live && <span class="live-mark">Live</span>}
        {!live && away && <button onClick={bringBack}>Bring back</button>}
        {!away && draft && <button onClick={() => visit(table, id)}>Arrange</button>}
        {!live && !away && <button onClick={start}>{draft ? "Start" : "Switch to it"}</button>}
        <button
          class="bare unfold"
          aria-label={`More for ${title}`}
          aria-expanded={expanded}
          onClick={() => (expandedId.value = expanded ? "" : id)}
        >
          <Icon name="expand" />
        </button>
      </div>
      {expanded && <FightDetails table={table} encounter={encounter} send={send} />}
    </li>
  );
}
