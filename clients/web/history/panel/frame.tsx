// The layout of the panel, which the offline replay shares.

import { clsx } from "clsx";
import { type ComponentChildren, Fragment } from "preact";
import { Icon } from "../../ui/icons";
import type { PanelNavigation } from "./navigation";

type Titled = { title: string; children: ComponentChildren };

/** It is no dialog: the fight stays in sight and in reach beside it. */
export function PanelFrame({ panel, title, children }: Titled & { panel: PanelNavigation }) {
  const { stack, shown, visits } = panel;
  return (
    <section class={clsx("history-panel", !shown && "automatic")} aria-label={title} tabIndex={-1}>
      <header>
        {stack.length > 1 && (
          <button class="bare" aria-label="Back" onClick={() => panel.back()}>
            <Icon name="back" />
          </button>
        )}
        <h2>{title}</h2>
        {shown && (
          <button class="bare" aria-label="Close" onClick={() => panel.close()}>
            <Icon name="close" />
          </button>
        )}
      </header>
      <Fragment key={visits}>{children}</Fragment>
    </section>
  );
}

/** The part that scrolls. */
export function PanelBody({ children }: { children: ComponentChildren }) {
  return (
    <div class="history-panel-body" tabIndex={0} role="group" aria-label="Contents">
      {children}
    </div>
  );
}

export function Section({ title, children, ...props }: Titled & { class?: string }) {
  return (
    <div class={clsx("titled-section", props.class)}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
