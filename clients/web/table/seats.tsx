// A table's seats: inviting, sharing a link, and ending one.

import type { SeatView, TableView } from "frames";
import { initials } from "../roster/badge";
import { Form, NameInput } from "../ui/controls";
import { Icon } from "../ui/icons";
import { guestLink, linkButtons, reachWarning, shownLink } from "./sharing";
import type { TableAdmin } from "./table-admin";
import { manage } from "./table-admin";

const ADVICE = {
  player: "Point a phone's camera at the code. Whoever has this link can play this seat.",
  spectator: "Anyone with this link can watch. They see no secrets, and can change nothing.",
  gm: "This link shows every secret and runs the table. Keep it to yourself.",
};
const ORDER = Object.keys(ADVICE);

const untouched = () => ({ guest: "", revoking: null as string | null });

export function seats(admin: TableAdmin, table: TableView, listed: SeatView[]) {
  const sorted = listed.toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
  return (
    <>
      {reachWarning(table)}
      {invitation(admin, table)}
      <ul class="register seat-rows">{sorted.map((seat) => seatRow(admin, table, seat))}</ul>
    </>
  );
}

function invitation(admin: TableAdmin, table: TableView) {
  const state = admin.keep(untouched);
  const label = "A new player's name";
  const invite = async () => {
    const typed = state.guest;
    const seated = await manage(admin, table, { type: "invite", seat: typed.trim() });
    if (seated && state.guest === typed) state.guest = "";
    admin.redraw();
  };
  const type = (guest: string) => Object.assign(state, { guest });
  return (
    <Form class="inline" onSubmit={invite}>
      <NameInput value={state.guest} onText={type} placeholder={label} aria-label={label} />
      <button class="primary">Invite</button>
    </Form>
  );
}

function seatRow(admin: TableAdmin, table: TableView, seat: SeatView) {
  const { name, role, token } = seat;
  const state = admin.keep(untouched);
  const link = token && guestLink(table, `#${token}`);
  const key = `${table.id} ${name} ${token}`;
  const sure = state.revoking === key;
  const doubt = () => {
    state.revoking = sure ? null : key;
    admin.redraw();
  };
  const revoke = async ({ currentTarget }: Event) => {
    const row = (currentTarget as HTMLElement).closest("li");
    (row?.querySelector(".revoke") as HTMLElement | undefined)?.focus();
    doubt();
    await manage(admin, table, { type: "revoke", seat: name });
  };
  return (
    <li key={name}>
      <span class="seat-mark" data-role={role} aria-hidden={true}>
        {initials(name)}
      </span>
      <div class="row-name">
        <strong>{name}</strong>
        {standing(admin, seat)}
      </div>
      <div class="row-buttons" role="group" aria-label={name}>
        {link && linkButtons(admin, link)}
        <button class="revoke" aria-expanded={sure} onClick={doubt}>
          <Icon name="revoke" />
          <span>Revoke</span>
        </button>
      </div>
      {sure && (
        <div class="row-note">
          <p role="status">Whoever uses it is cut off, and the seat gets a new link.</p>
          <button class="danger" onClick={revoke}>
            End this link
          </button>
          {role === "player" && (
            <button onClick={() => manage(admin, table, { type: "unseat", seat: name })}>
              Remove the seat
            </button>
          )}
        </div>
      )}
      {link &&
        shownLink(admin, link, role === "spectator" ? `${name}'` : `${name}'s`, ADVICE[role])}
    </li>
  );
}

function standing({ present }: TableAdmin, { name, role, token }: SeatView) {
  if (!token) return <small>Made under another host key. Revoke it for a new link.</small>;
  if (!present) {
    return (
      <small>{{ player: "Player", spectator: "Watch only", gm: "Runs the table" }[role]}</small>
    );
  }
  const here = role === "spectator" ? present.spectators > 0 : present.seats.includes(name);
  const player = here ? "Connected" : "Not connected";
  const words = role === "spectator" ? `${present.spectators || "Nobody"} watching` : player;
  return (
    <small class="attendance" data-here={here || undefined}>
      {words}
    </small>
  );
}
