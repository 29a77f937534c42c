// The one modal dialog of a page. The browser traps the focus in it, and gives it back after.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icons";
import { observable } from "./observable";

interface Dialog {
  title: string;
  body: ComponentChildren;
  wide?: boolean;
  /** Called however it goes: Esc, its button, or another dialog. */
  closed?: () => void;
}

export class Dialogs {
  @observable accessor shown: Dialog | null = null;
  /** Counts the dialogs opened, so that none inherits the state of the last. */
  @observable accessor opened = 0;

  open(dialog: Dialog) {
    this.close();
    this.shown = dialog;
    this.opened += 1;
  }

  close() {
    const last = this.shown;
    this.shown = null;
    last?.closed?.();
  }
}

interface Props {
  dialogs: Dialogs;
  /** What must always be seen. It moves into the dialog, outside which the page is inert. */
  messages: ComponentChildren;
}

export function DialogHost({ dialogs, messages }: Props) {
  const { shown, opened } = dialogs;
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!shown) element.current?.close();
    else if (!element.current?.open) element.current?.showModal();
  });
  // The event comes late, and by then another dialog may have opened.
  const onClose = () => element.current?.open || !shown || dialogs.close();
  return (
    <>
      <dialog
        ref={element}
        class={clsx("modal", shown?.wide && "broad")}
        aria-label={shown?.title}
        onClose={onClose}
      >
        {shown && (
          <>
            <div class="modal-head">
              <h2>{shown.title}</h2>
              <button class="bare" aria-label="Close" onClick={() => dialogs.close()}>
                <Icon name="close" />
              </button>
            </div>
            {messages}
            <div key={opened} class="modal-body">
              {shown.body}
            </div>
          </>
        )}
      </dialog>
      {!shown && messages}
    </>
  );
}
