// Starts Home: takes the host key, connects, and redraws whenever anything changes.

/** @import { Steward } from "./steward.js" */
import { render } from "../dom.js";
import { ignoreDoubleTaps } from "../double-taps.js";
import { keeping } from "../keeping.js";
import { takeSecret } from "../link.js";
import { Modal } from "../modal.js";
import { redrawing } from "../redrawing.js";
import { restoreTheme } from "../theme.js";
import { Host } from "./host.js";
import { homePage } from "./page.js";
import { threshold } from "./threshold.js";

const KEY = "fightlog.host";
const REFRESH_MS = 3000;

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const given = takeSecret(KEY);

restoreTheme();
ignoreDoubleTaps();
// A link pasted into an open tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
if (given) comeHome(given);
else render(root, threshold(false, tryKey));

/** @param {string} key */
function tryKey(key) {
  sessionStorage.setItem(KEY, key);
  location.reload();
}

/** @param {string} key */
function comeHome(key) {
  const redraw = redrawing(draw);
  const host = new Host(key, redraw);
  /** @type {Modal<null>} */
  const modal = new Modal(redraw);
  /** @type {Steward} */
  const steward = {
    server: host,
    keep: keeping(),
    redraw,
    open: (title, body) => modal.open({ title, body, wide: true }),
    done: () => modal.close(),
    // Not an anchor, whose address a browser shows to anyone who is watching the pointer.
    visit: ({ seats }, encounter) => {
      const token = seats.find(({ role }) => role === "gm")?.token;
      if (token)
        open(`./${encounter ? `?encounter=${encounter}` : ""}#${token}`, "_blank", "noopener");
      else host.refusal = "The GM's link was made under another host key. Revoke it for a new one.";
      redraw();
    },
    present: null,
  };

  function draw() {
    const refused = host.connection.status === "refused";
    render(root, refused ? threshold(true, tryKey) : homePage(host, steward, modal));
  }

  // The host sits at no table, so is not told when a GM changes one.
  async function keepFresh() {
    if (!document.hidden) await host.refresh();
    setTimeout(keepFresh, REFRESH_MS);
  }

  addEventListener("focus", () => host.refresh());
  host.connection.keepOpen();
  keepFresh();
  draw();
}
