// The moment on show: what can be done with it, and the ways to another.

/** @import { Landmark } from "frames" */
/** @import { Page } from "../parts/page.js" */
/** @import { Bookmark } from "./bookmarks.js" */
import { h, withText } from "../dom.js";
import { guestLink } from "../home/sharing.js";
import { icon } from "../parts/icons.js";
import { bookmarks, momentQuery, setBookmark, toggleBookmark } from "./bookmarks.js";
import { action, copyButton } from "./frame.js";
import { part } from "./grounds.js";
import { sign } from "./signs.js";
import { jumpForm } from "./transport.js";

const MOST_LANDMARKS = 50;

/** @param {Page} page */
export function moment(page) {
  const { past, seat } = page;
  const { seq, at, last, panel } = past;
  const outline = past.enquiries.latestOutline();
  const marks = bookmarks(page);
  const landmarks = outline?.landmarks.slice(-MOST_LANDMARKS).reverse() ?? [];
  const compare = () => panel.follow({ kind: "compare", first: at ?? 1, second: last });
  return h(
    "div.moments",
    {},
    h("p.here", {}, momentName(page)),
    h(
      "div.deeds",
      {},
      seat.you?.role === "gm" && forTheGm(page),
      action(sign("bookmark"), "Bookmark", () => toggleBookmark(page), {
        "aria-pressed": marks.some((one) => one.seq === seq),
      }),
      linkButton(page, seq),
      action(sign("compare"), at === null ? "Compare moments" : "Compare with now", compare),
    ),
    seat.you?.role === "gm" && eyes(page),
    jumpForm(past, outline, () => panel.makeWay()),
    marks.length > 0 &&
      part(
        "Bookmarks",
        h(
          "ul.places",
          {},
          marks.map((one) => bookmark(page, one)),
        ),
      ),
    landmarks.length > 0 &&
      part(
        "Turning points",
        h(
          "ul.places",
          {},
          landmarks.map((one) => landmark(page, one)),
        ),
      ),
  );
}

/**
 * Such as "Round 3 · #88".
 * @param {Page} page
 */
export function momentName({ view, live, past: { seq } }) {
  const undone = live.undone.some(([first, last]) => first <= seq && seq <= last);
  const time = view.phase === "fighting" && view.timeline.label;
  return [time, `#${seq}`, undone && "undone"].filter(Boolean).join(" · ");
}

/**
 * Whether the GM's commands can reach the fight on show, from whichever of its moments.
 * @param {Page} page
 */
export function rulesTheTable({ you, seat, table }) {
  return you.role === "gm" && (seat.cursor?.encounter === table.live || !!seat.encounter?.draft);
}

/**
 * @param {Page} page
 * @param {number} seq
 */
export function linkButton({ table, seat, redraw }, seq) {
  const link = guestLink(table, momentQuery(seat.cursor?.encounter ?? "", seq));
  return copyButton(redraw, "Copy link", link, "link");
}

/** @param {Page} page */
function forTheGm(page) {
  const { past, seat, table, live } = page;
  const { seq, panel } = past;
  const title = [...`What if: ${seat.encounter?.title ?? live.title}`].slice(0, 120).join("");
  const rewind = () => panel.follow({ kind: "rewind", to: seq, reason: "", fresh_dice: false });
  return [
    seat.cursor?.encounter === table.live &&
      action(sign("show"), "Show everyone", () => past.pull(seq), { class: "primary" }),
    !seat.encounter?.draft &&
      action(sign("fork"), "What if…", () => panel.follow({ kind: "fork", at: seq, title })),
    rulesTheTable(page) && seq < past.last && action(icon("undo"), "Rewind to here", rewind),
  ];
}

/** @param {Page} page */
function eyes({ seat, table, past }) {
  const onchange = withText((name) => {
    // A spectator's page has no desk to hold the panel unbidden.
    past.panel.open({ kind: "browse" });
    seat.watch({ ...seat.vantage, seat: name || null });
  });
  return h(
    "label.eyes",
    {},
    h("span", {}, "See it as"),
    h(
      "select",
      { value: seat.vantage.seat ?? "", onchange },
      table.seats.map(({ name, role }) => h("option", { value: role === "gm" ? "" : name }, name)),
    ),
  );
}

/**
 * @param {Page} page
 * @param {Bookmark} bookmark
 */
function bookmark(page, { seq, name }) {
  return h(
    "li",
    { key: seq },
    h("button.seq", { onclick: () => page.past.goTo(seq) }, `#${seq}`),
    h("input", {
      "aria-label": `Name of the bookmark at #${seq}`,
      value: name,
      oninput: withText((text) => setBookmark(page, seq, text)),
    }),
    h(
      "button.bare",
      {
        "aria-label": `Remove the bookmark at #${seq}`,
        onclick: () => setBookmark(page, seq, null),
      },
      icon("close"),
    ),
  );
}

/**
 * @param {Page} page
 * @param {Landmark} landmark
 */
function landmark({ past }, { seq, text }) {
  return h(
    "li",
    {},
    h(
      "button.landmark",
      { "aria-current": seq === past.at, onclick: () => past.goTo(seq) },
      h("span.seq", {}, `#${seq} `),
      h("span", {}, text),
    ),
  );
}
