// The controls that the panel's pages share.

import type { Refused } from "frames";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Form, Labelled } from "../../ui/controls";
import { withText } from "../../ui/events";
import { copyText } from "../../ui/export";
import { Icon, type IconName } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { PanelBody } from "./frame";

const COPIED_MS = 2500;

/** Stands in for an answer that has not come, or was refused. */
export function NoAnswer({ reply }: { reply: Refused | undefined }) {
  if (reply) return <p class="empty">{reply.message}</p>;
  return (
    <p class="empty pending" role="status">
      Looking…
    </p>
  );
}

type ActionProps = ComponentProps<"button"> & { icon: IconName; label: string };

export function Action({ icon, label, ...props }: ActionProps) {
  return (
    <button type="button" {...props}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

type CopyProps = { text: string; label?: string; icon?: IconName };

export function CopyButton({ text, label = "Copy", icon = "copy" }: CopyProps) {
  const [attempt, setAttempt] = useState<{ text: string; worked: boolean } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setAttempt(null), COPIED_MS);
    return () => clearTimeout(timer);
  }, [attempt]);
  const outcome = attempt?.text === text && (attempt.worked ? "Copied" : "Cannot copy");
  return (
    <Action
      icon={outcome === "Copied" ? "tick" : icon}
      label={outcome || label}
      aria-live="polite"
      onClick={({ currentTarget }) => setAttempt({ text, worked: copyText(text, currentTarget) })}
    />
  );
}

interface PagerProps {
  /** Where the results on show end, unless they are the latest. */
  before?: number | null;
  earlier: number | null;
  onTurn: (before: number | null) => void;
}

export function Pager({ before, earlier, onTurn }: PagerProps) {
  return (
    <div class="pager">
      {!!before && <button onClick={() => onTurn(null)}>Latest</button>}
      {earlier !== null && <button onClick={() => onTurn(earlier)}>Earlier</button>}
    </div>
  );
}

type FormProps = { label: string; onSend: () => Promise<unknown>; children: ComponentChildren };

/** A page that is one form. A second tap before the answer does nothing. */
export function PanelForm({ label, onSend, children }: FormProps) {
  const sending = useRef(false);
  const submit = async () => {
    if (sending.current) return;
    sending.current = true;
    await onSend();
    sending.current = false;
  };
  return (
    <PanelBody>
      <Form class="panel-form" onSubmit={submit}>
        {children}
        <button class="primary">{label}</button>
      </Form>
    </PanelBody>
  );
}

type FieldProps = { label: string; value: string; onText: (text: string) => void; required?: true };

/** It takes the focus when its page opens. */
export function TextField({ label, onText, ...props }: FieldProps) {
  const onInput = withText(onText);
  return (
    <Labelled label={label}>
      <input ref={lengthLimit(120)} autocomplete="off" data-first onInput={onInput} {...props} />
    </Labelled>
  );
}
