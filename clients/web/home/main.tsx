// Starts Home: takes the host key, connects, and draws.

import { takeSecret } from "../connection/link";
import type { TableAdmin } from "../table/table-admin";
import { Dialogs } from "../ui/dialog";
import { ignoreDoubleTaps } from "../ui/double-taps";
import { mount } from "../ui/rendering";
import { restoreTheme } from "../ui/theme";
import { Host } from "./host";
import { HOST_KEY, HostLogin } from "./host-login";
import { Home } from "./page";

const REFRESH_MS = 3000;

const given = takeSecret(HOST_KEY);

restoreTheme();
ignoreDoubleTaps();
// A link pasted into an open tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
if (given) start(given);
else mount(<HostLogin />);

function start(key: string) {
  const host = new Host(key);
  const dialogs = new Dialogs();
  const admin: TableAdmin = {
    server: host,
    dialogs,
    done: () => dialogs.close(),
    // Not an anchor, whose address a browser shows to anyone who is watching the pointer.
    visit: ({ seats }, encounter) => {
      const token = seats.find(({ role }) => role === "gm")?.token;
      if (token)
        open(`./${encounter ? `?encounter=${encounter}` : ""}#${token}`, "_blank", "noopener");
      else host.refusal = "The GM's link was made under another host key. Revoke it for a new one.";
    },
  };

  // The host sits at no table, so is not told when a GM changes one.
  async function keepFresh() {
    if (!document.hidden) await host.refresh();
    setTimeout(keepFresh, REFRESH_MS);
  }

  addEventListener("focus", () => host.refresh());
  host.connection.keepOpen();
  keepFresh();
  mount(<Home host={host} admin={admin} />);
}
