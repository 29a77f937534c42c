// The moment on show: what can be done with it, and the ways to another.

import type { Landmark } from "frames";
import { type Session, useSession } from "../../app/session";
import { isCommitUndone } from "../../story/line";
import { guestLink } from "../../table/sharing";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import { type Bookmark, bookmarks, momentQuery, setBookmark, toggleBookmark } from "../bookmarks";
import { JumpForm } from "../playback-controls";
import { Action, CopyButton } from "./controls";
import { Section } from "./frame";

const MOST_LANDMARKS = 50;

export function Moments() {
  const session = useSession();
  const { history, seat } = session;
  const outline = history.queries.latestOutline();
  const marks = bookmarks(session);
  const landmarks = outline?.landmarks.slice(-MOST_LANDMARKS).reverse() ?? [];
  return (
    <div class="moments">
      <p class="moment-name">{momentName(session)}</p>
      <MomentActions />
      {seat.you?.role === "gm" && <ViewAsSelect />}
      <JumpForm playhead={history} outline={outline} onJump={() => history.panel.closeOnPhone()} />
      {marks.length > 0 && (
        <Section title="Bookmarks">
          <ul class="moment-list">
            {marks.map((mark) => (
              <BookmarkRow key={mark.seq} {...mark} />
            ))}
          </ul>
        </Section>
      )}
      {landmarks.length > 0 && (
        <Section title="Turning points">
          <ul class="moment-list">
            {landmarks.map((landmark) => (
              <LandmarkRow {...landmark} />
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}

function MomentActions() {
  const session = useSession();
  const { history, seat } = session;
  const { seq, at, last, panel } = history;
  const marked = bookmarks(session).some((one) => one.seq === seq);
  const pull = () => history.pull(seq);
  const fork = () => panel.follow({ kind: "fork", at: seq });
  const rewind = () => panel.follow({ kind: "rewind", to: seq });
  const mark = () => toggleBookmark(session);
  const compare = () => panel.follow({ kind: "compare", first: at ?? 1, second: last });
  return (
    <div class="button-grid">
      {canPull(session) && (
        <Action class="primary" icon="screen" label="Show everyone" onClick={pull} />
      )}
      {seat.you?.role === "gm" && !seat.encounter?.draft && (
        <Action icon="fork" label="What if…" onClick={fork} />
      )}
      {canRule(session) && seq < last && (
        <Action icon="undo" label="Rewind to here" onClick={rewind} />
      )}
      <Action icon="bookmark" label="Bookmark" aria-pressed={marked} onClick={mark} />
      <CopyLinkButton seq={seq} />
      <Action icon="compare" label={`Compare ${at ? "with now" : "moments"}`} onClick={compare} />
    </div>
  );
}

export function CopyLinkButton({ seq }: { seq: number }) {
  const { table, seat } = useSession();
  const link = guestLink(table, momentQuery(seat.encounterId, seq));
  return <CopyButton icon="link" label="Copy link" text={link} />;
}

function ViewAsSelect() {
  const { seat, table, history } = useSession();
  const onChange = withText((name) => {
    // A spectator's page shows the panel only once it has been opened.
    history.panel.open({ kind: "browse" });
    seat.watch({ ...seat.vantage, seat: name || null });
  });
  return (
    <label class="view-as-choice">
      <span>See it as</span>
      <select value={seat.vantage.seat ?? ""} onChange={onChange}>
        {table.seats.map(({ name, role }) => (
          <option value={role === "gm" ? "" : name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function BookmarkRow({ seq, name }: Bookmark) {
  const session = useSession();
  const rename = withText((text) => setBookmark(session, seq, text));
  const remove = () => setBookmark(session, seq, null);
  return (
    <li>
      <button class="seq" onClick={() => session.history.goTo(seq)}>
        #{seq}
      </button>
      <input aria-label={`Name of the bookmark at #${seq}`} value={name} onInput={rename} />
      <button class="bare" aria-label={`Remove the bookmark at #${seq}`} onClick={remove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

function LandmarkRow({ seq, text }: Landmark) {
  const { history } = useSession();
  return (
    <li>
      <button class="landmark" aria-current={seq === history.at} onClick={() => history.goTo(seq)}>
        <span class="seq">#{seq} </span>
        <span>{text}</span>
      </button>
    </li>
  );
}

/** Such as "Round 3 · #88". */
export function momentName({ view, live, history: { seq } }: Session) {
  const time = view.phase === "fighting" && view.timeline.label;
  return [time, `#${seq}`, isCommitUndone(seq, live) && "undone"].filter(Boolean).join(" · ");
}

/** Whether this seat can turn every page to a moment of the fight on show. */
export function canPull({ seat, table }: Session) {
  return seat.you?.role === "gm" && seat.cursor?.encounter === table.live;
}

/** Whether the GM's commands can reach the fight on show, from whichever of its moments. */
export function canRule({ you, seat, table }: Session) {
  return you.role === "gm" && (seat.cursor?.encounter === table.live || !!seat.encounter?.draft);
}
