import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  class?: string;
  summary: ComponentChildren;
  children: () => ComponentChildren;
}

/** A `details` that draws its inside only while it is open. A story holds hundreds. */
export function Disclosure({ summary, children, ...props }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details {...props} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      {summary}
      <div>{open && children()}</div>
    </details>
  );
}
