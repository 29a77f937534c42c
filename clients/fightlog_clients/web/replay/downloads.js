// Making the files that a fight can be taken away as.

/** @import { Page } from "../parts/page.js" */
/** @import { Of } from "./enquiries.js" */
import { servedPicture } from "../pictures.js";

/** @param {Page} page */
export async function storyFile(page) {
  const story = await parts(page, "story");
  return new Blob(
    story.map(({ markdown }) => markdown),
    { type: "text/markdown" },
  );
}

/** @param {Page} page */
export async function reportFile({ past }) {
  const report = await past.enquiries.ask({ type: "report" }, "report");
  if (report.type === "refused") throw new Error(report.message);
  return new Blob([report.markdown], { type: "text/markdown" });
}

/**
 * The server's blank player, and after it the reel. With no `<` left in that, nothing that anyone
 * typed can close its element.
 * @param {Page} page
 */
export async function replayFile(page) {
  const reel = await parts(page, "reel");
  const ids = new Set(reel.flatMap((part) => Object.values(part.pictures)));
  const pictures = await Promise.all(
    Array.from(ids, async (id) => [id, await asDataUrl(servedPicture(id))]),
  );
  const data = JSON.stringify({ parts: reel, pictures: Object.fromEntries(pictures) });
  const element = `<script type="application/json" id="reel">${data.replaceAll("<", "\\u003c")}</script>\n`;
  return new Blob([await fetched("keepsake"), element], { type: "text/html" });
}

/**
 * @template {"story" | "reel"} Type
 * @param {Page} page
 * @param {Type} type
 */
async function parts({ past: { enquiries } }, type) {
  const all = [];
  /** @type {number | null} */
  let after = 0;
  while (after !== null) {
    /** @type {Awaited<ReturnType<typeof enquiries.ask<"story" | "reel">>>} */
    const part = await enquiries.ask({ type, after }, type);
    if (part.type === "refused") throw new Error(part.message);
    all.push(/** @type {Of<Type>} */ (part));
    after = part.more_after;
  }
  return all;
}

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.blob();
}

/**
 * A log restored from elsewhere names pictures that this server never had.
 * @param {string} path
 * @returns {Promise<string>}
 */
async function asDataUrl(path) {
  const picture = await fetched(path).catch(() => null);
  if (!picture) return "";
  const reader = new FileReader();
  reader.readAsDataURL(picture);
  await new Promise((read) => reader.addEventListener("loadend", read));
  return String(reader.result);
}
