export function focusOn(selector: string) {
  (document.querySelector(selector) as HTMLElement | null)?.focus();
}
