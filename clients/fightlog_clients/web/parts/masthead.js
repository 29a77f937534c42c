/** @import { Page } from "./page.js" */
import { h } from "../dom.js";
import { forecastButton } from "../forecast/panel.js";
import { offerNamed } from "../offering.js";
import { isOn } from "../preferences.js";
import { openShortcuts } from "../shortcuts.js";
import { companyButton } from "./company.js";
import { icon } from "./icons.js";
import { openSettings, toggle } from "./settings.js";
import { openTablePanel } from "./table-panel.js";

const STEPS = {
  undo: { label: "Undo", keys: "Control+Z Meta+Z", shortcut: "Ctrl+Z" },
  redo: { label: "Redo", keys: "Control+Shift+Z Meta+Shift+Z", shortcut: "Ctrl+Shift+Z" },
};

/** @param {Page} page */
export function masthead(page) {
  const { you, table, live, seat } = page;
  const title = seat.encounter?.title ?? live.title;
  const connected = seat.connection.status === "live";
  return h(
    "header.masthead",
    {},
    icon("die"),
    h(
      "div.titles",
      {},
      h("h1", {}, title),
      h(
        "p",
        {},
        h(
          "span.connection",
          { role: "status", class: !connected && "lost" },
          connected ? "Connected" : "Reconnecting…",
        ),
        ` · ${seat.you?.seat}`,
        table.name !== title && h("span.wide", {}, ` · ${table.name}`),
      ),
    ),
    seat.you?.role === "gm" && companyButton(page),
    you.role !== "spectator" && [step(page, "undo"), step(page, "redo")],
    you.role === "gm" && forecastButton(page, "button.bare.wide"),
    you.role === "gm" &&
      h(
        "button.bare",
        { onclick: () => openTablePanel(page) },
        icon("table"),
        h("span.word", {}, "Table"),
      ),
    you.role !== "spectator" && sound(page),
    tool("button.bare.wide", "Keyboard shortcuts", "keyboard", () => openShortcuts(page)),
    tool("button.bare", "Settings", "more", () => openSettings(page)),
  );
}

/**
 * Until the page has been touched it cannot ring, and must not look as if it could.
 * @param {Page} page
 */
function sound(page) {
  const { bell, seat } = page;
  const ringing = isOn("sound") && bell.awake;
  const onclick = () => (isOn("sound") && !ringing ? bell.ring("call") : toggle(page, "sound"));
  return h(
    "button.bare",
    {
      class: seat.you?.role === "gm" && "wide",
      "aria-label": "Sound",
      "aria-pressed": ringing,
      title: ringing ? "Mute" : "Turn the sound on",
      onclick,
    },
    icon(ringing ? "sound" : "muted"),
  );
}

/**
 * @param {string} selector
 * @param {string} label
 * @param {Parameters<typeof icon>[0]} sign
 * @param {() => void} onclick
 */
function tool(selector, label, sign, onclick) {
  return h(selector, { "aria-label": label, title: label, onclick }, icon(sign));
}

/**
 * With nothing to undo it is not `disabled`, which would drop the keyboard's focus.
 * @param {Page} page
 * @param {keyof typeof STEPS} key
 */
function step(page, key) {
  const offer = offerNamed(page, key);
  const { label, keys, shortcut } = STEPS[key];
  const title = `${label} (${shortcut}). ${offer?.hint ?? ""}`.trim();
  // The offer's label goes on to name the seat, if the step is someone else's.
  const whose = offer?.label.slice(label.length);
  const onclick = () => offer && page.desk.send(offer);
  return h(
    "button.bare",
    { title, "aria-keyshortcuts": keys, "aria-disabled": !offer, onclick },
    icon(key),
    h("span.word", {}, label),
    whose && h("span.whose", {}, whose),
  );
}
