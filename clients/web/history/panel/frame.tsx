// The panel's frame, and the few controls that its leaves share.

import { clsx } from "clsx";
import type { Refused } from "frames";
import type { ComponentChildren, ComponentProps } from "preact";
import { withText } from "../../ui/events";
import { copyText } from "../../ui/export";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { sign } from "../icons";
import type { PanelNavigation } from "./navigation";

export type Sheet = {
  title: string;
  body: ComponentChildren;
  head?: ComponentChildren;
  foot?: ComponentChildren;
};

const COPIED_MS = 2500;

/** It is no dialog: the fight stays in sight and in reach beside it. */
export function framed(trail: PanelNavigation, { title, head, body, foot }: Sheet) {
  const { leaves, shown, turns } = trail;
  return (
    <section class={clsx("inquest", !shown && "unbidden")} aria-label={title} tabIndex={-1}>
      <header>
        {leaves.length > 1 && (
          <button class="bare" aria-label="Back" onClick={() => trail.back()}>
            <Icon name="back" />
          </button>
        )}
        <h2>{title}</h2>
        {shown && (
          <button class="bare" aria-label="Close" onClick={() => trail.close()}>
            <Icon name="close" />
          </button>
        )}
      </header>
      {head}
      <div key={turns} class="inquest-body" tabIndex={0} role="group" aria-label="Contents">
        {body}
      </div>
      {foot && <footer>{foot}</footer>}
    </section>
  );
}

export function onceAnswered<Given extends { type: string }>(
  reply: Given | Refused | undefined,
  draw: (answer: Given) => ComponentChildren,
) {
  if (!reply)
    return (
      <p class="empty pending" role="status">
        Looking…
      </p>
    );
  return "reason" in reply ? <p class="empty">{reply.message}</p> : draw(reply);
}

export function action(
  mark: ComponentChildren,
  label: string,
  onClick: () => unknown,
  props: ComponentProps<"button"> = {},
) {
  return (
    <button type="button" onClick={onClick} {...props}>
      {mark}
      {label}
    </button>
  );
}

/** A box that writes to a leaf's own state. */
export function textBox(
  label: string,
  value: string,
  write: (text: string) => void,
  props: Record<string, unknown> = {},
) {
  return (
    <label class="box">
      <span>{label}</span>
      <input ref={lengthLimit(120)} value={value} onInput={withText(write)} {...props} />
    </label>
  );
}

let copied: { text: string; worked: boolean } | null = null;

export function copyButton(
  redraw: () => void,
  label: string,
  text: string,
  mark: "copy" | "link" = "copy",
) {
  const onClick = ({ currentTarget }: Event) => {
    const attempt = { text, worked: copyText(text, currentTarget as HTMLElement) };
    copied = attempt;
    redraw();
    setTimeout(() => {
      if (copied === attempt) copied = null;
      redraw();
    }, COPIED_MS);
  };
  const outcome = copied?.text === text && (copied.worked ? "Copied" : "Cannot copy");
  return (
    <button type="button" aria-live="polite" onClick={onClick}>
      {sign(outcome === "Copied" ? "tick" : mark)}
      {outcome || label}
    </button>
  );
}

const sending: WeakSet<object> = new WeakSet();

/** A second tap before the answer does nothing. */
export function leafForm(
  leaf: object,
  send: () => Promise<unknown>,
  label: string,
  fields: ComponentChildren,
) {
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (sending.has(leaf)) return;
    sending.add(leaf);
    await send();
    sending.delete(leaf);
  };
  return (
    <form class="leaf-form" onSubmit={onSubmit} autocomplete="off">
      {fields}
      <button class="primary">{label}</button>
    </form>
  );
}
