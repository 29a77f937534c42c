// Sending an offer, with a question first if its area would harm friends.

import { type Session, useSession } from "../app/session";
import { afterRender } from "../ui/rendering";
import type { Order } from "./group-orders";
import { wholeCommand } from "./odds";
import { showOpenForm } from "./visible-offers";

const UNCHECKED = "The server could not say whom it catches.";

/**
 * The button's own line may be late or old, so the server is asked afresh.
 * @returns Whether it was sent at once, and accepted.
 */
export async function sendOrAsk({ ui, seat, dialogs }: Session, offer: Order): Promise<boolean> {
  const filled = ui.filled(offer);
  if (!filled.some(({ field }) => "area" in field && field.area)) return ui.send(offer);
  const encounter = seat.cursor?.encounter ?? "";
  const commands = [wholeCommand(offer, filled)];
  const response = await seat.request({ type: "weigh", encounter, commands });
  const caught = response.type === "weighed" ? response.catches[0] : undefined;
  if (response.type === "weighed" && !caught?.friends.length) return ui.send(offer);
  dialogs.open({
    title: `${offer.label} on your own side?`,
    body: <Confirmation offer={offer} text={caught?.text ?? UNCHECKED} />,
  });
  return false;
}

function Confirmation({ offer, text }: { offer: Order; text: string }) {
  const { ui, dialogs } = useSession();
  const aimAgain = () => {
    dialogs.close();
    ui.open(offer);
    afterRender(showOpenForm);
  };
  const goAhead = async () => (await ui.send(offer)) && dialogs.close();
  return (
    <div class="ending">
      <p>{text}</p>
      <button onClick={aimAgain}>Aim again</button>
      <button class="danger" onClick={goAhead}>
        Do it anyway
      </button>
    </div>
  );
}
