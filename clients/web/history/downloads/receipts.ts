// The last hash that this browser saw of each fight, to hold against the record afterwards.

import type { Seat } from "../../connection/seat";

export type Receipt = {
  encounter: string;
  title: string;
  seq: number;
  hash: string;
  at_ms: number;
};

const PREFIX = "fightlog.receipt.";
const MOST_RECEIPTS = 100;

/**
 * A snapshot need not follow from what was seen before, so it starts a receipt of its own. Otherwise
 * a rebuilt log would replace the evidence as soon as the page came back.
 */
export function recordReceipts(seat: Seat) {
  let key = "";
  const write = () => {
    if (!seat.cursor || seat.encounter?.draft) return;
    const title = seat.encounter?.title ?? seat.view?.title;
    if (!key) for (const [old] of stored().slice(MOST_RECEIPTS)) localStorage.removeItem(old);
    key ||= `${PREFIX}${seat.cursor.encounter}.${seat.cursor.hash}`;
    localStorage.setItem(key, JSON.stringify({ ...seat.cursor, title, at_ms: Date.now() }));
  };
  seat.listen("snapshot", () => {
    key = "";
    write();
  });
  seat.listen("patch", write);
}

/** The newest first, each hash once. */
export function receipts() {
  const all = stored().map(([, receipt]) => receipt);
  return all.filter(({ hash }, index) => all.findIndex((one) => one.hash === hash) === index);
}

function stored(): [string, Receipt][] {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => [key, JSON.parse(text)] as [string, Receipt])
    .sort(([, a], [, b]) => b.at_ms - a.at_ms);
}
