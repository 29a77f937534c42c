// The page that replays a fight from a file.

/** @import { Card, Line, Reel, View } from "frames" */
import { h, render } from "../../dom.js";
import { stillMap } from "../../map/plan.js";
import { badge } from "../../parts/badge.js";
import { icon } from "../../parts/icons.js";
import { meters, tags } from "../../parts/meters.js";
import { redrawing } from "../../redrawing.js";
import { framed } from "../frame.js";
import { explained, placeOf } from "../grounds.js";
import { askableLine } from "../lines.js";
import { Playhead } from "../playhead.js";
import { Trail } from "../trail.js";
import { jumpForm, speedChoice, transport } from "../transport.js";
import { Projector } from "./reel.js";

const SIDES = { party: "Party", foes: "Foes" };

/** @type {{ parts: Reel[], pictures: Record<string, string> }} */
const { parts, pictures } = JSON.parse(document.getElementById("reel")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const redraw = redrawing(() => render(root, page()));
const projector = new Projector(parts);
const playhead = Object.assign(new Playhead(projector, redraw), { panel: new Trail(redraw) });
const drawnAs = Object.assign({}, ...parts.map((part) => part.pictures));
const pictureAt = (/** @type {string} */ id) => pictures[drawnAs[id]] ?? "";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ",": () => playhead.step(-1),
  ".": () => playhead.step(1),
  p: () => playhead.toggle(),
  Escape: () => playhead.panel.close(),
};

document.title = `${projector.end.view.title} · Fightlog`;
addEventListener("keydown", ({ key }) => KEYS[key]?.());
playhead.hold(1);

function page() {
  const { view, lines } = playhead.recalled ?? projector.end;
  const map = stillMap(view, pictureAt);
  const panel = why();
  return h(
    "div.keepsake",
    {},
    h(
      "header",
      {},
      icon("die"),
      h("h1", {}, view.title),
      h("p", {}, view.phase === "fighting" && view.timeline.label),
      jumpForm(playhead, projector.outlined),
    ),
    h(
      "main",
      { class: panel && "enquiring" },
      roster(view),
      map && h("section.stage", { "aria-label": "Map" }, map),
      story(lines),
      panel,
    ),
    h(
      "footer.scrubber",
      {},
      transport(playhead, "End", [], () => {
        playhead.hold(1);
        playhead.play();
      }),
      speedChoice(playhead),
    ),
  );
}

/** @param {View} view */
function roster({ roster: ids, cards }) {
  const card = (/** @type {Card} */ one) =>
    h(
      "li",
      { key: one.id, class: one.down && "down" },
      badge(one, pictureAt),
      h("div", {}, h("strong", {}, one.name), meters(one), tags(one)),
    );
  const everyone = ids.flatMap((id) => cards[id] ?? []);
  const side = (/** @type {[string, string]} */ [name, title]) => {
    const members = everyone.filter((one) => one.side === name);
    return members.length > 0 && [h("h2", {}, title), h("ul", {}, members.map(card))];
  };
  return h(
    "section.cast",
    { "aria-label": "Roster", tabindex: 0 },
    Object.entries(SIDES).map(side),
  );
}

/** @param {Line[]} lines */
function story(lines) {
  const item = (/** @type {Line} */ line, /** @type {number} */ index) => {
    const time = line.time === lines[index - 1]?.time ? "" : String(line.time);
    return askableLine(playhead, line, { time });
  };
  return h(
    "section.story",
    { "aria-label": "Story", tabindex: 0 },
    h("div", { role: "log", "aria-live": "off" }, h("ol", {}, lines.map(item))),
  );
}

function why() {
  const { panel } = playhead;
  if (panel.shown?.kind !== "why") return null;
  const explanation = projector.explain(panel.shown.seq);
  const body = explained(playhead, explanation, placeOf(explanation, panel.shown));
  return framed(panel, { title: "Why", body });
}
