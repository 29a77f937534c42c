// Why a line is as it is, and what the GM can do about it.

import type { Explanation, Grounds } from "frames";
import type { Page } from "../../app/session";
import { Icon } from "../../ui/icons";
import { sign } from "../icons";
import { correctionOf } from "./correction";
import { explained, placeOf } from "./explanation";
import { action, onceAnswered } from "./frame";
import { linkButton, rulesTheTable } from "./moment";
import type { WhyLeaf } from "./navigation";

export function why(page: Page, leaf: WhyLeaf) {
  const reply = page.history.queries.latest({ type: "why", seq: leaf.seq }, "explanation");
  const place = reply?.type === "explanation" ? placeOf(reply, leaf) : 0;
  return {
    title: "Why",
    body: onceAnswered(reply, (answer) => explained(page.history, answer, place)),
    foot: reply?.type === "explanation" && remedies(page, reply, place),
  };
}

function remedies(page: Page, { seq, grounds, undone }: Explanation, place: number) {
  const { history, seat } = page;
  const asked = grounds[place] as Grounds;
  const { line } = asked;
  const correct = () => history.panel.follow({ kind: "correct", line, draft: correctionOf(asked) });
  const showing = line.marks.includes("secret") ? (
    <p class="kept">
      <Icon name="hidden" />A secret line cannot be shown to everyone.
    </p>
  ) : (
    action(sign("show"), "Show everyone", () => history.pull(seq, place), { class: "primary" })
  );
  return [
    seat.you?.role === "gm" && seat.cursor?.encounter === page.table.live && showing,
    rulesTheTable(page) &&
      !undone &&
      line.undoable &&
      action(<Icon name="pen" />, "Correct this line", correct),
    action(sign("history"), "Go to this moment", () => goTo(page, seq)),
    linkButton(page, seq),
  ];
}

/** The panel turns to what can be done with that moment. */
function goTo({ history }: Page, seq: number) {
  history.hold(seq);
  history.panel.close();
  history.panel.tab = "moment";
}
