// A table's encounters: the live one, the drafts, those played before, and those put away.

/** @import { EncounterView, TableCommand, TableView } from "frames" */
/** @import { Steward } from "./steward.js" */
import { h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { sign } from "./controls.js";
import { fightDetails } from "./fight-details.js";
import { logLoader } from "./logs.js";
import { openNewFight } from "./new-fight.js";
import { gameTitle, manage } from "./steward.js";

const folded = () => ({ unfolded: "", busy: false });

/**
 * @param {Steward} steward
 * @param {TableView} table
 */
export function fights(steward, table) {
  const live = table.encounters.filter(({ id }) => id === table.live);
  const others = table.encounters.filter(({ id }) => id !== table.live);
  const drafts = others.filter(({ draft, away }) => draft && !away);
  const played = others.filter(({ draft, away }) => !draft && !away).toReversed();
  const away = others.filter(({ away }) => away).toReversed();
  const rows = (/** @type {EncounterView[]} */ some) =>
    h(
      "ul.register",
      {},
      some.map((encounter) => fightRow(steward, table, encounter)),
    );
  const onclick = () => openNewFight(steward, table);
  return [
    h(
      "div.inline",
      {},
      h("button.primary", { onclick }, icon("plus"), "New fight"),
      logLoader(steward, table),
    ),
    rows(live),
    drafts.length > 0 && [h("h3.rubric", {}, "Prepared"), rows(drafts)],
    played.length > 0 && [h("h3.rubric", {}, "Other fights"), rows(played)],
    away.length > 0 &&
      h("details", {}, h("summary.rubric", {}, `Put away (${away.length})`), rows(away)),
  ];
}

/**
 * @param {Steward} steward
 * @param {TableView} table
 * @param {EncounterView} encounter
 */
function fightRow(steward, table, encounter) {
  const { id, title, draft, away } = encounter;
  const state = steward.keep(folded);
  const [live, unfolded] = [id === table.live, state.unfolded === id];
  const toggle = () => {
    state.unfolded = unfolded ? "" : id;
    steward.redraw();
  };
  const send = async (/** @type {TableCommand} */ command) => {
    if (state.busy) return;
    state.busy = true;
    const changed = await manage(steward, table, command);
    state.busy = false;
    if (changed && command.type === "switch") steward.done(true);
  };
  const start = () => send({ type: "switch", encounter: id });
  const bringBack = () => send({ type: "put_away", encounter: id, away: false });
  const facts = [
    gameTitle(steward, encounter.ruleset),
    draft && (encounter.keep_party ? "takes the party as it stands" : "has its own party"),
    encounter.record_open && "full record open",
  ];
  return h(
    "li",
    { key: id, "data-live": live },
    h(
      "div.row-name",
      {},
      h("strong.fight-title", {}, title),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    h(
      "div.row-buttons",
      {},
      live && h("span.live-mark", {}, "Live"),
      !live && away && h("button", { onclick: bringBack }, "Bring back"),
      !away && draft && h("button", { onclick: () => steward.visit(table, id) }, "Arrange"),
      !live && !away && h("button", { onclick: start }, draft ? "Start" : "Switch to it"),
      h(
        "button.bare.unfold",
        { "aria-label": `More for ${title}`, "aria-expanded": unfolded, onclick: toggle },
        sign("more"),
      ),
    ),
    unfolded && fightDetails(steward, table, encounter, send),
  );
}
