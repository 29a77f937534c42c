// The keyboard's way past a hundred cards. It is out of sight until it has the focus.

import { useSession } from "./session";

export function SkipLinks() {
  const { you, view } = useSession();
  return (
    <div class="skip-links wide">
      {you.role !== "spectator" && (
        <Skip to="what you can do" selector=".action-pane :is(button, input)" />
      )}
      <Skip to="the roster" selector=".sides button" />
      {view.board && <Skip to="the map" selector=".viewport" />}
      <Skip to="the story" selector=".story" />
    </div>
  );
}

/** It is no `a`, because the address's fragment is kept for tokens. */
function Skip({ to, selector }: { to: string; selector: string }) {
  return (
    <button class="primary" onClick={() => document.querySelector<HTMLElement>(selector)?.focus()}>
      Skip to {to}
    </button>
  );
}
