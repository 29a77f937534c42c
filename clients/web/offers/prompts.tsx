// Questions and requests, which stay in sight whatever else is on the page.

import { clsx } from "clsx";
import type { Offer, Question } from "frames";
import type { Page } from "../app/session";
import { usePage } from "../app/session";
import { badge } from "../roster/badge";
import { offerRow, offerThrow } from "./offer";
import { offersIn } from "./visible-offers";

export function Prompts() {
  const page = usePage();
  const { live, history } = page;
  const asked = history.at === null ? live.prompts : [];
  const requests = offersIn(page, "request");
  return (
    <section class="prompts" aria-label="Questions">
      <div class="unseen" aria-live="assertive">
        {asked.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
        {requests.map(({ key, label }) => (
          <p key={key}>{label}</p>
        ))}
      </div>
      {requests.length > 0 && (
        <div class="prompt urgent">
          <h2>Waiting for you</h2>
          <div class="replies">
            {requests.map((offer, index) =>
              offerRow(page, offer, isAlternative(offer, requests[index - 1]) && "lesser"),
            )}
          </div>
        </div>
      )}
      {asked
        .toSorted((a, b) => +isUrgent(page, b) - +isUrgent(page, a))
        .map((question) => prompt(page, question))}
    </section>
  );
}

/** Two ways to settle one matter have keys that end alike. */
function isAlternative({ key }: Offer, before?: Offer) {
  return key.includes("/") && key.split("/").at(-1) === before?.key.split("/").at(-1);
}

/** The GM may answer for a player, but is not the one who is being waited for. */
function isUrgent({ live }: Page, { holds, combatant }: Question) {
  return holds && (live.cards[combatant ?? ""]?.yours ?? true);
}

function prompt(page: Page, question: Question) {
  const card = page.live.cards[question.combatant ?? ""];
  const replies = offersIn(page, "prompt").filter((offer) => offer.command.prompt === question.id);
  return (
    <div key={question.id} class={clsx("prompt", isUrgent(page, question) && "urgent")}>
      <h2>
        {card && badge(card)}
        <span>{question.text}</span>
      </h2>
      {card && !card.yours && <p>{`This is for ${card.player}. You may answer for them.`}</p>}
      <div class="replies">
        {replies.map((offer) => (replies.length === 1 ? offerThrow : offerRow)(page, offer))}
      </div>
    </div>
  );
}
