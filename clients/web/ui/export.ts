// Handing something out of the page: to the clipboard, or as a file.

/** A page on plain http:// has no `navigator.clipboard`, and can copy only what is selected. */
export function copyText(text: string, button: HTMLElement) {
  const holder = document.createElement("textarea");
  Object.assign(holder, { value: text, readOnly: true, className: "unseen" });
  // Beside the button, since all that is outside an open dialog is inert.
  button.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  return copied;
}

export function saveFile(name: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
