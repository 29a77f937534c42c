// What can be taken away from a fight: its story, its replay, its record, and a receipt for that.

import type { EncounterView } from "frames";
import type { Page } from "../../app/session";
import { legacy } from "../../app/session";
import { downloadLog } from "../../table/logs";
import { saveFile } from "../../ui/export";
import { sign } from "../icons";
import { part } from "../panel/explanation";
import { action, copyButton } from "../panel/frame";
import { replayFile, reportFile, storyFile } from "./files";
import type { Receipt } from "./receipts";
import { receipts } from "./receipts";

const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const FILES = [
  ["The story", "Markdown, as the spectators saw it", ".md", storyFile],
  ["The replay", "One page that plays offline, with no secrets", ".html", replayFile],
  ["The report", "Markdown, as your seat saw it", " report.md", reportFile],
] as const;

const underWay = (): Set<string> => new Set();

export function downloadsButton(page: Page) {
  return action(sign("download"), "Receipt and downloads", () => openDownloads(page));
}

export function openDownloads({ dialogs }: Page) {
  dialogs.open({ title: "Receipt and downloads", body: legacy(downloads) });
}

function downloads(page: Page) {
  const title = page.seat.encounter?.title ?? page.live.title;
  const files = FILES.map(([name, about, ending, make]) =>
    download(page, name, about, async () => saveFile(title + ending, await make(page))),
  );
  return (
    <div class="keepsakes">
      {part(
        "Take it away",
        <div class="downloads">
          {files}
          {records(page)}
        </div>,
      )}
      {page.seat.you?.role === "gm" && page.seat.encounter && opening(page, page.seat.encounter)}
      {part("Your receipt", receipt(page))}
    </div>
  );
}

/** The GM has the record of the fight on show, and a player each that the GM has opened. */
function records(page: Page) {
  const { seat, table } = page;
  const theirs = table.encounters.filter((one) =>
    seat.you?.role === "gm"
      ? one === seat.encounter
      : seat.you?.role === "player" && one.record_open,
  );
  return theirs.map((one) =>
    download(
      page,
      one === seat.encounter ? "The full record" : `The full record of ${one.title}`,
      "Secrets and all, to verify or to restore elsewhere",
      () => downloadLog(seat, one),
    ),
  );
}

function download(
  { seat, keep, redraw }: Page,
  name: string,
  about: string,
  save: () => Promise<unknown>,
) {
  const busy = keep(underWay);
  const onClick = async () => {
    if (busy.has(name)) return;
    busy.add(name);
    redraw();
    try {
      await save();
    } catch (error) {
      seat.refusal = `${name} could not be saved. ${(error as Error).message}`;
    }
    busy.delete(name);
    redraw();
  };
  return (
    <button aria-busy={busy.has(name)} onClick={onClick}>
      {sign("download")}
      <span>
        <strong>{name}</strong>
        <small>{busy.has(name) ? " Saving…" : ` ${about}`}</small>
      </span>
    </button>
  );
}

function opening({ seat }: Page, { id, record_open, draft }: EncounterView) {
  const onChange = () => seat.manage({ type: "open_record", encounter: id, open: !record_open });
  return (
    !draft && (
      <label class="option">
        <input type="checkbox" checked={record_open} onChange={onChange} />
        Let the players download the full record, with all my secrets
      </label>
    )
  );
}

function receipt({ seat: { cursor }, redraw }: Page) {
  if (!cursor) return null;
  const earlier = receipts().filter(({ hash }) => hash !== cursor.hash);
  const row = ({ title, seq, hash, at_ms }: Receipt) => (
    <li key={hash}>
      <p>
        {`${title}, to #${seq}`}
        <small>{` ${WHEN.format(at_ms)}`}</small>
      </p>
      {copyButton(redraw, "Copy", hash)}
    </li>
  );
  return (
    <>
      <p>{`It stands for the whole fight up to #${cursor.seq}, and gives away none of it.`}</p>
      <div class="receipt">
        <code>{cursor.hash}</code>
        {copyButton(redraw, "Copy", cursor.hash)}
      </div>
      <p>
        Given the full record, <code>fightlog verify LOG --receipt HASH</code> shows that it is the
        fight that you saw, and checks its dice.
      </p>
      {earlier.length > 0 && (
        <details>
          <summary>{`Earlier receipts in this browser (${earlier.length})`}</summary>
          <ul class="receipts">{earlier.map(row)}</ul>
        </details>
      )}
    </>
  );
}
