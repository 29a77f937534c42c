// Sending an offer, with a question first if its area would harm friends.

import type { Page } from "../app/session";
import { legacy } from "../app/session";
import type { Order } from "./group-orders";
import { wholeCommand } from "./odds";
import { showOpenForm } from "./visible-offers";

const UNCHECKED = "The server could not say whom it catches.";

/**
 * The button's own line may be late or old, so the server is asked afresh.
 * @returns Whether it was sent at once, and accepted.
 */
export async function sendOrAsk({ ui, seat, dialogs }: Page, offer: Order): Promise<boolean> {
  const filled = ui.filled(offer);
  if (!filled.some(({ field }) => "area" in field && field.area)) return ui.send(offer);
  const encounter = seat.cursor?.encounter ?? "";
  const commands = [wholeCommand(offer, filled)];
  const response = await seat.request({ type: "weigh", encounter, commands });
  const caught = response.type === "weighed" ? response.catches[0] : undefined;
  if (response.type === "weighed" && !caught?.friends.length) return ui.send(offer);
  dialogs.open({
    title: `${offer.label} on your own side?`,
    body: legacy((page) => question(page, offer, caught?.text ?? UNCHECKED)),
  });
  return false;
}

function question({ ui, dialogs, redraw }: Page, offer: Order, text: string) {
  const aimAgain = () => {
    dialogs.close();
    ui.open(offer);
    redraw(showOpenForm);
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
