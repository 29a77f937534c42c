// Who is at the table, who is awaited, and what the GM can do about either.

import { signal } from "@preact/signals";
import { clsx } from "clsx";
import type { Card, SeatView } from "frames";
import { Icon } from "../ui/icons";
import { type Session, useSession } from "./session";

const MOST_IN_THE_BAR = 6;
const NUDGED_MS = 4000;

/** The seats that were nudged a moment ago, from whichever button. */
const nudged = signal<string[]>([]);

export function players({ table }: Session) {
  return table.seats.filter((seat) => seat.role === "player");
}

/** The seat that must act for a combatant. There is none while a bot plays it. */
export function seatPlaying(card: Card | undefined) {
  return card?.tags.some(({ label }) => label === "Bot") ? null : (card?.player ?? null);
}

/** The seats of the players whom the table is waiting for. */
export function awaitedSeats(session: Session) {
  const { waiting, prompts, cards } = session.live;
  const ids = [...waiting, ...prompts.map((prompt) => prompt.combatant ?? "")];
  const names = new Set(ids.map((id) => seatPlaying(cards[id])));
  return players(session)
    .map((seat) => seat.name)
    .filter((name) => names.has(name));
}

export function PresenceButton() {
  const session = useSession();
  const seats = players(session).map(({ name }) => name);
  const here = seats.filter((name) => session.seat.present.seats.includes(name));
  const named = seats.length <= MOST_IN_THE_BAR ? seats : [];
  const open = () => session.dialogs.open({ title: "Who is here", body: <PresenceList /> });
  return (
    <button class="bare presence" title="Who is here" onClick={open}>
      <span class="unseen">Who is here: </span>
      {named.map((name) => {
        const state = here.includes(name) ? "here" : "away";
        return (
          <span key={name} class={clsx("wide", state)}>
            {name}
            <span class="unseen"> {state}, </span>
          </span>
        );
      })}
      <span class={clsx("count", named.length > 0 && "narrow")}>
        <Icon name="roster" />
        {here.length}/{seats.length}
      </span>
    </button>
  );
}

export function NudgeButton({ seats, label }: { seats: string[]; label: string }) {
  const { seat } = useSession();
  const reached = seats.filter((name) => seat.present.seats.includes(name));
  if (reached.length === 0) return null;
  const spent = reached.every((name) => nudged.value.includes(name));
  const nudge = async (name: string) => {
    if (!(await seat.ask({ type: "nudge", seat: name }, "done"))) return;
    nudged.value = [...nudged.value, name];
    setTimeout(() => (nudged.value = nudged.value.filter((one) => one !== name)), NUDGED_MS);
  };
  return (
    <button
      class="chip nudge"
      aria-label={label}
      aria-disabled={spent}
      onClick={() => spent || reached.map(nudge)}
    >
      <Icon name="bell" />
      {spent ? "Nudged" : "Nudge"}
    </button>
  );
}

function PresenceList() {
  const session = useSession();
  const { seats, spectators } = session.seat.present;
  const awaited = awaitedSeats(session);
  const notesOn = ({ name }: SeatView) => [
    seats.includes(name) ? "Connected" : "Not connected",
    ...(awaited.includes(name) ? ["awaited"] : []),
    ...Object.values(session.live.cards)
      .filter((card) => card.player === name && card.name !== name)
      .map((card) => `plays ${card.name}`),
  ];
  const watchers = session.table.seats.filter((seat) => seat.role === "spectator");
  const watching = [`${spectators || "Nobody"} watching`];
  return (
    <ul class="seats">
      {players(session).map((seat) => (
        <SeatRow
          key={seat.name}
          seat={seat}
          here={seats.includes(seat.name)}
          notes={notesOn(seat)}
        />
      ))}
      {watchers.map((seat) => (
        <SeatRow key={seat.name} seat={seat} here={spectators > 0} notes={watching} />
      ))}
    </ul>
  );
}

function SeatRow(props: { seat: SeatView; here: boolean; notes: string[] }) {
  const { seat, dialogs } = useSession();
  const { name, role } = props.seat;
  const viewAs = () => {
    dialogs.close();
    seat.watch({ ...seat.vantage, seat: name });
  };
  return (
    <li>
      <div>
        <strong class={props.here ? "here" : "away"}>{name}</strong>
        <small> {props.notes.join(" · ")}</small>
      </div>
      {role === "player" && <NudgeButton seats={[name]} label={`Nudge ${name}`} />}
      <button class="chip" aria-label={`View as ${name}`} onClick={viewAs}>
        <Icon name="eye" />
        View as
      </button>
    </li>
  );
}
