// Sending a file, a picture or a log to the server, in pages that suit the link.

import type { Refused, Sizes } from "frames";
import type { Asking, Response } from "./connection";
import { Pacer } from "./pacing";

type Server = { request: (frame: Asking) => Promise<Response>; sizes: Sizes | null };

/** Told how much has gone, from 0 to 1. */
type Progressed = (share: number) => void;

type Page = { frame: Asking; end: number };

const MOST_RESTARTS = 3;
const TOO_FAST_MS = 250;

/**
 * The server holds it by name for as long as this socket lasts.
 * @param signal Stops it after the page in flight.
 * @returns Why not, if it failed.
 */
export async function uploadFile(
  server: Server,
  file: File,
  progressed?: Progressed,
  signal?: AbortSignal,
): Promise<string | null> {
  const { name, size } = file;
  const pageAt = async (offset: number, bytes: number) => {
    const data = await base64(file.slice(offset, offset + bytes));
    if (signal?.aborted) return refusal(`${name} was not sent.`);
    if (data === null) return refusal(`${name} cannot be read. Choose it again, and not a folder.`);
    const frame = { type: "upload_file", name, size, offset, data } as const;
    return { frame, end: offset + bytes };
  };
  const response = await inPages(server, size, pageAt, progressed);
  return response.type === "refused" ? response.message : null;
}

/** Gives `uploaded`, or a refusal. */
export async function sendPicture(server: Server, picture: Blob, progressed?: Progressed) {
  // The server would only find out at the last page, which on a slow link is a long wait.
  const most = server.sizes?.picture_bytes || Infinity;
  if (picture.size > most) {
    return refusal(`That picture is too large: at most ${most.toLocaleString("en")} bytes fit.`);
  }
  const pageAt = async (offset: number, bytes: number) => {
    const end = offset + bytes;
    const data = await base64(picture.slice(offset, end));
    if (data === null) return refusal("That picture cannot be read. Choose it again.");
    const more = end < picture.size;
    return { frame: { type: "upload_picture", data, offset, more } as const, end };
  };
  return inPages(server, picture.size, pageAt, progressed);
}

/** Gives `accepted` with the seq that a `restore` must name, or a refusal. */
export function uploadLog(server: Server, lines: string[], progressed?: Progressed) {
  const all = lines.filter((line) => line.trim());
  const pageAt = async (after: number, bytes: number) => {
    let [end, size] = [after + 1, all[after]?.length ?? 0];
    for (; end < all.length; end++) {
      size += all[end]?.length ?? 0;
      if (size > bytes) break;
    }
    const commits = all.slice(after, end);
    return { frame: { type: "upload_log", after, commits } as const, end };
  };
  return inPages(server, all.length, pageAt, progressed);
}

/**
 * One page is in flight at a time. The server forgets an upload with its socket, and then refuses
 * the rest as stale, so it starts again.
 * @returns The answer to the last page, or the first refusal.
 */
async function inPages(
  server: Server,
  length: number,
  pageAt: (start: number, bytes: number) => Promise<Page | Refused>,
  progressed?: Progressed,
): Promise<Response> {
  // Base64 or escaping makes a page larger, and the frame needs a little for itself.
  const frameBytes = server.sizes?.opening_bytes || server.sizes?.frame_bytes || Infinity;
  const pacer = new Pacer(Math.floor(frameBytes / 3));
  for (let start = 0, restarts = 0; ; ) {
    progressed?.(start / (length || 1));
    const page = await pageAt(start, pacer.pageBytes);
    if (!("frame" in page)) return page;
    const response = await pacer.timed(server.request(page.frame));
    if (response.type !== "refused") {
      if (page.end >= length) return response;
      start = page.end;
    } else if (response.reason === "too_fast") {
      await new Promise((resume) => setTimeout(resume, TOO_FAST_MS));
    } else if (response.reason === "stale" && restarts++ < MOST_RESTARTS) {
      start = 0;
    } else return response;
  }
}

function refusal(message: string): Refused {
  return { type: "refused", id: null, reason: "malformed", message };
}

export function base64(bytes: Blob): Promise<string | null> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(bytes);
  });
}
