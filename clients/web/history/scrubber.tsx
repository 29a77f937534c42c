// Going back through the fight, and coming out again.

import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { isAwaited } from "../offers/visible-offers";
import { bookmarks } from "./bookmarks";
import { downloadsButton } from "./downloads/dialog";
import { sign } from "./icons";
import { momentName } from "./panel/moment";
import { playbackControls, speedChoice } from "./playback-controls";
import { reportButton } from "./report/report";

export function Scrubber() {
  const page = usePage();
  const { history } = page;
  // An outline reads the whole log, and a Why would have to wait behind it, so none is asked for.
  const landmarks = (history.at !== null && history.queries.outlined?.landmarks) || [];
  const marks = [...landmarks, ...bookmarks(page).map(({ seq }) => ({ seq, kind: "bookmark" }))];
  const browsing = history.panel.shown?.kind === "browse";
  const onClick = () => (browsing ? history.panel.close() : history.panel.open({ kind: "browse" }));
  return (
    <div class="scrubber">
      {playbackControls(history, "Live", marks)}
      <button
        class="bare look-back"
        aria-label="Look back"
        aria-expanded={browsing}
        onClick={onClick}
      >
        {sign("find")}
        <span>Look back</span>
      </button>
    </div>
  );
}

export function LookingBack() {
  const page = usePage();
  const { history, seat } = page;
  if (history.at === null) return page.live.phase === "ended" && aftermath(page);
  const leads = history.pulled !== null && seat.you?.role === "gm";
  const together = history.pulled === history.at;
  const showing = leads ? "Showing everyone" : "The GM is showing";
  const aside = leads
    ? `The table is at #${history.pulled}.`
    : isAwaited(page) && "The table is waiting.";
  return (
    <div class="looking-back">
      <p>
        <strong role="status">{together ? showing : "Looking back"}</strong>
        <span class="which">{` ${momentName(page)}`}</span>
        <span class="waiting" role="status">
          {!together && aside}
        </span>
      </p>
      {speedChoice(history)}
      <button class="primary" onClick={() => history.resume()}>
        {leads ? "Back to live, everyone" : "Back to live"}
      </button>
    </div>
  );
}

function aftermath(page: Page) {
  return (
    <div class="looking-back aftermath">
      <p>
        <strong>After the fight</strong>
      </p>
      {reportButton(page)}
      {downloadsButton(page)}
    </div>
  );
}
