// The overlay: what spectators see, on a transparent page for streaming software.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { takeSecret } from "../connection/link";
import { Seat } from "../connection/seat";
import { Pings } from "../map/draw/pings";
import { Redrawn, redraw } from "../ui/bridge";
import { mount } from "../ui/rendering";
import { health } from "./health";
import { map, stakes, timeline } from "./panels";
import { latestRoll } from "./roll";

const PANELS = ["map", "timeline", "health", "roll", "stakes"];

const settings = new URLSearchParams(location.search.toLowerCase());
const chosen = settings.get("panels")?.match(/[^,\s]+/g) ?? PANELS;
const stray = chosen.find((name) => !PANELS.includes(name));
// It has a key of its own, so that it never takes up a seat that this browser has sat in.
const token = takeSecret("fightlog.overlay");

addEventListener("hashchange", () => location.reload());
if (stray) show(notice(`There is no panel called “${stray}”. Choose from ${PANELS.join(", ")}.`));
else if (token) watch(token);
else show(notice("This address lacks its token. Copy the overlay's whole link from the table."));

function watch(token: string) {
  const seat = new Seat(token);
  const pings = new Pings(seat, () => redraw());
  seat.connection.keepOpen();
  show(<Redrawn draw={() => contents(seat, pings)} />);
}

function contents({ you, view, lines, cursor, connection }: Seat, pings: Pings) {
  if (connection.status === "refused") return notice("This link is mistyped or was revoked.");
  if (you && you.role !== "spectator") {
    return notice("This link would put a seat's secrets on stream. Use the overlay's own link.");
  }
  const wants = (name: string) => chosen.includes(name);
  return [
    view && (
      <>
        {wants("timeline") && timeline(view)}
        <div key={cursor?.encounter} class="wings">
          {wants("health") && health(view)}
          {wants("map") && map(view, pings)}
          {(wants("stakes") || wants("roll")) && (
            <div class="news">
              {wants("stakes") && stakes(view)}
              {wants("roll") && latestRoll(view, lines)}
            </div>
          )}
        </div>
      </>
    ),
    connection.status === "reconnecting" && notice("Reconnecting…"),
  ];
}

function notice(text: string) {
  return (
    <p class="panel trouble" role="status">
      {text}
    </p>
  );
}

function show(children: ComponentChildren) {
  const state = [settings.get("theme") === "light" && "light", chosen.length === 1 && "single"];
  mount(<main class={clsx("overlay", state)}>{children}</main>);
}
