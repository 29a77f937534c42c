// What is shown in place of a fight.

import type { Seat } from "../connection/seat";
import { Icon } from "../ui/icons";
import { duration } from "../ui/wording";

const WORDS = {
  unlinked: ["Fightlog", "Open the link that your GM gave you to take your seat."],
  connecting: ["Fightlog", "Finding your table…"],
  live: ["You have your seat", "The fight will appear here."],
  reconnecting: ["The server is not answering", "This page will keep trying."],
  refused: ["This link does not work", "It is mistyped or was revoked. Ask your GM for a new one."],
};

export function NotConnected({ seat }: { seat?: Seat }) {
  const status = seat?.connection.status ?? "unlinked";
  const rejection = status !== "refused" && seat?.rejection;
  const [heading, text] = rejection ? [rejection, "This page will keep trying."] : WORDS[status];
  const delay = status === "live" && seat?.table?.delay_s;
  return (
    <main class="not-connected" aria-live="polite">
      <Icon name="die" />
      <h1>{heading}</h1>
      <p>{text}</p>
      {!!delay && <p>{`Spectators are ${duration(delay)} behind the table.`}</p>}
    </main>
  );
}
