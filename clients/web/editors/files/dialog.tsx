// The GM's files: bestiaries, rosters and maps coming in, and the fight or its party going out.

import type { Page } from "../../app/session";
import { legacy } from "../../app/session";
import { FileChooser } from "../../ui/controls";
import { saveFile } from "../../ui/export";
import { Icon } from "../../ui/icons";
import { lookUp } from "../requests";
import { creatures } from "./creatures";
import { ImportState } from "./import-state";
import { map } from "./map";

export function openFiles(page: Page, files: File[] = []) {
  const importing = new ImportState();
  page.dialogs.open({
    title: "Files",
    wide: true,
    body: legacy((now) => body(now, importing)),
    closed: () => importing.stopSending(),
  });
  importing.take(page, files);
}

function body(page: Page, importing: ImportState) {
  const { file, found, fault, news, progress } = importing;
  const reading = progress < 1 ? `Sending, ${Math.round(progress * 100)}%` : "Reading";
  return (
    <div class="importing">
      <p class="news" role="status">
        {file && !found && !fault ? `${reading}…` : news}
      </p>
      {file && (found || !fault) && <h3>{file.name}</h3>}
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
      {found?.type === "creatures_found" && creatures(page, importing, found)}
      {found?.type === "map_found" && map(page, importing, found)}
      {!found && (!file || fault) && (
        <>
          {chooser(page, importing)}
          {saving(page, importing)}
        </>
      )}
    </div>
  );
}

function chooser(page: Page, importing: ImportState) {
  const kind = (name: string, formats: string) => (
    <small>
      <b>{name}</b>
      {` ${formats}`}
    </small>
  );
  return (
    <FileChooser class="drop-zone" multiple onFiles={(files) => importing.take(page, files)}>
      <Icon name="upload" />
      <strong>Choose files to import, or drop them anywhere</strong>
      {kind("Monsters:", "5e-database, Open5e or Improved Initiative JSON")}
      {kind("A party:", "CSV, TSV or Excel, or one that you saved")}
      {kind("A map:", "Universal VTT, or a plain picture")}
    </FileChooser>
  );
}

function saving(page: Page, importing: ImportState) {
  const button = (label: string, party_only: boolean) => {
    const onClick = async () => {
      const saved = await lookUp(page, { type: "save_fight", party_only }, "saved_file");
      if (saved) saveFile(saved.name, new Blob([saved.text], { type: "application/toml" }));
      importing.news = saved ? `Saved as ${saved.name}.` : "";
      page.redraw();
    };
    return (
      <button type="button" onClick={onClick}>
        <Icon name="download" />
        {label}
      </button>
    );
  };
  return (
    <div class="saving">
      <p>A saved file holds sheets, wounds and pictures as they are now, secrets included.</p>
      {button("Save the party", true)}
      {button("Save the encounter", false)}
    </div>
  );
}
