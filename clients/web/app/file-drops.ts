import { openFiles } from "./lazy-dialogs";
import type { Session } from "./session";

const REPLACEABLE_DIALOGS = ["Files", "Bestiary"];

/** A file dropped anywhere on the GM's page is previewed. The browser would go and show it. */
export function acceptDrops(session: Session) {
  const isOurs = ({ dataTransfer, target }: DragEvent) =>
    dataTransfer?.types.includes("Files") &&
    !(target instanceof HTMLInputElement && target.type === "file");
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isOurs(event) || event.defaultPrevented) return;
    event.preventDefault();
    const { shown } = session.dialogs;
    const isBusy = shown && !REPLACEABLE_DIALOGS.includes(shown.title);
    if (!session.ready || session.you.role !== "gm" || session.readOnly || isBusy) return;
    openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  });
}
