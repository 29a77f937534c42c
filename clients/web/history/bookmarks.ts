// Moments to come back to: bookmarks, which stay in this browser, and links, which anyone can open.

import type { Page } from "../app/session";

export type Bookmark = { seq: number; name: string };

export function bookmarks(page: Page): Bookmark[] {
  return JSON.parse(localStorage.getItem(shelf(page)) ?? "[]");
}

/** @param name Null takes the bookmark out. */
export function setBookmark(page: Page, seq: number, name: string | null) {
  const others = bookmarks(page).filter((one) => one.seq !== seq);
  const all = name === null ? others : [...others, { seq, name }].sort((a, b) => a.seq - b.seq);
  localStorage.setItem(shelf(page), JSON.stringify(all));
  page.redraw();
}

/** Marks the moment on show, under the words of its last line, or takes its mark out. */
export function toggleBookmark(page: Page) {
  const { seq } = page.history;
  const marked = bookmarks(page).some((one) => one.seq === seq);
  setBookmark(page, seq, marked ? null : (page.lines.at(-1)?.text ?? ""));
}

/** It holds no token: whoever opens it sees the moment from their own seat. */
export function momentQuery(fight: string, at: number) {
  return `?${new URLSearchParams({ fight, at: String(at) })}`;
}

/** The moment that the page's address names, which a reload should not return to. */
export function takeLinkedMoment() {
  const query = new URLSearchParams(location.search);
  const [fight, at] = [query.get("fight"), Number(query.get("at"))];
  if (!fight || !Number.isSafeInteger(at) || at < 1) return null;
  history.replaceState(null, "", location.pathname + location.hash);
  return { fight, at };
}

/** A name may quote a secret line, so each seat has its own. */
function shelf({ seat, you }: Page) {
  return `fightlog.bookmarks.${seat.cursor?.encounter}.${you.seat}`;
}
