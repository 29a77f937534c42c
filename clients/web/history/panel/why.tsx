// Why a line is as it is, and what the GM can do about it.

import type { Explanation, Grounds } from "frames";
import { useSession } from "../../app/session";
import { Icon } from "../../ui/icons";
import { Action, NoAnswer } from "./controls";
import { indexOfLine, LineExplanation } from "./explanation";
import { PanelBody } from "./frame";
import { CopyLinkButton, canPull, canRule } from "./moment";
import type { PageOf } from "./navigation";

export function Why({ seq, line }: PageOf<"why">) {
  const { history } = useSession();
  const reply = history.queries.latest({ type: "why", seq }, "explanation");
  if (reply?.type !== "explanation") {
    return (
      <PanelBody>
        <NoAnswer reply={reply} />
      </PanelBody>
    );
  }
  const asked = { explanation: reply, index: indexOfLine(reply, line) };
  return (
    <>
      <PanelBody>
        <LineExplanation playhead={history} panel={history.panel} {...asked} />
      </PanelBody>
      <LineActions {...asked} />
    </>
  );
}

function LineActions({ explanation, index }: { explanation: Explanation; index: number }) {
  const session = useSession();
  const { history } = session;
  const { seq, undone } = explanation;
  const grounds = explanation.grounds[index] as Grounds;
  const pull = () => history.pull(seq, index);
  const correct = () => history.panel.follow({ kind: "correct", grounds });
  // The panel turns to what can be done with that moment.
  const goTo = () => {
    history.hold(seq);
    history.panel.close();
    history.panel.tab = "moment";
  };
  return (
    <footer>
      {canPull(session) &&
        (grounds.line.marks.includes("secret") ? (
          <p class="secret-note">
            <Icon name="hidden" />A secret line cannot be shown to everyone.
          </p>
        ) : (
          <Action class="primary" icon="screen" label="Show everyone" onClick={pull} />
        ))}
      {canRule(session) && !undone && grounds.line.undoable && (
        <Action icon="pen" label="Correct this line" onClick={correct} />
      )}
      <Action icon="history" label="Go to this moment" onClick={goTo} />
      <CopyLinkButton seq={seq} />
    </footer>
  );
}
