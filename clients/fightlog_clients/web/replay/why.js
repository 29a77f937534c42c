// Why a line is as it is, and what the GM can do about it.

/** @import { Explanation, Grounds } from "frames" */
/** @import { Page } from "../parts/page.js" */
/** @import { WhyLeaf } from "./trail.js" */
import { h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { correctionOf } from "./correction.js";
import { action, onceAnswered } from "./frame.js";
import { explained, placeOf } from "./grounds.js";
import { linkButton, rulesTheTable } from "./moment.js";
import { sign } from "./signs.js";

/**
 * @param {Page} page
 * @param {WhyLeaf} leaf
 */
export function why(page, leaf) {
  const reply = page.past.enquiries.latest({ type: "why", seq: leaf.seq }, "explanation");
  const place = reply?.type === "explanation" ? placeOf(reply, leaf) : 0;
  return {
    title: "Why",
    body: onceAnswered(reply, (answer) => explained(page.past, answer, place)),
    foot: reply?.type === "explanation" && remedies(page, reply, place),
  };
}

/**
 * @param {Page} page
 * @param {Explanation} explanation
 * @param {number} place
 */
function remedies(page, { seq, grounds, undone }, place) {
  const { past, seat } = page;
  const asked = /** @type {Grounds} */ (grounds[place]);
  const { line } = asked;
  const correct = () => past.panel.follow({ kind: "correct", line, draft: correctionOf(asked) });
  const showing = line.marks.includes("secret")
    ? h("p.kept", {}, icon("hidden"), "A secret line cannot be shown to everyone.")
    : action(sign("show"), "Show everyone", () => past.pull(seq, place), { class: "primary" });
  return [
    seat.you?.role === "gm" && seat.cursor?.encounter === page.table.live && showing,
    rulesTheTable(page) &&
      !undone &&
      line.undoable &&
      action(icon("pen"), "Correct this line", correct),
    action(sign("history"), "Go to this moment", () => goTo(page, seq)),
    linkButton(page, seq),
  ];
}

/**
 * The panel turns to what can be done with that moment.
 * @param {Page} page
 * @param {number} seq
 */
function goTo({ past }, seq) {
  past.hold(seq);
  past.panel.close();
  past.panel.tab = "moment";
}
