// Going back through the fight, and coming out again.

import { useSession } from "../app/session";
import { isAwaited } from "../offers/visible-offers";
import { Icon } from "../ui/icons";
import { bookmarks } from "./bookmarks";
import { DownloadsButton } from "./downloads/dialog";
import { momentName } from "./panel/moment";
import { PlaybackControls, SpeedSelect } from "./playback-controls";
import { ReportButton } from "./report/report";

export function Scrubber() {
  const session = useSession();
  const { history } = session;
  const { panel } = history;
  // An outline reads the whole log, and a Why would have to wait behind it, so none is asked for.
  const landmarks = (history.at !== null && history.queries.outlined?.landmarks) || [];
  const marked = bookmarks(session).map(({ seq }) => ({ seq, kind: "bookmark" }));
  const open = panel.shown?.kind === "browse";
  const toggle = () => (open ? panel.close() : panel.open({ kind: "browse" }));
  return (
    <div class="scrubber">
      <PlaybackControls playhead={history} endLabel="Live" marks={[...landmarks, ...marked]} />
      <button class="bare look-back" aria-label="Look back" aria-expanded={open} onClick={toggle}>
        <Icon name="search" />
        <span>Look back</span>
      </button>
    </div>
  );
}

export function LookingBack() {
  const session = useSession();
  const { history, seat } = session;
  if (history.at === null) return session.live.phase === "ended" && <AfterTheFight />;
  const leads = history.pulled !== null && seat.you?.role === "gm";
  const together = history.pulled === history.at;
  const showing = leads ? "Showing everyone" : "The GM is showing";
  const reminder = leads
    ? `The table is at #${history.pulled}.`
    : isAwaited(session) && "The table is waiting.";
  return (
    <div class="looking-back">
      <p>
        <strong role="status">{together ? showing : "Looking back"}</strong>
        <span class="which"> {momentName(session)}</span>
        <span class="waiting" role="status">
          {!together && reminder}
        </span>
      </p>
      <SpeedSelect playhead={history} />
      <button class="primary" onClick={() => history.resume()}>
        {leads ? "Back to live, everyone" : "Back to live"}
      </button>
    </div>
  );
}

function AfterTheFight() {
  return (
    <div class="looking-back after-fight">
      <p>
        <strong>After the fight</strong>
      </p>
      <ReportButton />
      <DownloadsButton />
    </div>
  );
}
