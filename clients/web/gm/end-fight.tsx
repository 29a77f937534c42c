// Ending a fight that neither side has lost, which the GM is asked to confirm.

import type { Offer } from "frames";
import type { ComponentChildren } from "preact";
import type { Page } from "../app/session";
import { legacy } from "../app/session";

/** Once a side is down, the offer is among the clock's controls instead, and takes one tap. */
export function endingChip({ dialogs }: Page, { key, label }: Offer, sign: ComponentChildren) {
  const onClick = () =>
    dialogs.open({ title: `${label}?`, body: legacy((page) => question(page, key)) });
  const button = (
    <button class="chip" aria-haspopup="dialog" onClick={onClick}>
      {sign}
      {label}
    </button>
  );
  return (
    <div key={key} class="head">
      {button}
    </div>
  );
}

function question({ live, ui, dialogs }: Page, key: string) {
  const offer = live.offers.find((one) => one.key === key);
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
