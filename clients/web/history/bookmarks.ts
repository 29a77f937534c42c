// Moments to come back to: bookmarks, which stay in this browser, and links, which anyone can open.

import { signal } from "@preact/signals";
import type { Session } from "../app/session";

export type Bookmark = { seq: number; name: string };

/** The bookmarks stay in storage, which other tabs share. This tells their readers of a change. */
const changes = signal(0);

export function bookmarks(session: Session): Bookmark[] {
  changes.value;
  return JSON.parse(localStorage.getItem(storageKey(session)) ?? "[]");
}

/** @param name Null takes the bookmark out. */
export function setBookmark(session: Session, seq: number, name: string | null) {
  const others = bookmarks(session).filter((one) => one.seq !== seq);
  const all = name === null ? others : [...others, { seq, name }].sort((a, b) => a.seq - b.seq);
  localStorage.setItem(storageKey(session), JSON.stringify(all));
  changes.value += 1;
}

/** Marks the moment on show, under the words of its last line, or takes its mark out. */
export function toggleBookmark(session: Session) {
  const { seq } = session.history;
  const marked = bookmarks(session).some((one) => one.seq === seq);
  setBookmark(session, seq, marked ? null : (session.lines.at(-1)?.text ?? ""));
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
function storageKey({ seat, you }: Session) {
  return `fightlog.bookmarks.${seat.cursor?.encounter}.${you.seat}`;
}
