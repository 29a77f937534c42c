// Small controls that many parts share.

import type { ComponentChildren } from "preact";
import { Icon } from "./icons";
import { lengthLimit } from "./length-limit";

interface FormProps {
  class?: string;
  onSubmit: () => unknown;
  children: ComponentChildren;
}

/** A form that never leaves the page. */
export function Form({ onSubmit, ...props }: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return <form {...props} onSubmit={submit} />;
}

interface NameInputProps {
  value: string;
  onText: (text: string) => void;
  placeholder?: string;
  required?: boolean;
}

export function NameInput({ onText, ...props }: NameInputProps) {
  return (
    <input
      required
      ref={lengthLimit(120)}
      pattern=".*\S.*"
      autocomplete="off"
      onInput={({ currentTarget }) => onText(currentTarget.value)}
      {...props}
    />
  );
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="labelled">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface CheckboxProps {
  label: string;
  help?: string;
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Checkbox({ label, help, checked, onChange }: CheckboxProps) {
  return (
    <label class="tick-box">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      <span>
        {label}
        {help && <small>{help}</small>}
      </span>
    </label>
  );
}

interface FileChooserProps {
  class: string;
  multiple?: boolean;
  accept?: string;
  onFiles: (files: File[]) => unknown;
  children: ComponentChildren;
}

/** The browser's own chooser, which is hidden behind `children`. */
export function FileChooser({ class: name, onFiles, children, ...props }: FileChooserProps) {
  const take = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again, once it has been mended, would do nothing.
    input.value = "";
    if (files.length) onFiles(files);
  };
  return (
    <label class={name} {...takingDrops(onFiles)}>
      <input
        class="unseen"
        type="file"
        onChange={(event) => take(event.currentTarget)}
        {...props}
      />
      {children}
    </label>
  );
}

/** The listeners of an element that files can be dropped on. */
export function takingDrops(take: (files: File[]) => unknown) {
  const listen = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  return { onDragOver: listen, onDrop: listen };
}

/** Why the server refused the last request, until that is dismissed. */
export function Refusal({ server }: { server: { refusal: string } }) {
  if (!server.refusal) return null;
  return (
    <div class="refusal">
      <Icon name="warning" />
      <p>{server.refusal}</p>
      <button class="bare" aria-label="Dismiss" onClick={() => (server.refusal = "")}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** The server's words, with what it put in `backticks` set as code. */
export function quoting(message: string) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part));
}
