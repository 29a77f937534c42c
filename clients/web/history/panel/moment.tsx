// The moment on show: what can be done with it, and the ways to another.

import type { Landmark } from "frames";
import type { Page } from "../../app/session";
import { guestLink } from "../../table/sharing";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import type { Bookmark } from "../bookmarks";
import { bookmarks, momentQuery, setBookmark, toggleBookmark } from "../bookmarks";
import { sign } from "../icons";
import { jumpForm } from "../playback-controls";
import { part } from "./explanation";
import { action, copyButton } from "./frame";

const MOST_LANDMARKS = 50;

export function moment(page: Page) {
  const { history, seat } = page;
  const { seq, at, last, panel } = history;
  const outline = history.queries.latestOutline();
  const marks = bookmarks(page);
  const landmarks = outline?.landmarks.slice(-MOST_LANDMARKS).reverse() ?? [];
  const compare = () => panel.follow({ kind: "compare", first: at ?? 1, second: last });
  return (
    <div class="moments">
      <p class="here">{momentName(page)}</p>
      <div class="deeds">
        {seat.you?.role === "gm" && forTheGm(page)}
        {action(sign("bookmark"), "Bookmark", () => toggleBookmark(page), {
          "aria-pressed": marks.some((one) => one.seq === seq),
        })}
        {linkButton(page, seq)}
        {action(sign("compare"), at === null ? "Compare moments" : "Compare with now", compare)}
      </div>
      {seat.you?.role === "gm" && eyes(page)}
      {jumpForm(history, outline, () => panel.makeWay())}
      {marks.length > 0 &&
        part("Bookmarks", <ul class="places">{marks.map((one) => bookmark(page, one))}</ul>)}
      {landmarks.length > 0 &&
        part(
          "Turning points",
          <ul class="places">{landmarks.map((one) => landmark(page, one))}</ul>,
        )}
    </div>
  );
}

/** Such as "Round 3 · #88". */
export function momentName({ view, live, history: { seq } }: Page) {
  const undone = live.undone.some(([first, last]) => first <= seq && seq <= last);
  const time = view.phase === "fighting" && view.timeline.label;
  return [time, `#${seq}`, undone && "undone"].filter(Boolean).join(" · ");
}

/** Whether the GM's commands can reach the fight on show, from whichever of its moments. */
export function rulesTheTable({ you, seat, table }: Page) {
  return you.role === "gm" && (seat.cursor?.encounter === table.live || !!seat.encounter?.draft);
}

export function linkButton({ table, seat, redraw }: Page, seq: number) {
  const link = guestLink(table, momentQuery(seat.cursor?.encounter ?? "", seq));
  return copyButton(redraw, "Copy link", link, "link");
}

function forTheGm(page: Page) {
  const { history, seat, table, live } = page;
  const { seq, panel } = history;
  const title = [...`What if: ${seat.encounter?.title ?? live.title}`].slice(0, 120).join("");
  const rewind = () => panel.follow({ kind: "rewind", to: seq, reason: "", fresh_dice: false });
  return [
    seat.cursor?.encounter === table.live &&
      action(sign("show"), "Show everyone", () => history.pull(seq), { class: "primary" }),
    !seat.encounter?.draft &&
      action(sign("fork"), "What if…", () => panel.follow({ kind: "fork", at: seq, title })),
    rulesTheTable(page) &&
      seq < history.last &&
      action(<Icon name="undo" />, "Rewind to here", rewind),
  ];
}

function eyes({ seat, table, history }: Page) {
  const onChange = withText((name) => {
    // A spectator's page has no desk to hold the panel unbidden.
    history.panel.open({ kind: "browse" });
    seat.watch({ ...seat.vantage, seat: name || null });
  });
  return (
    <label class="eyes">
      <span>See it as</span>
      <select value={seat.vantage.seat ?? ""} onChange={onChange}>
        {table.seats.map(({ name, role }) => (
          <option value={role === "gm" ? "" : name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function bookmark(page: Page, { seq, name }: Bookmark) {
  return (
    <li key={seq}>
      <button class="seq" onClick={() => page.history.goTo(seq)}>{`#${seq}`}</button>
      <input
        aria-label={`Name of the bookmark at #${seq}`}
        value={name}
        onInput={withText((text) => setBookmark(page, seq, text))}
      />
      <button
        class="bare"
        aria-label={`Remove the bookmark at #${seq}`}
        onClick={() => setBookmark(page, seq, null)}
      >
        <Icon name="close" />
      </button>
    </li>
  );
}

function landmark({ history }: Page, { seq, text }: Landmark) {
  return (
    <li>
      <button class="landmark" aria-current={seq === history.at} onClick={() => history.goTo(seq)}>
        <span class="seq">{`#${seq} `}</span>
        <span>{text}</span>
      </button>
    </li>
  );
}
