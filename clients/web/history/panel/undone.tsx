// What was taken back, by whom and why.

import type { Retraction } from "frames";
import type { Page } from "../../app/session";
import { isUndone, TIME_OF_DAY } from "../../story/line";
import { sign } from "../icons";
import { numberedLines } from "../lines";
import { action, onceAnswered } from "./frame";
import { pager } from "./search";

const DEEDS = { undo: "undid", redo: "redid", rewind: "rewound" };

const latest = (): { before: number | null } => ({ before: null });

export function undoneHistory(page: Page) {
  const place = page.keepForFight(latest);
  const turn = (before: number | null) => Object.assign(place, { before }) && page.redraw();
  const reply = page.history.queries.latest({ type: "rewinds", ...place }, "retractions");
  return onceAnswered(reply, ({ retractions, earlier }) => (
    <>
      {retractions.length === 0 && <p class="empty">Nothing has been undone.</p>}
      <ol class="retractions">{retractions.map((one) => retraction(page, one)).reverse()}</ol>
      {pager(place.before, earlier, turn)}
    </>
  ));
}

function retraction(
  { history, live }: Page,
  { seq, at_ms, how, to, seat, reason, fresh_dice, lines, total, asked_by }: Retraction,
) {
  const who = seat === "GM" ? "The GM" : seat;
  const what = how === "rewind" ? `to #${to}` : `${total} ${total === 1 ? "line" : "lines"}`;
  const asked = asked_by ? `, as ${asked_by} asked` : "";
  const notes = [`#${seq}`, TIME_OF_DAY.format(at_ms), fresh_dice && "fresh dice"];
  const compare = () => history.panel.follow({ kind: "compare", first: seq - 1, second: seq });
  return (
    <li key={seq}>
      <p class="dateline">{notes.filter(Boolean).join(" · ")}</p>
      <h3>{`${who} ${DEEDS[how]} ${what}${asked}`}</h3>
      {reason && <blockquote>{reason}</blockquote>}
      {numberedLines(history, lines, (line) => isUndone(line, live))}
      {total > lines.length && <small>{`and ${total - lines.length} more`}</small>}
      <div class="deeds">
        {action(sign("history"), "See it before", () => history.goTo(seq - 1))}
        {action(sign("compare"), "What changed", compare)}
      </div>
    </li>
  );
}
