// A log as it is saved: one commit a line, and under the last line's `attached` all else that the
// fight needs. `fightlog_schemas/log_files.py` is the same format in Python.

export interface Attached {
  title?: string;
  draft?: boolean;
  keep_party?: boolean;
  /** In base64, by id. */
  pictures?: Record<string, string>;
}

const ATTACHED = ',"attached":';
const PICTURE = /"(picture|portrait)":"([0-9a-f]{64})"/g;

export function logFile(commits: string[], attached: Attached) {
  const extra = JSON.stringify(attached);
  const last = commits.at(-1) ?? "";
  const ending = extra === "{}" ? [last] : [last.slice(0, -1), ATTACHED, extra, "}"];
  const lines = commits.slice(0, -1).map((commit) => `${commit}\n`);
  return new Blob([...lines, ...ending, "\n"], { type: "application/jsonl" });
}

export function readLogFile(text: string): { commits: string[]; attached: Attached } {
  const commits = text.trimEnd().split(/\r\n?|\n/);
  const last = commits.at(-1) ?? "";
  const at = last.endsWith("}}") ? last.lastIndexOf(ATTACHED) : -1;
  if (at < 0) return { commits, attached: {} };
  const attached = JSON.parse(last.slice(at + ATTACHED.length, -1));
  return { commits: commits.with(-1, `${last.slice(0, at)}}`), attached };
}

/** The id and kind of every picture that a log ever names, though it was replaced or undone. */
export function picturesNamed(commits: string[]) {
  const found = commits.flatMap((commit) => [...commit.matchAll(PICTURE)]);
  return new Map(
    found.map(([, key, id = ""]) => [id, key === "picture" ? "map picture" : "portrait"]),
  );
}

export function openingOf(
  firstCommit: string | undefined,
): { title: string; options: Record<string, unknown> } | undefined {
  const events = firstCommit ? JSON.parse(firstCommit).events : [];
  return events.find(({ type }: { type: string }) => type === "opened");
}

export function fromBase64(picture: string) {
  const text = atob(picture);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}
