// The line under the map: what the pointer is on, or what to do with the tool.

import { sendOrAsk } from "../offers/friendly-fire";
import { calls } from "../offers/visible-offers";
import { describePoint } from "./describe";
import type { MapProps } from "./map-state";
import { move } from "./tools/moving";

const MOST_NAMES = 6;

export function Caption({ map }: MapProps) {
  const { tool, pointer, session, enlarged, aim } = map;
  const names = aim.caught.map(({ card }) => card.name);
  const listed = names.length > MOST_NAMES ? `${names.length} combatants` : names.join(", ");
  const covers = aim.area.length > 0 && `Covers ${listed || "nobody"}`;
  const text = tool === move ? covers || (pointer && describePoint(map, pointer)) : tool.hint;
  return (
    <div class="map-caption">
      {text && <p>{text}</p>}
      {enlarged && session.history.led && <p>The GM is showing the past</p>}
      {enlarged && !session.readOnly && <NextStepButton map={map} />}
      <span class="unseen" aria-live="polite">
        {map.announcement}
        {covers && `. ${covers}`}
      </span>
    </div>
  );
}

/** An enlarged map hides the form that its taps fill in, and whatever is asked of the seat. */
function NextStepButton({ map }: MapProps) {
  const { session } = map;
  const [offer, asked] = [session.ui.openOffer, calls(session)];
  const prompt = session.live.prompts.find(({ id }) => asked.includes(id));
  if (offer && !prompt) {
    return (
      <button key="send" class="primary" onClick={() => sendOrAsk(session, offer)}>
        {offer.label}
      </button>
    );
  }
  if (asked.length === 0) return null;
  return (
    <button class="primary" onClick={() => map.enlarge(false)}>
      {prompt?.text ?? "Your move"}
    </button>
  );
}
