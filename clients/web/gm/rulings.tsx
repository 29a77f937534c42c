// The GM's rulings: on whoever is selected, and on the fight as a whole.

import type { Offer } from "frames";
import type { ComponentChildren } from "preact";
import { setUpMap } from "../app/lazy-dialogs";
import { useSession } from "../app/session";
import { asksWho } from "../offers/group-orders";
import { OfferChip } from "../offers/offer";
import { offersIn } from "../offers/visible-offers";
import { Icon, type IconName } from "../ui/icons";
import { EndFightChip } from "./end-fight";

/** Those that every fight has, in the order that they are shown. A ruleset's own come after. */
const ICONS: Record<string, IconName> = {
  deal_damage: "heart",
  restore_hp: "plus",
  force_save: "die",
  add_condition: "tag",
  end_condition: "close",
  set_gauge: "heart",
  grant_bonus: "bonus",
  give_edge: "bonus",
  put: "move",
  set_presence: "hidden",
  set_alias: "pen",
  set_health: "eye",
  hand_over: "person",
  hand_to_bot: "bot",
  remove: "door",
  improvise: "plus",
  pass_time: "forward",
  set_timeout: "hourglass",
  fresh_dice: "die",
  end: "flag",
};
const ORDER = Object.keys(ICONS);
/** These have controls of their own. */
const WAVES = ["hold_wave", "call_wave", "drop_wave"];

export function Rulings() {
  const session = useSession();
  const { ui, live } = session;
  const all = offersIn(session, "ruling").filter(
    ({ command }) => !WAVES.includes(String(command.type)),
  );
  // A form that is open stays, whoever is selected meanwhile.
  const isOpen = ({ key, combatant }: Offer) => combatant !== null && ui.opened === key;
  const onSeveral = all.filter(({ key }) => key === "force_save");
  const personal = all.filter(
    (offer) => asksWho(offer) || offer.combatant === (ui.selected ?? "") || isOpen(offer),
  );
  const general = all.filter(
    (offer) => offer.combatant === null && !asksWho(offer) && !onSeveral.includes(offer),
  );
  const joint = ui.orders.filter((order) => order.group === "ruling");
  const isJoint = joint.length > 0;
  const whom = isJoint ? `${ui.selection.length} selected` : live.cards[ui.selected ?? ""]?.name;
  return (
    <>
      <Group
        title={whom ? `Rulings · ${whom}` : "Rulings"}
        offers={[...(isJoint ? joint : personal), ...onSeveral]}
      />
      <Group title="The fight" offers={general}>
        {!live.board && (
          <div class="head">
            <button class="chip" onClick={() => setUpMap(session)}>
              <Icon name="map" />
              Add a map
            </button>
          </div>
        )}
      </Group>
    </>
  );
}

interface GroupProps {
  title: string;
  offers: Offer[];
  children?: ComponentChildren;
}

function Group({ title, offers, children }: GroupProps) {
  if (offers.length === 0) return null;
  const name = ({ key }: Offer) => key.replace("together/", "");
  const rank = (offer: Offer) => ORDER.indexOf(name(offer)) + 1 || ORDER.length + 1;
  return (
    <div class="group">
      <h2>{title}</h2>
      <div class="rulings">
        {offers
          .toSorted((a, b) => rank(a) - rank(b))
          .map((offer) => {
            if (offer.key === "end") return <EndFightChip key={offer.key} offer={offer} />;
            const icon = <Icon name={ICONS[name(offer)] ?? "change"} />;
            return <OfferChip key={offer.key} offer={offer} icon={icon} />;
          })}
        {children}
      </div>
    </div>
  );
}
