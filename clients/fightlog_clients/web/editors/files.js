// The GM's files: bestiaries, rosters and maps coming in, and the fight or its party going out.

/** @import { Page } from "../parts/page.js" */
import { h } from "../dom.js";
import { saveFile } from "../handing.js";
import { fileChooser, sign } from "../home/controls.js";
import { lookUp } from "./consulting.js";
import { creatures } from "./files/creatures.js";
import { Importing } from "./files/importing.js";
import { map } from "./files/map.js";

const TITLE = "Files";

/**
 * @param {Page} page
 * @param {File[]} [files]
 */
export function openFiles(page, files = []) {
  const importing = new Importing();
  page.modal.open({
    title: TITLE,
    wide: true,
    body: (now) => body(now, importing),
    closed: () => importing.stopSending(),
  });
  importing.take(page, files);
}

/**
 * A file that is dropped anywhere on the GM's page is previewed. The browser would go and show it.
 * @param {() => Page | null} current
 */
export function acceptDrops(current) {
  const isOurs = (/** @type {DragEvent} */ { dataTransfer, target }) =>
    dataTransfer?.types.includes("Files") &&
    !(target instanceof HTMLInputElement && target.type === "file");
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isOurs(event) || event.defaultPrevented) return;
    event.preventDefault();
    const page = current();
    const isBusy = page?.modal.shown && ![TITLE, "Bestiary"].includes(page.modal.shown.title);
    if (page?.you.role !== "gm" || page.readOnly || isBusy) return;
    openFiles(page, [...(event.dataTransfer?.files ?? [])]);
  });
}

/**
 * @param {Page} page
 * @param {Importing} importing
 */
function body(page, importing) {
  const { file, found, fault, news, progress } = importing;
  const reading = progress < 1 ? `Sending, ${Math.round(progress * 100)}%` : "Reading";
  return h(
    "div.importing",
    {},
    h("p.news", { role: "status" }, file && !found && !fault ? `${reading}…` : news),
    file && (found || !fault) && h("h3", {}, file.name),
    fault && h("p.fault", { role: "alert" }, fault),
    found?.type === "creatures_found" && creatures(page, importing, found),
    found?.type === "map_found" && map(page, importing, found),
    !found && (!file || fault) && [chooser(page, importing), saving(page, importing)],
  );
}

/**
 * @param {Page} page
 * @param {Importing} importing
 */
function chooser(page, importing) {
  const kind = (/** @type {string} */ name, /** @type {string} */ formats) =>
    h("small", {}, h("b", {}, name), ` ${formats}`);
  return fileChooser(
    "label.drop-zone",
    { multiple: true },
    (files) => importing.take(page, files),
    sign("upload"),
    h("strong", {}, "Choose files to import, or drop them anywhere"),
    kind("Monsters:", "5e-database, Open5e or Improved Initiative JSON"),
    kind("A party:", "CSV, TSV or Excel, or one that you saved"),
    kind("A map:", "Universal VTT, or a plain picture"),
  );
}

/**
 * @param {Page} page
 * @param {Importing} importing
 */
function saving(page, importing) {
  const button = (/** @type {string} */ label, /** @type {boolean} */ party_only) => {
    const onclick = async () => {
      const saved = await lookUp(page, { type: "save_fight", party_only }, "saved_file");
      if (saved) saveFile(saved.name, new Blob([saved.text], { type: "application/toml" }));
      importing.news = saved ? `Saved as ${saved.name}.` : "";
      page.redraw();
    };
    return h("button", { type: "button", onclick }, sign("download"), label);
  };
  return h(
    "div.saving",
    {},
    h("p", {}, "A saved file holds sheets, wounds and pictures as they are now, secrets included."),
    button("Save the party", true),
    button("Save the encounter", false),
  );
}
