// The whole page for a seat. Every part is a function of a `Page`.

/** @import { Actor, Line, TableView, View } from "frames" */
/** @import { Bell } from "../bell.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Keep } from "../keeping.js" */
/** @import { Modal } from "../modal.js" */
/** @import { Past } from "../past.js" */
/** @import { Seat } from "../seat.js" */
/** @import { Tab } from "./tabs.js" */
import { h } from "../dom.js";
import { isOn } from "../preferences.js";
import { inquest } from "../replay/panel.js";
import { actions, clock } from "./actions.js";
import { alerts, banner, pulledBanner } from "./banners.js";
import { board } from "./board.js";
import { masthead } from "./masthead.js";
import { prompts } from "./prompts.js";
import { roster } from "./roster.js";
import { lookingBack, scrubber } from "./scrubber.js";
import { ownSheets } from "./sheet.js";
import { situation } from "./situation.js";
import { skipLinks } from "./skipping.js";
import { story } from "./story.js";
import { currentTab, tabs } from "./tabs.js";
import { talk } from "./talk.js";

/**
 * @typedef {object} Screen
 * @property {Tab} tab Which part a narrow screen shows.
 *
 * @typedef {object} Page
 * @property {Actor} you Whose view this is. `seat.you` stays the GM while they view as another.
 * @property {TableView} table
 * @property {View} live
 * @property {View} view The view on show: the live one, or one from the past.
 * @property {Line[]} lines The lines that lead up to it.
 * @property {boolean} readOnly Whether that view is from the past, or is another seat's.
 * @property {Seat} seat
 * @property {Past} past
 * @property {Desk} desk
 * @property {Bell} bell
 * @property {Modal<Page>} modal
 * @property {Screen} screen
 * @property {Keep} keep A part's own state, for as long as the page is open.
 * @property {Keep} keepForFight The same, but started afresh with each encounter.
 * @property {(then?: () => void) => void} redraw
 */

/** @param {Page} page */
export function wholePage(page) {
  const { you, view, past, modal } = page;
  const state = [you.role, view.board ? "mapped" : "mapless", past.at !== null && "past"];
  const panel = inquest(page);
  return h(
    "div.page",
    {
      class: [...state, page.desk.openOffer && "filling", isOn("keys") && "keyed"],
      "data-tab": currentTab(page),
    },
    skipLinks(page),
    masthead(page),
    banner(page),
    pulledBanner(page),
    h(
      "main",
      { class: you.role === "spectator" && panel && "enquiring" },
      situation(page),
      you.role !== "spectator" &&
        h(
          "div.desk",
          { class: panel && "enquiring" },
          clock(page),
          prompts(page),
          past.at === null && actions(page),
          panel,
          talk(page),
        ),
      roster(page),
      currentTab(page) === "sheet" && ownSheets(page),
      board(page),
      h("div.history", {}, scrubber(page), lookingBack(page), story(page)),
      you.role === "spectator" && panel,
    ),
    tabs(page),
    modal.draw(page, alerts(page)),
    !modal.shown && alerts(page),
  );
}
