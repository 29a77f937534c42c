"""The plans that one combatant is offered, and how good each looks to a bot."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from fightlog.rulesets.candlebre.clock import nearby, standing_orders
from fightlog.rulesets.candlebre.clock.delays import delay_dice, delay_terms
from fightlog.rulesets.candlebre.clock.plans import Deed, Plan
from fightlog.rulesets.candlebre.combat import areas, friendly_fire
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.conditions import DEAD, OFF_BALANCE, PRONE, speed_ft
from fightlog.rulesets.candlebre.combat.one_offs import PLACEHOLDER, one_off_form
from fightlog.rulesets.candlebre.combat.tactics import AT_HAND_FT, has_uses, repeatable
from fightlog.rulesets.candlebre.commands import Declare, DeclareOneOff
from fightlog.rulesets.candlebre.display.cards import summary
from fightlog.rulesets.candlebre.offers.bot_weights import neediest, weight_of
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of
from fightlog.scene import faces, one_of, template
from fightlog_schemas.board import Square
from fightlog_schemas.offers import (
    Area,
    Choice,
    ChoicesField,
    CombatantField,
    Field,
    NumberField,
    Offer,
    PlaceField,
    TextField,
)

LONGEST_LIST = 40
_DASH = Choice("dash", "Dash (no Dexterity in AC)")


@lru_cache(256)
def dashing(dash: bool, or_from: Square | None = None) -> Field:
    """Boxes to tick, so that the usual walk into reach takes no words on the button."""
    choices = [_DASH]
    if or_from:
        choices.append(
            Choice("from_square", "From a square", (PlaceField("to", "Square", or_from),))
        )
    return ChoicesField("manner", "Moving", tuple(choices), ("dash",) if dash else ())


class PlanOffers:
    """The likeliest target comes first: the last one if it is still at hand, else the nearest."""

    def __init__(self, fight: Fight, who: Combatant, for_gm: bool, for_bot: bool = False) -> None:
        self.for_bot = for_bot
        self.fight, self.who, self.for_gm = fight, who, for_gm
        self.status = status = state_of(fight, who)
        last = status.last.target if status.last else None
        others = [
            other
            for other in fight.combatants.values()
            if not (other.down and other.condition(DEAD))
        ]
        foes = [o for o in others if o.side != who.side and not o.down and nearby.exposed(fight, o)]
        allies = [other for other in others if other.side == who.side]
        feet = nearby.distances_ft(who, foes + allies)
        self.foes = sorted(foes, key=lambda foe: (max(feet[foe.id], AT_HAND_FT), foe.id != last))
        self.allies = sorted(allies, key=lambda ally: (ally is who, feet[ally.id]))
        self.delay_die = faces(f"{delay_dice(status)} delay")
        self.undecided = standing_orders.needs_plan(fight, who) and status.plan is None
        if status.plan and status.plan.deed == "wait" and foes:
            self.undecided = True

    def __iter__(self) -> Iterator[Offer]:
        offers = self._deeds()
        yield from self._again()
        yield from offers
        yield from filter(None, self._moves(any(offer.weight for offer in offers)))
        yield from self._one_off()

    def worthwhile(self) -> Iterator[Offer]:
        yield from self._deeds() or filter(None, self._moves(False))

    def _deeds(self) -> list[Offer]:
        offers = [offer for offer in self._actions() if offer]
        best = max((offer.weight for offer in offers), default=0)
        return [*offers, *filter(None, self._manoeuvres(best))]

    def _one_off(self) -> Iterator[Offer]:
        who, plan = self.who, self.status.plan
        # Its defaults would be refused as the present plan, or as an action of the sheet.
        is_taken = (plan and plan.action == PLACEHOLDER) or who.sheet.action(PLACEHOLDER)
        if self.foes and not is_taken:
            fields = *one_off_form(self.foes[0].id, self.fight.options.default_imod), self.delay_die
            command = template(DeclareOneOff, combatant=who.id)
            hint = "its own time, roll and effect"
            yield Offer(f"one_off/{who.id}", "One-off", command, fields, "action", who.id, 0, hint)

    def _again(self) -> Iterator[Offer]:
        """One tap, and its target goes in the label so that there is nothing to check."""
        action = repeatable(self.who, last := self.status.last)
        if last and action and self.foes and self.status.plan is None:
            target = next((foe for foe in self.foes if foe.id == last.target), self.foes[0])
            if areas.friends_in_the_way(self.fight, self.who, Plan("use", action.name, target.id)):
                return
            command = template(Declare, combatant=self.who.id, action=action.name, target=target.id)
            label, plan = f"Again: {action.name} on {target.name}", Plan("use", action.name)
            hint = f"{self._delay(plan)}; {summary(self.who.sheet, action)}"
            fields = (self.delay_die,)
            yield Offer(
                f"again/{self.who.id}", label, command, fields, "action", self.who.id, hint=hint
            )

    def _actions(self) -> Iterator[Offer | None]:
        fight, who = self.fight, self.who
        for action in who.sheet.actions:
            if not has_uses(who, action):
                continue
            targets = {"foe": self.foes, "self": [who]}.get(action.aim)
            if targets is None:
                targets = neediest(action, self.allies)
            if not targets:
                continue
            plan = Plan("use", action.name, targets[0].id)
            if action.area and action.aim == "foe" and fight.grid:
                plan = friendly_fire.safest_aim(fight, who, action, targets)
                targets = sorted(targets, key=lambda foe: foe.id != plan.target)
            weight = weight_of(fight, who, action, targets[0], plan) if self.undecided else 0
            hint = summary(who.sheet, action)
            yield self._offer("use", action.name, hint, targets, weight, action, plan.aim)

    def _manoeuvres(self, best: float) -> Iterator[Offer | None]:
        """`best` is the weight of its best action, beside which a shove is a rare choice."""
        who = self.who
        friends = [ally for ally in self.allies if ally.id != who.id and not ally.down]
        if friends:
            yield self._offer("help", "Help", "advantage or a bigger die for an ally", friends)
        if self.foes:
            hint = "pushes 5 ft, or knocks down someone Off-Balance"
            tottering = self.foes[0].condition(OFF_BALANCE) and not self.foes[0].condition(PRONE)
            yield self._offer("shove", "Shove", hint, self.foes, best / 10 if tottering else 0)
        if not nearby.is_hidden(who):
            yield self._offer("hide", "Hide", "Stealth, when no foe is looking")
        yield self._offer("search", "Search", "Perception, to find whoever hides in view")
        yield self._offer("improvise", "Something else", "the GM settles it")

    def _offer(
        self,
        deed: Deed,
        label: str,
        hint: str,
        targets: Sequence[Combatant] = (),
        weight: float = 0,
        action: Action | None = None,
        aim: Square | None = None,
    ) -> Offer | None:
        """Its defaults are never the present plan, which the guard would refuse (CB-4)."""
        if self.for_bot and not weight:
            return None
        who, name = self.who, action.name if action else None
        listed = () if action and action.aim == "self" else targets[:LONGEST_LIST]
        aimed = [target.id for target in listed]
        text = "Something bold" if deed == "improvise" else ""
        imod = self.fight.options.default_imod if text and self.for_gm else None
        # An area has been aimed with care, and the next target might catch friends.
        for target, dash in self._variants(
            aimed[:1] if who.place and self._area(action) else aimed
        ):
            also = () if aim else self._also(action, aimed, target)
            plan = Plan(deed, name, None if aim else target, also, aim, None, dash, text, imod)
            if plan != self.status.plan:
                break
        else:
            return None
        fields: list[Field] = [*self._aiming(action, targets, plan)] if target else []
        if not target and who.place and (area := self._area(action)):
            fields.append(CombatantField("target", "Centred on", who.id, (who.id,), area))
        if text:
            fields.append(TextField("text", "What", text))
        if imod is not None:
            fields.append(NumberField("imod", "iMod", imod, -100, 100))
        if isinstance(who.place, tuple):
            fields.append(dashing(dash, who.place))
        fields.append(self.delay_die)
        command: dict[str, Any] = template(Declare, combatant=who.id, deed=deed, action=name)
        key = f"use/{who.id}/{name}" if name else f"{deed}/{who.id}"
        hint = f"{self._delay(plan)}; {hint}"
        return Offer(key, label, command, tuple(fields), "action", who.id, weight, hint)

    def _area(self, action: Action | None) -> Area | None:
        area = action.area if action else None
        return Area(area.shape, area.size_ft, self.who.id) if area else None

    def _variants(self, targets: list[str]) -> Iterator[tuple[str | None, bool]]:
        likeliest = targets[0] if targets else None
        yield likeliest, False
        if len(targets) > 1:
            yield targets[1], False
        if self.fight.grid:
            yield likeliest, True

    def _also(self, action: Action | None, aimed: list[str], first: str | None) -> tuple[str, ...]:
        if action is None or action.targets == 1:
            return ()
        return tuple(sorted([key for key in aimed if key != first][: action.targets - 1]))

    def _aiming(
        self, action: Action | None, targets: Sequence[Combatant], plan: Plan
    ) -> Iterator[Field]:
        listed = targets[:LONGEST_LIST]
        among = tuple(target.id for target in listed) if len(listed) == len(targets) else None
        area = self._area(action)
        whom = CombatantField("target", "Whom", plan.target or targets[0].id, among, area)
        if area and isinstance(place := targets[0].place, tuple):
            ground = Choice(
                True, "At a square", (PlaceField("aim", "Square", plan.aim or place, area),)
            )
            ways = Choice(False, "At someone", (whom,)), ground
            yield one_of("on_ground", "Aim", ways, plan.aim is not None)
            return
        yield whom
        if action and (area or action.targets > 1) and len(listed) > 1:
            choices = tuple(Choice(target.id, target.name) for target in listed)
            yield ChoicesField(
                "also", "And", choices, plan.also, None if area else action.targets - 1
            )

    def _moves(self, has_better: bool) -> Iterator[Offer | None]:
        """With nobody to attack, or no way to them, a bot looks round the map."""
        fight, who, plan = self.fight, self.who, self.status.plan
        lost = standing_orders.needs_plan(fight, who) and not has_better
        grid = fight.grid if speed_ft(who, fight.options) else None
        if grid and isinstance(who.place, tuple):
            dash = plan == Plan("move", to=who.place)
            fields = PlaceField("to", "Square", who.place), dashing(dash)
            yield self._unrolled("move", "Move", "move", "no delay to roll", fields)
            across = grid.width - who.size + 1
            spot = crc32(f"{who.name} {fight.now}".encode()) % (
                across * (grid.height - who.size + 1)
            )
            far = spot % across, spot // across
            if (lost or not self.foes) and plan != Plan("wait", to=far):
                where = (PlaceField("to", "Towards", far),)
                yield self._unrolled(
                    "scout", "Scout", "wait", "until a foe comes into view", where, lost
                )
        if plan != Plan("wait"):
            hint = "until you say otherwise, or a foe comes into view"
            yield self._unrolled("wait", "Wait", "wait", hint, (), lost and not grid)

    def _unrolled(
        self,
        key: str,
        label: str,
        deed: Deed,
        hint: str,
        fields: tuple[Field, ...],
        weight: float = 0,
    ) -> Offer:
        who = self.who.id
        command = template(Declare, combatant=who, deed=deed)
        return Offer(f"{key}/{who}", label, command, fields, "action", who, float(weight), hint)

    def _delay(self, plan: Plan) -> str:
        added = sum(t.value for t in delay_terms(self.who, self.status, plan, self.fight.options))
        soonest, latest = max(1, 1 + added), max(1, 6 + added)
        return f"in {soonest} to {latest} ticks" if latest > 1 else "next tick"
