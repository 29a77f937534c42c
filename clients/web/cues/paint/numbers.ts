// What came of a beat, over each of its victims: a number that floats, and a bar that drains.

import { healthLeft } from "../../map/draw/token";
import type { Result } from "../beats";
import { BLOOD, GOLD, HEALING, INK } from "../colours";
import type { Anchor } from "../surface";
import { FATES, isMiss, verdictOf } from "../wording";
import type { Frame } from "./beat";
import { keptIn, popping, slowing, stroke, through, trace, write } from "./shapes";

/** Among more than these, numbers are small, and words and bars are left to the caption. */
const FEW = 6;
/** Near enough to keep words in view, and far quicker than measuring them. */
const LETTER_WIDTH = 0.68;
const PALE = "#e9edf5";

export function paintNumbers(frame: Frame) {
  const { pen, beat, anchorOf, time, lands, ends } = frame;
  if (time < lands) return;
  pen.globalAlpha = 1 - through(time, ends - 140, 140);
  const victims = beat.results.flatMap((result) => {
    const anchor = anchorOf(result.id);
    return anchor && isInView(frame, anchor) ? [[result, anchor] as const] : [];
  });
  if (victims.length <= FEW) for (const victim of victims) paintBar(frame, ...victim);
  for (const victim of victims) paintNumber(frame, ...victim, victims.length);
}

function isInView({ width, height }: Frame, { x, y, r }: Anchor) {
  return x > -r && y > -r && x < width + r && y < height + r;
}

function paintNumber(frame: Frame, result: Result, { x, y, r }: Anchor, among: number) {
  const { pen, time, lands, settles, em, unit, lead } = frame;
  const { harm, healing, outcome, fate, conditions } = result;
  const isCritical = outcome === "critical";
  const number = harm ? `−${harm}` : healing ? `+${healing}` : harm === 0 && !fate ? "0" : "";
  const news = conditions.find((name) => name !== lead.name) ?? "";
  const isTold = isMiss(result) || isCritical || result.saved || !number;
  const hasMetFate = fate && time >= settles;
  const word = hasMetFate ? FATES[fate] : (!number && news) || (isTold && verdictOf(result));
  const size =
    among > 1 ? Math.min(Math.max(0.62 * unit, em), 1.5 * em) : em * (isCritical ? 2.5 : 1.9);
  const rise = (among > 1 ? 0.25 : 0.8) * em * slowing(through(time, lands, 700));
  const scale = popping(through(time, lands, 200));
  const hasWord = word && (among === 1 || (among <= FEW && !number));
  const wordSize = among === 1 ? 1.15 * em : 0.85 * em;
  const height = (number ? size : 0) + (hasWord ? wordSize : 0);
  const width = LETTER_WIDTH * Math.max(number.length * size, hasWord ? word.length * wordSize : 0);
  const [across, down] = keptIn(
    frame,
    [x, y - r * 0.7 - height / 2 - rise],
    [width + em, height + em / 2],
  );
  if (number) {
    const colour = isCritical ? GOLD[0] : harm ? "#ff6a5c" : healing ? "#5df093" : PALE;
    write(pen, number, [across, down + (height - size) / 2], { size, colour, scale });
  }
  if (hasWord) {
    const colour = isCritical && !hasMetFate ? GOLD[1] : PALE;
    const at = down - (height - wordSize) / 2;
    const popped = hasMetFate ? popping(through(time, settles, 200)) : scale;
    write(pen, word.toUpperCase(), [across, at], { size: wordSize, colour, scale: popped });
  }
}

/** What is lost stays pale for a moment, and then drains away. */
function paintBar({ pen, beat, time, lands, em }: Frame, { id }: Result, { x, y, r }: Anchor) {
  const [was, is] = [beat.cards.winding[id], beat.cards.landed[id]].map(
    (card) => card && healthLeft(card),
  );
  if (typeof was !== "number" || typeof is !== "number" || was === is) return;
  const shown = was + (is - was) * slowing(through(time, lands + 180, 550));
  const bar = (share: number, colour: string, thickness: number) => {
    trace(pen, [
      [x - r, y + r * 0.84],
      [x - r + 2 * r * share, y + r * 0.84],
    ]);
    if (share > 0) stroke(pen, colour, thickness * Math.min(em, 1.2 * r));
  };
  bar(1, INK, 0.46);
  bar(Math.max(shown, is), "#ffffff", 0.28);
  bar(Math.min(shown, is), is > 0.5 ? HEALING[0] : BLOOD[0], 0.28);
}
