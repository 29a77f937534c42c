// What was taken back, by whom and why.

/** @import { Retraction } from "frames" */
/** @import { Page } from "../parts/page.js" */
import { h } from "../dom.js";
import { isUndone, TIME_OF_DAY } from "../parts/line.js";
import { action, onceAnswered } from "./frame.js";
import { numberedLines } from "./lines.js";
import { pager } from "./search.js";
import { sign } from "./signs.js";

const DEEDS = { undo: "undid", redo: "redid", rewind: "rewound" };

/** @returns {{ before: number | null }} */
const latest = () => ({ before: null });

/** @param {Page} page */
export function undoneHistory(page) {
  const place = page.keepForFight(latest);
  const turn = (/** @type {number | null} */ before) =>
    Object.assign(place, { before }) && page.redraw();
  const reply = page.past.enquiries.latest({ type: "rewinds", ...place }, "retractions");
  return onceAnswered(reply, ({ retractions, earlier }) => [
    retractions.length === 0 && h("p.empty", {}, "Nothing has been undone."),
    h("ol.retractions", {}, retractions.map((one) => retraction(page, one)).reverse()),
    pager(place.before, earlier, turn),
  ]);
}

/**
 * @param {Page} page
 * @param {Retraction} retraction
 */
function retraction(
  { past, live },
  { seq, at_ms, how, to, seat, reason, fresh_dice, lines, total, asked_by },
) {
  const who = seat === "GM" ? "The GM" : seat;
  const what = how === "rewind" ? `to #${to}` : `${total} ${total === 1 ? "line" : "lines"}`;
  const asked = asked_by ? `, as ${asked_by} asked` : "";
  const notes = [`#${seq}`, TIME_OF_DAY.format(at_ms), fresh_dice && "fresh dice"];
  const compare = () => past.panel.follow({ kind: "compare", first: seq - 1, second: seq });
  return h(
    "li",
    { key: seq },
    h("p.dateline", {}, notes.filter(Boolean).join(" · ")),
    h("h3", {}, `${who} ${DEEDS[how]} ${what}${asked}`),
    reason && h("blockquote", {}, reason),
    numberedLines(past, lines, (line) => isUndone(line, live)),
    total > lines.length && h("small", {}, `and ${total - lines.length} more`),
    h(
      "div.deeds",
      {},
      action(sign("history"), "See it before", () => past.goTo(seq - 1)),
      action(sign("compare"), "What changed", compare),
    ),
  );
}
