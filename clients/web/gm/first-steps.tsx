// What a fight that is being built from nothing still lacks, each one tap from being put right.

import { createCharacter, openBestiary, openTablePanel } from "../app/lazy-dialogs";
import { players } from "../app/presence";
import { type Session, useSession } from "../app/session";
import { Icon } from "../ui/icons";

const STEPS = [
  {
    icon: "book",
    title: "Pick the foes",
    help: "Search the monsters",
    isDue: (session: Session) => lacks(session, "foes"),
    open: openBestiary,
  },
  {
    icon: "person",
    title: "Make the party",
    help: "Or let each player do it",
    isDue: (session: Session) => lacks(session, "party") && !session.seat.encounter?.keep_party,
    open: createCharacter,
  },
  {
    icon: "roster",
    title: "Seat the players",
    help: "Each gets a link",
    isDue: (session: Session) => players(session).length === 0,
    open: openTablePanel,
  },
] as const;

export function FirstSteps() {
  const session = useSession();
  const due = STEPS.filter(({ isDue }) => session.live.phase === "preparing" && isDue(session));
  if (due.length === 0) return null;
  return (
    <div class="first-steps">
      {due.map(({ icon, title, help, open }) => (
        <button key={title} onClick={() => open(session)}>
          <Icon name={icon} />
          <span>
            <strong>{title}</strong>
            <small> {help}</small>
          </span>
        </button>
      ))}
    </div>
  );
}

function lacks({ live }: Session, side: string) {
  return !Object.values(live.cards).some((card) => card.side === side);
}
