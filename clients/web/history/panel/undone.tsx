// What was taken back, by whom and why.

import { signal } from "@preact/signals";
import type { Retraction } from "frames";
import { perFight, useSession } from "../../app/session";
import { TIME_OF_DAY } from "../../story/line";
import { counted } from "../../ui/wording";
import { NumberedLines } from "../askable-line";
import { Action, NoAnswer, Pager } from "./controls";

const VERBS = { undo: "undid", redo: "redid", rewind: "rewound" };

/** Where the results on show end, unless they are the latest. */
const beforeOf = perFight(() => signal<number | null>(null));

export function Undone() {
  const session = useSession();
  const before = beforeOf(session);
  const { queries } = session.history;
  const reply = queries.latest({ type: "rewinds", before: before.value }, "retractions");
  if (reply?.type !== "retractions") return <NoAnswer reply={reply} />;
  return (
    <>
      {reply.retractions.length === 0 && <p class="empty">Nothing has been undone.</p>}
      <ol class="rewinds">
        {reply.retractions.toReversed().map((rewind) => (
          <RewindRow key={rewind.seq} rewind={rewind} />
        ))}
      </ol>
      <Pager before={before.value} earlier={reply.earlier} onTurn={(seq) => (before.value = seq)} />
    </>
  );
}

function RewindRow({ rewind }: { rewind: Retraction }) {
  const { history, live } = useSession();
  const { seq, at_ms, how, to, seat, reason, fresh_dice, lines, total, asked_by } = rewind;
  const who = seat === "GM" ? "The GM" : seat;
  const what = how === "rewind" ? `to #${to}` : counted(total, "line");
  const asked = asked_by ? `, as ${asked_by} asked` : "";
  const notes = [`#${seq}`, TIME_OF_DAY.format(at_ms), fresh_dice && "fresh dice"];
  const compare = () => history.panel.follow({ kind: "compare", first: seq - 1, second: seq });
  return (
    <li>
      <p class="subtitle">{notes.filter(Boolean).join(" · ")}</p>
      <h3>{`${who} ${VERBS[how]} ${what}${asked}`}</h3>
      {reason && <blockquote>{reason}</blockquote>}
      <NumberedLines panel={history.panel} lines={lines} view={live} />
      {total > lines.length && <small>and {total - lines.length} more</small>}
      <div class="button-grid">
        <Action icon="history" label="See it before" onClick={() => history.goTo(seq - 1)} />
        <Action icon="compare" label="What changed" onClick={compare} />
      </div>
    </li>
  );
}
