// One offer: a button that sends it as it stands, and a form that changes it.

import { clsx } from "clsx";
import type { Offer } from "frames";
import type { ComponentChildren } from "preact";
import { type Page, usePage } from "../app/session";
import { Icon } from "../ui/icons";
import { control } from "./fields";
import type { Filled } from "./forms";
import { sendOrAsk } from "./friendly-fire";
import { oddsLines, oddsTables } from "./odds";
import { isChanged, summary } from "./summary";
import { showOpenForm } from "./visible-offers";

/** A row may repeat the last action, be a second choice, or go two abreast. */
type Standing = "again" | "lesser" | "half" | false;

/** For what is done often: one tap sends it, and the button beside it opens its form. */
export function offerRow(page: Page, offer: Offer, standing: Standing = false) {
  const filled = page.ui.filled(offer);
  const open = isOpen(page, offer, filled);
  // A hint speaks of the defaults, and may be untrue of anything else.
  const changed = filled.some(isChanged);
  const label = `${open ? "Close" : "Change"}: ${offer.label}`;
  return form(page, offer, filled, "row", standing, [
    <button
      class="send"
      title={offer.hint || undefined}
      {...(!open &&
        isUnready(page, offer, filled) && { type: "button", onClick: toggle(page, offer) })}
    >
      <strong>
        {standing === "again" && <Icon name="repeat" />}
        {offer.label}
      </strong>
      {!open && summary(page, filled, changed ? offer.label : `${offer.label} ${offer.hint}`)}
      {offer.hint && <small class={clsx("hint", changed && "stale")}>{` ${offer.hint}`}</small>}
      {oddsLines(page, offer, filled)}
    </button>,
    filled.length > 0 && (
      <button
        class="change"
        type="button"
        aria-label={label}
        aria-expanded={open}
        onClick={toggle(page, offer)}
      >
        <Icon name={open ? "close" : "change"} />
      </button>
    ),
  ]);
}

/**
 * For a question that asks only what someone's own dice show. The box needs no tap to open it.
 */
export function offerThrow(page: Page, offer: Offer) {
  const [dice, ...others] = page.ui.filled(offer);
  if (dice?.field.kind !== "faces" || others.length > 0) return offerRow(page, offer);
  const send = (
    <button class="send primary">
      {offer.label}
      {oddsLines(page, offer, [dice])}
    </button>
  );
  return form(page, offer, [], "throw", false, [control(page, offer, dice), send]);
}

/**
 * Sending a move to where the mover stands, or an action under a stand-in name, would waste the
 * tap. That tap opens the form.
 */
function isUnready({ live }: Page, { combatant, weight, group }: Offer, filled: Filled[]) {
  const mover = combatant ?? filled.find(({ field }) => field.kind === "combatant")?.value;
  const here = String(live.cards[String(mover)]?.place);
  const standIn = ({ field, value }: Filled) =>
    field.kind === "place"
      ? String(value) === here
      : field.kind === "text" && group === "action" && value !== "" && value === field.default;
  return !weight && filled.some(standIn);
}

/** For what is seldom right as it stands: a tap opens its form, if it has one. */
export function offerChip(page: Page, offer: Offer, sign?: ComponentChildren) {
  const filled = page.ui.filled(offer);
  const open = isOpen(page, offer, filled);
  const opens = { type: "button", "aria-expanded": open, onClick: toggle(page, offer) } as const;
  return form(page, offer, filled, "small", false, [
    <button class="chip" title={offer.hint || undefined} {...(filled.length > 0 && opens)}>
      {sign}
      <span>{offer.label}</span>
      {open && <Icon name="close" />}
    </button>,
  ]);
}

export function OfferChip({ offer, icon }: { offer: Offer; icon?: ComponentChildren }) {
  return offerChip(usePage(), offer, icon);
}

export function chipGroup(page: Page, title: string, offers: Offer[]) {
  const chips = offers.map((offer) => offerChip(page, offer));
  return (
    chips.length > 0 && (
      <div class="group">
        {title && <h2>{title}</h2>}
        <div class="chips">{chips}</div>
      </div>
    )
  );
}

function isOpen({ ui }: Page, offer: Offer, filled: Filled[]) {
  return ui.opened === offer.key && filled.length > 0;
}

function form(
  page: Page,
  offer: Offer,
  filled: Filled[],
  shape: "row" | "small" | "throw",
  standing: Standing,
  head: ComponentChildren[],
) {
  const { ui, redraw } = page;
  const open = isOpen(page, offer, filled);
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    const element = event.currentTarget as HTMLElement;
    const pane = element.closest(".actions");
    if (!(await sendOrAsk(page, offer))) return;
    // The next action is likeliest to be among the first.
    if (offer.group === "action" && offer.combatant) redraw(() => pane?.scrollTo({ top: 0 }));
    // The field that had the focus goes when the form closes, and the keyboard needs a place.
    if (open && element.contains(document.activeElement)) {
      element.querySelector("button")?.focus({ preventScroll: true });
    }
  };
  return (
    <form
      key={offer.key}
      class={clsx("offer", shape, open ? "open" : standing, offer.weight > 0 && "likely")}
      data-offer={offer.key}
      aria-busy={ui.sending.has(offer.key)}
      autocomplete="off"
      onSubmit={onSubmit}
    >
      <div class="head">{head}</div>
      {open && (
        <div class="fields">
          {shape === "small" && offer.hint && <p class="hint">{offer.hint}</p>}
          {filled.map((one) => control(page, offer, one))}
          {oddsTables(page, offer, filled)}
          <button class="primary">{offer.label}</button>
        </div>
      )}
    </form>
  );
}

function toggle({ ui, redraw }: Page, offer: Offer) {
  return () => {
    if (ui.opened === offer.key) return ui.close();
    ui.open(offer);
    redraw(() => {
      showOpenForm();
      const first = document.querySelector(".offer.open .field");
      // A phone's keyboard would cover suggestions that take one tap.
      const suggests = first?.querySelector(".chips") && matchMedia("(pointer: coarse)").matches;
      if (first?.matches(".text") && !suggests) first.querySelector("input")?.focus();
    });
  };
}
