// Ending a fight that neither side has lost, which the GM is asked to confirm.

import type { Offer } from "frames";
import { useSession } from "../app/session";
import { Icon } from "../ui/icons";

/** Once a side is down, the offer is among the clock's controls instead, and takes one tap. */
export function EndFightChip({ offer: { key, label } }: { offer: Offer }) {
  const { dialogs } = useSession();
  const ask = () => dialogs.open({ title: `${label}?`, body: <ConfirmEnd offerKey={key} /> });
  return (
    <div class="head">
      <button class="chip" aria-haspopup="dialog" onClick={ask}>
        <Icon name="flag" />
        {label}
      </button>
    </div>
  );
}

function ConfirmEnd({ offerKey }: { offerKey: string }) {
  const { live, ui, dialogs } = useSession();
  const offer = live.offers.find(({ key }) => key === offerKey);
  if (!offer) return <p>The fight is not in play.</p>;
  const end = async () => (await ui.send(offer)) && dialogs.close();
  return (
    <div class="ending">
      {offer.group === "ruling" && <p>Neither side is down yet.</p>}
      <button onClick={() => dialogs.close()}>Fight on</button>
      <button class="danger" onClick={end}>
        End it now
      </button>
    </div>
  );
}
