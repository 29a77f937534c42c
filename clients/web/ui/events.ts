/** A listener that is given the text of the control that it listens to. */
export function withText(use: (text: string) => void) {
  return (event: Event) => use((event.target as HTMLInputElement).value);
}
