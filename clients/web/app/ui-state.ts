// What the person at this page is in the middle of. No update from the server touches it.

import type { Offer, View } from "frames";
import type { Seat } from "../connection/seat";
import { Drafts } from "../offers/drafts";
import type { Field, Value } from "../offers/forms";
import { commandFrom, fill, lists, slot } from "../offers/forms";
import type { Order } from "../offers/group-orders";
import { ordersFor, together } from "../offers/group-orders";
import type { Target } from "../offers/targeting";
import { pointAt } from "../offers/targeting";
import { observable } from "../ui/observable";

const MOST_RECENT = 4;

export class UiState {
  /** The id of the selected card. */
  @observable accessor selected: string | null = null;
  /** The ids of the selected cards, while there are several. */
  @observable accessor group: string[] = [];
  /** Whether the GM has a menu open beside the selected. It waits while a ruling is made. */
  @observable accessor hasMenu = false;
  /** The keys of the rulings that were last opened, which stay at hand. */
  @observable accessor recent: string[] = [];
  /** The key of the offer whose form is open. */
  @observable accessor opened: string | null = null;
  /** Whether that form was opened by a tap on a combatant or a place. */
  wasPointed = false;
  /** The slot of the field that was last touched, which a tap on the board fills first. */
  lastTouched = "";
  /** The keys of offers that have been sent and not yet answered. */
  @observable accessor sending: ReadonlySet<string> = new Set();
  #seat;
  drafts;

  constructor(seat: Seat, encounter: string) {
    this.#seat = seat;
    this.drafts = new Drafts(encounter);
  }

  get #view() {
    return this.#seat.view as View;
  }

  /** What the selected can be told to do together. */
  get orders() {
    return ordersFor(this.#view, this.selection);
  }

  /** The offer whose form is open, for as long as it is on offer. */
  get openOffer() {
    const isOpen = ({ key }: Offer) => key === this.opened;
    return this.opened ? (this.#view.offers.find(isOpen) ?? this.orders.find(isOpen)) : undefined;
  }

  draft(offer: Offer) {
    return this.drafts.of(offer);
  }

  /** The fields that this seat is shown, with their values. */
  filled(offer: Offer) {
    const entersDice = this.#seat.you?.role === "gm" || this.#seat.table?.physical_dice;
    const filled = fill(offer.fields, this.draft(offer), this.#view);
    return filled.filter(({ field }) =>
      field.kind === "faces"
        ? entersDice
        : field.name !== "own_dice" || field.default || this.allowsOwnDice(offer),
    );
  }

  /** Whether whoever plays the offer's combatant may enter dice, as the GM always may. */
  allowsOwnDice({ combatant }: Offer) {
    return this.#seat.table?.physical_dice || !this.#view.cards[combatant ?? ""]?.player;
  }

  enter(offer: Offer, field: Field, value: Value) {
    this.drafts.enter(offer, [[slot(field), value]]);
  }

  select(combatant: string | null) {
    this.selectGroup(combatant ? [combatant] : []);
  }

  selectGroup(ids: string[]) {
    this.selected = ids.length === 1 ? (ids[0] ?? null) : null;
    this.group = ids.length > 1 ? ids : [];
    this.hasMenu = false;
  }

  /** Adds a card to the selection, or takes it out. */
  selectAlso(id: string) {
    const others = this.selection.filter((one) => one !== id);
    this.selectGroup(this.isSelected(id) ? others : [...others, id]);
  }

  isSelected(id: string) {
    return this.selected === id || this.group.includes(id);
  }

  /** Whoever is selected and still in the fight, be they one or several. */
  get selection() {
    return (this.selected ? [this.selected] : this.group).filter((id) => id in this.#view.cards);
  }

  /** An offer that is nobody's in particular opens on whoever is selected, if it can. */
  open(offer: Order) {
    this.opened = offer.key;
    this.lastTouched = "";
    this.wasPointed = false;
    this.hasMenu &&= offer.group === "ruling";
    if (offer.group === "ruling" && !this.recent.includes(offer.key)) {
      this.recent = [...this.recent, offer.key].slice(-MOST_RECENT);
    }
    if (offer.combatant === null && !offer.orders) {
      const among = (field: Field) => this.selection.filter((id) => lists(field, id, this.#view));
      const several = this.group.length > 0;
      const fields = this.filled(offer)
        .map(({ field }) => field)
        .filter((field) => among(field).length > 0);
      const one = several ? undefined : fields.find(({ kind }) => kind !== "choices");
      const some = fields.find(({ kind }) => kind === "choices");
      if (one) this.enter(offer, one, this.selected);
      else if (some) this.enter(offer, some, among(some));
    }
  }

  close() {
    this.opened = null;
  }

  /** Fills in the open form with what was tapped, and says whether the form could take it. */
  fillIn(target: Target) {
    const offer = this.openOffer;
    return offer !== undefined && this.#point(offer, target);
  }

  /** Opens the first of these offers that can be pointed at the target. */
  start(offers: Offer[], target: Target) {
    const offer = offers.find((one) => pointAt(one, this.draft(one), this.#view, target));
    if (!offer) return;
    this.open(offer);
    this.wasPointed = true;
    this.hasMenu = false;
    this.#point(offer, target);
  }

  /**
   * A second tap before the answer does nothing. A refusal leaves the form as it was.
   * @param fixed Values to send in place of the form's.
   */
  async send(offer: Order, fixed: Record<string, unknown> = {}) {
    if (this.sending.has(offer.key)) return false;
    this.hasMenu &&= ["ruling", "history"].includes(offer.group);
    const filled = this.filled(offer);
    const { command, faces } = commandFrom(offer, filled);
    const orders = (offer.orders ?? [{}]).map((order) => ({ ...order, ...command, ...fixed }));
    this.sending = new Set([...this.sending, offer.key]);
    const accepted = await this.#seat.act(together(orders), faces);
    this.sending = new Set([...this.sending].filter((key) => key !== offer.key));
    if (accepted) this.drafts.markSent(offer, filled, this.#seat.you?.role === "player");
    if (accepted && this.opened === offer.key) this.opened = null;
    return accepted;
  }

  #point(offer: Offer, target: Target) {
    const entries = pointAt(offer, this.draft(offer), this.#view, target, this.lastTouched);
    if (entries) this.drafts.enter(offer, entries);
    return entries !== null;
  }
}
