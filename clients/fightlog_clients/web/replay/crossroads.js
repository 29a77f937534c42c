// Two ways to play on from an earlier moment: in a copy of the fight, or by rewinding it.

/** @import { Page } from "../parts/page.js" */
/** @import { ForkLeaf, RewindLeaf } from "./trail.js" */
import { h } from "../dom.js";
import { leafForm, textBox } from "./frame.js";

/**
 * @param {Page} page
 * @param {ForkLeaf} leaf
 */
export function forking({ seat }, leaf) {
  const send = async () => {
    const encounter = seat.cursor?.encounter ?? "";
    const forked = await seat.manage({ type: "fork", encounter, at: leaf.at, title: leaf.title });
    if (forked && seat.vantage.encounter) await seat.watch({});
  };
  const name = (/** @type {string} */ text) => Object.assign(leaf, { title: text });
  return {
    title: "What if…",
    body: leafForm(leaf, send, `Play on from #${leaf.at}`, [
      h(
        "p",
        {},
        `Everyone moves to a copy of this fight as it stood at #${leaf.at}, with fresh dice. `,
        "The original is untouched, and you can lead the table back to it from Table.",
      ),
      textBox("Title", leaf.title, name, { required: true, "data-first": true }),
    ]),
  };
}

/**
 * @param {Page} page
 * @param {RewindLeaf} leaf
 */
export function rewinding({ seat, past, view, live }, leaf) {
  const send = async () => {
    const { to, reason, fresh_dice } = leaf;
    if (await seat.act({ type: "rewind", to, reason, fresh_dice }, [])) past.resume();
  };
  const explain = (/** @type {string} */ reason) => Object.assign(leaf, { reason });
  const onchange = () => Object.assign(leaf, { fresh_dice: !leaf.fresh_dice });
  const lost = seat.lines.filter((line) => line.seq > leaf.to && line.undoable);
  const rolls = lost.filter(
    ({ sums, marks }) =>
      !marks.includes("secret") && sums.some(({ total }) => total.terms.some((t) => t.dice.length)),
  );
  const dice =
    view.seq === leaf.to && view.dice.number !== live.dice.number
      ? "The dice have changed since then, so the same rolls may show other faces."
      : "Without fresh dice, the same rolls will show the same faces again.";
  return {
    title: `Rewind to #${leaf.to}`,
    body: leafForm(leaf, send, "Rewind", [
      h(
        "p",
        {},
        "The play that followed is struck through, and can be brought back with Redo. ",
        "Talk, whispers and notes stay.",
      ),
      textBox("Reason, for everyone to read", leaf.reason, explain, { "data-first": true }),
      h(
        "label.option",
        {},
        h("input", { type: "checkbox", checked: leaf.fresh_dice, onchange }),
        "Fresh dice",
      ),
      h("small", {}, dice),
      rolls.length > 0 && [
        h("h3", {}, "Rolls that the players saw"),
        h(
          "ul.seen",
          {},
          rolls.map(({ seq, text }) => h("li", {}, `#${seq} ${text}`)),
        ),
      ],
    ]),
  };
}
