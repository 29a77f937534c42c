// Handing out a link. The screen may be on stream, so none is in the page until it is asked for.

import type { TableView } from "frames";
import { copyText } from "../ui/export";
import { Icon } from "../ui/icons";
import type { TableAdmin } from "./table-admin";
import { arrange } from "./table-admin";

const COPIED_MS = 2500;
const THIS_MACHINE = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

const masked = () => ({ shown: "", copied: "", codes: new Map() });

/** @param path Such as `#TOKEN`. */
export function guestLink(table: TableView, path: string) {
  return new URL(`./${path}`, table.address ? `${table.address}/` : location.href).href;
}

export function maskLinks({ keep }: Pick<TableAdmin, "keep">) {
  keep(masked).shown = "";
}

export function reachWarning(table: TableView) {
  return (
    THIS_MACHINE.test(new URL(guestLink(table, "")).hostname) && (
      <p class="caution">
        <Icon name="warning" />
        <span>
          These links work only on this computer. For phones on your network, start the server with{" "}
          <code>fightlog serve --lan</code>.
        </span>
      </p>
    )
  );
}

export function linkButtons(admin: TableAdmin, link: string) {
  const state = admin.keep(masked);
  const [shown, copied] = [state.shown === link, state.copied === link];
  const toggle = () => {
    state.shown = shown ? "" : link;
    admin.redraw();
  };
  const onCopy = ({ currentTarget }: Event) => {
    if (copyText(link, currentTarget as HTMLElement)) state.copied = link;
    else admin.server.refusal = "This browser will not copy. Show the link, and copy it by hand.";
    admin.redraw();
    setTimeout(() => {
      if (state.copied === link) state.copied = "";
      admin.redraw();
    }, COPIED_MS);
  };
  return (
    <>
      <button class="copy" type="button" aria-live="polite" onClick={onCopy}>
        <Icon name={copied ? "tick" : "copy"} />
        <span>{copied ? "Copied" : "Copy link"}</span>
      </button>
      <button type="button" onClick={toggle}>
        <Icon name={shown ? "hidden" : "eye"} />
        <span>{shown ? "Hide link" : "Show link"}</span>
      </button>
    </>
  );
}

/**
 * @param whose Such as "Bram's".
 * @param advice With it comes a QR code, to which it is the caption.
 */
export function shownLink(admin: TableAdmin, link: string, whose: string, advice?: string) {
  const { shown, codes } = admin.keep(masked);
  if (shown !== link) return null;
  if (advice && !codes.has(link)) {
    codes.set(link, null);
    arrange(admin, { type: "draw_qr_code", link }, "qr_code").then((code) => {
      codes.set(link, code?.picture);
      admin.redraw();
    });
  }
  const src = codes.get(link);
  const onFocus = ({ target }: Event) => (target as HTMLInputElement).select();
  return (
    <div class="shown-link">
      {advice && <div class="qr-code">{src && <img src={src} alt={`${whose} QR code`} />}</div>}
      <div>
        {advice && <p>{advice}</p>}
        <input readOnly value={link} aria-label={`${whose} link`} onFocus={onFocus} />
      </div>
    </div>
  );
}
