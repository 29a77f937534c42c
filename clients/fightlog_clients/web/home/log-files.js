// A log as it is saved: one commit a line, and under the last line's `attached` all else that the
// fight needs. `fightlog_schemas/log_files.py` is the same format in Python.

/**
 * @typedef {object} Attached
 * @property {string} [title]
 * @property {boolean} [draft]
 * @property {boolean} [keep_party]
 * @property {Record<string, string>} [pictures] In base64, by id.
 */

const ATTACHED = ',"attached":';
const PICTURE = /"(picture|portrait)":"([0-9a-f]{64})"/g;

/**
 * @param {string[]} commits
 * @param {Attached} attached
 */
export function logFile(commits, attached) {
  const extra = JSON.stringify(attached);
  const last = commits.at(-1) ?? "";
  const ending = extra === "{}" ? [last] : [last.slice(0, -1), ATTACHED, extra, "}"];
  const lines = commits.slice(0, -1).map((commit) => `${commit}\n`);
  return new Blob([...lines, ...ending, "\n"], { type: "application/jsonl" });
}

/**
 * @param {string} text
 * @returns {{ commits: string[], attached: Attached }}
 */
export function readLogFile(text) {
  const commits = text.trimEnd().split("\n");
  const last = commits.at(-1) ?? "";
  const at = last.endsWith("}}") ? last.lastIndexOf(ATTACHED) : -1;
  if (at < 0) return { commits, attached: {} };
  const attached = JSON.parse(last.slice(at + ATTACHED.length, -1));
  return { commits: commits.with(-1, `${last.slice(0, at)}}`), attached };
}

/**
 * The id and kind of every picture that a log ever names, though it was replaced or undone.
 * @param {string[]} commits
 */
export function picturesNamed(commits) {
  const found = commits.flatMap((commit) => [...commit.matchAll(PICTURE)]);
  return new Map(
    found.map(([, key, id = ""]) => [id, key === "picture" ? "map picture" : "portrait"]),
  );
}

/**
 * @param {string | undefined} firstCommit
 * @returns {{ title: string, options: Record<string, unknown> } | undefined}
 */
export function openingOf(firstCommit) {
  const events = firstCommit ? JSON.parse(firstCommit).events : [];
  return events.find((/** @type {{ type: string }} */ { type }) => type === "opened");
}

/** @param {string} picture */
export function fromBase64(picture) {
  const text = atob(picture);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}
