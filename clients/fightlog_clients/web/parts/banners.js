// What must be known before anything else on the page is trusted.

/** @import { Child } from "../dom.js" */
/** @import { Page } from "./page.js" */
import { h } from "../dom.js";
import { calling } from "../offering.js";
import { momentName } from "../replay/moment.js";
import { icon } from "./icons.js";

/**
 * Says so whenever the page is not showing the table's present, as its own seat sees it.
 * @param {Page} page
 */
export function banner(page) {
  const { seat, table, you } = page;
  const { vantage, encounter, lost, barred } = seat;
  if (barred) return strip("warning", barred);
  if (lost) {
    const onclick = () => {
      seat.lost = null;
      page.redraw();
    };
    return strip(
      "warning",
      lost.table
        ? "The server lost the latest changes to this table. Revoked links stay revoked. Check your seats and fights."
        : `The server lost the latest moves, up to #${lost.seq}. Check the story, and make them again.`,
      h("button", { onclick }, "Understood"),
    );
  }
  if (vantage.seat) {
    const onclick = () => seat.watch({ ...vantage, seat: null });
    return strip(
      "eye",
      `You are seeing what ${vantage.seat} ${you.role === "spectator" ? "see" : "sees"}.`,
      h("button.primary", { onclick }, "Back to the GM's view"),
    );
  }
  if (encounter && vantage.encounter && encounter.id !== table.live) {
    const back = () => seat.watch({});
    const start = async () =>
      (await seat.manage({ type: "switch", encounter: encounter.id })) && back();
    return strip(
      "hidden",
      encounter.draft ? "A draft: only you can see it." : "An earlier fight: it is read-only.",
      [
        h("button", { onclick: back }, "Back to the table"),
        encounter.draft && h("button.primary", { onclick: start }, "Start this fight"),
      ],
    );
  }
  return (
    you.role === "spectator" &&
    table.delay_s > 0 &&
    strip("hourglass", `You are watching ${spanOf(table.delay_s)} behind the table.`)
  );
}

/**
 * On a narrow screen the panel covers the strip by the story, which would otherwise say this.
 * @param {Page} page
 */
export function pulledBanner(page) {
  const { past } = page;
  if (!past.led || !past.panel.shown) return null;
  return h(
    "div.banner.pulled",
    {},
    icon("eye"),
    h("p", {}, "The GM is showing the past", h("small", {}, ` ${momentName(page)}`)),
    h("button.primary", { onclick: () => past.resume() }, "Back to live"),
  );
}

/** @param {number} seconds */
export function spanOf(seconds) {
  const [count, unit] = seconds % 60 ? [seconds, "second"] : [seconds / 60, "minute"];
  return count.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/**
 * @param {Parameters<typeof icon>[0]} sign
 * @param {string} text
 * @param {Child} [way] The way out.
 */
function strip(sign, text, way) {
  return h("div.banner", {}, icon(sign), h("p", { role: "status" }, text), way);
}

/**
 * A refusal, the GM's nudge, and a call that a dialog would otherwise hide.
 * @param {Page} page
 */
export function alerts(page) {
  const { seat, modal, you, past, screen, redraw } = page;
  const dismiss = () => {
    seat.refusal = "";
    redraw();
  };
  const attend = () => {
    seat.nudged = false;
    screen.tab = "play";
    past.resume();
  };
  const hidden = modal.shown && you.role === "player" && calling(page);
  return h(
    "div.alerts",
    { role: "alert" },
    seat.refusal &&
      h(
        "div.refusal",
        {},
        icon("warning"),
        h("p", {}, seat.refusal),
        h("button.bare", { "aria-label": "Dismiss", onclick: dismiss }, icon("close")),
      ),
    seat.nudged &&
      h(
        "div.summons",
        {},
        icon("bell"),
        h("p", {}, "The GM is calling you."),
        h("button", { onclick: attend }, "I'm here"),
      ),
    hidden && !seat.nudged && h("div.summons", {}, icon("bell"), h("p", {}, "It is your move.")),
  );
}
