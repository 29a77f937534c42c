"""The plans that one combatant is offered, and how good each looks to a bot."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from fightlog import d20, effects
from fightlog.d20 import HP, PRONE, deeds, nearby
from fightlog.effects import LONGEST_LIST, Aim, Loadout, Source, summary
from fightlog.rulesets.candlebre.clock import standing_orders
from fightlog.rulesets.candlebre.clock.declaring import can_be_readied
from fightlog.rulesets.candlebre.clock.delays import (
    delay_dice,
    delay_modifiers,
    delay_terms,
    imod_terms,
)
from fightlog.rulesets.candlebre.clock.movement import in_range
from fightlog.rulesets.candlebre.clock.plans import Deed, Plan
from fightlog.rulesets.candlebre.clock.tactics import Tactics, crowds_in, repeatable
from fightlog.rulesets.candlebre.combat import areas
from fightlog.rulesets.candlebre.combat.actions import as_action
from fightlog.rulesets.candlebre.commands import Declare, DeclareOneOff
from fightlog.rulesets.candlebre.offers.bot_weights import FIRST, weights_of
from fightlog.rulesets.candlebre.sheet.library import CONDITIONS, OFF_BALANCE
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of
from fightlog.scene import faces, offer_for, one_of, remembered, template
from fightlog_schemas.board import Square
from fightlog_schemas.offers import (
    Choice,
    ChoicesField,
    CombatantField,
    Field,
    NumberField,
    Offer,
    PlaceField,
    TextField,
)

_WHEN = {"alone": "By itself, at once", "riding": "With my action"}
_DASH = Choice("dash", "Dash (no Dexterity in AC)")
_MOST_KEPT = 512
_kept: dict[tuple[str, bool], tuple[object, tuple[Offer, ...]]] = {}


@lru_cache(256)
def dashing(dash: bool, or_from: Square | None = None) -> Field:
    """Boxes to tick, so that the usual walk into reach takes no words on the button."""
    choices = [_DASH]
    if or_from:
        choices.append(
            Choice("from_square", "From a square", (PlaceField("to", "Square", or_from),))
        )
    return ChoicesField("manner", "Moving", tuple(choices), ("dash",) if dash else ())


def _with_a_jump(fight: Fight, who: Combatant, place: Square, dash: bool) -> Field:
    standing, running = (d20.jumping.longest_ft(fight, who, runs) for runs in (False, True))
    label = f"Then jump ({standing} ft, or {running} after 10 ft)"
    jump = Choice("jump", label, (PlaceField("aim", "Land on", place),))
    return ChoicesField("manner", "Moving", (_DASH, jump), ("dash",) if dash else ())


@remembered
def _summaries(held: Loadout) -> dict[object, str]:
    return {}


class PlanOffers:
    """The likeliest target comes first: the last one if it is still at hand, else the nearest."""

    def __init__(self, fight: Fight, who: Combatant, for_gm: bool, for_bot: bool = False) -> None:
        self.for_bot = for_bot
        self.fight, self.who, self.for_gm = fight, who, for_gm
        self.status = status = state_of(fight, who)
        last = status.last.target if status.last else None
        foes = d20.targets.likeliest_foes(fight, who, last, lambda: crowds_in(fight))
        self.foes, self.tactics = foes, Tactics(fight, who, foes)
        self.undecided = standing_orders.needs_plan(fight, who) and status.plan is None
        if status.plan and status.plan.deed == "wait" and foes:
            self.undecided = True

    @cached_property
    def modified(self) -> effects.Modified:
        return delay_modifiers(self.fight, self.who)

    @cached_property
    def delay_die(self) -> Field:
        return faces(f"{delay_dice(self.modified)} delay")

    def __iter__(self) -> Iterator[Offer]:
        """Most commands only change somebody else's plan, so the last offers often still stand."""
        key, grounds = (self.who.id, self.for_gm), self._grounds()
        if (kept := _kept.get(key)) is None or kept[0] != grounds:
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            kept = _kept[key] = grounds, tuple(self.afresh())
        return iter(kept[1])

    def _grounds(self) -> object:
        """All that they follow from. Others' plans bear only on whom it picks, and on an area."""
        fight, who = self.fight, self.who
        actions = effects.loadout(fight, who).actions.values()
        has_an_area = any(one.definition.area for one in actions)
        soon = areas.with_friends_moved_on(fight, who).combatants if has_an_area else None
        rules = replace(fight.rules, combatants={}, changed=(), tick_seq=None, quiet=False)
        return fight.now, self.status, self.foes, soon, replace(fight, rules=rules)

    def afresh(self) -> Iterator[Offer]:
        offers = self._deeds()
        yield from self._again()
        yield from offers
        yield from filter(None, self._moves(any(offer.weight for offer in offers)))
        yield from self._one_off()

    def worthwhile(self) -> Iterator[Offer]:
        yield from self._deeds() or filter(None, self._moves(False))

    def _deeds(self) -> list[Offer]:
        offers = [offer for offer in self._actions() if offer]
        best = max((offer.weight for offer in offers if "deed" in offer.command), default=0)
        return [*offers, *filter(None, self._manoeuvres(best))]

    def _one_off(self) -> Iterator[Offer]:
        who, plan = self.who, self.status.plan
        # Its defaults would be refused as the present plan, or as an action of the sheet.
        is_taken = (plan and plan.action == d20.one_offs.PLACEHOLDER) or effects.action_named(
            self.fight, who, d20.one_offs.PLACEHOLDER
        )
        if self.foes and not is_taken:
            what, whom, *how = d20.one_offs.one_off_form(self.foes[0].id, CONDITIONS)
            imod = NumberField("imod", "iMod", max(0, self.fight.options.default_imod), 0, 100)
            ticks = NumberField("ticks", "Ticks (0: no end)", 6, 0, 1000)
            fields = what, whom, imod, *how, ticks, self.delay_die
            hint, key = "its own time, roll and effect", f"one_off/{who.id}"
            yield offer_for(who, DeclareOneOff, "One-off", *fields, hint=hint, key=key)

    def _again(self) -> Iterator[Offer]:
        """One tap, and its target goes in the label so that there is nothing to check."""
        action = repeatable(self.fight, self.who, last := self.status.last)
        if last and action and self.foes and self.status.plan is None:
            target = next((foe for foe in self.foes if foe.id == last.target), self.foes[0])
            if not effects.may_target(self.fight, self.who, action, target):
                return
            if areas.friends_in_the_way(self.fight, self.who, Plan("use", action.name, target.id)):
                return
            label = f"Again: {action.name} on {target.name}"
            plan = Plan("use", action.name, choice=last.choice)
            words = self._summary(as_action(self.fight, self.who, action), plan)
            hint, aim = (
                f"{self._delay(plan)}; {words}",
                {"target": target.id, "choice": last.choice},
            )
            yield self._plan("again", label, self.delay_die, hint=hint, action=action.name, **aim)

    def _plan(self, key: str, label: str, /, *fields: Field, **more: Any) -> Offer:
        """An offer to declare. `more` is as for `offer_for`."""
        return offer_for(self.who, Declare, label, *fields, key=f"{key}/{self.who.id}", **more)

    def _actions(self) -> Iterator[Offer | None]:
        tactics = self.tactics
        weights = weights_of(tactics) if self.undecided else {}
        weighed = (
            one for one in (tactics.worth_weighing if weights else ()) if one.name in weights
        )
        for source in weighed if self.for_bot else tactics.usable():
            yield self._use(source, weights.get(source.name, 0))
        best = tactics.best(bonus=False) if weights else None
        if best and (plan := tactics.backing_away(best)):
            yield self._backing_away(best.source, plan, FIRST * weights[best.source.name])

    def _backing_away(self, source: Source, plan: Plan, weight: float) -> Offer:
        how = {
            key: getattr(plan, key) for key in ("action", "target", "to", "also", "aim", "choice")
        }
        whom = f" on {self.fight.combatants[plan.target].name}" if plan.target else ""
        label = f"Back away: {plan.name}{whom}"
        hint = "" if self.for_bot else f"{self._delay(plan)}; {self._summary(source, plan)}"
        return self._plan("back_away", label, self.delay_die, weight=weight, hint=hint, **how)

    def _use(self, source: Source, weight: float) -> Offer | None:
        fight, who, definition = self.fight, self.who, source.definition
        if (plan := self.tactics.plan(source)) is None:
            return None
        is_bonus = definition.takes == "bonus"
        if is_bonus and not in_range(fight, who, plan):
            return None
        is_simple = plan.target and not (definition.area or definition.choices)
        if self.for_bot and is_simple and plan != self.status.plan:
            return self._with_no_form(plan, is_bonus, weight)
        targets = self.tactics.targets(source)
        # An area has been aimed with care, and the next target might catch friends.
        spare = () if definition.area or plan.also or not plan.target else targets
        if (unused := plan if is_bonus else self._unlike_the_present(plan, spare)) is None:
            return None
        fields = effects.aim_fields(fight, who, source, unused.aiming, targets)
        hint, section = self._summary(source, unused), effects.section_of(definition)
        if not is_bonus:
            return self._declaring(unused, source.name, hint, fields, weight, section)
        command = template(Declare, combatant=who.id, action=source.name)
        key, fields = f"use/{who.id}/{source.name}", (*fields, one_of("bonus", "When", _WHEN))
        hint = f"a bonus action; {hint}"
        return Offer(
            key, source.name, command, fields, "action", who.id, weight, hint, section=section
        )

    def _with_no_form(self, plan: Plan, is_bonus: bool, weight: float) -> Offer:
        """What the form would send with its defaults, which is all that a bot reads of it."""
        who, how = self.who.id, {"bonus": "alone"} if is_bonus else {"deed": plan.deed}
        command = template(
            Declare, combatant=who, action=plan.action, target=plan.target, also=plan.also, **how
        )
        return Offer(f"use/{who}/{plan.action}", plan.name, command, (), "action", who, weight)

    def _manoeuvres(self, best: float) -> Iterator[Offer | None]:
        """`best` is the weight of its best action, beside which a shove is a rare choice."""
        who = self.who
        if self.for_bot and not any(
            foe.conditions and foe.condition(OFF_BALANCE) for foe in self.foes
        ):
            return
        allies = () if self.for_bot else self.tactics.allies
        friends = [ally for ally in allies if ally.id != who.id and not ally.down]
        if friends:
            yield self._offer("help", "Help", "advantage or a bigger die for an ally", friends)
        if foes := [foe for foe in self.foes if not deeds.is_too_large(self.fight, who, foe)]:
            hint = "pushes 5 ft, or knocks down someone Off-Balance"
            tottering = foes[0].condition(OFF_BALANCE) and not foes[0].condition(PRONE)
            yield self._offer("shove", "Shove", hint, foes, best / 10 if tottering else 0)
            if not effects.action_named(self.fight, who, "Grapple"):
                yield self._offer("grapple", "Grapple", "holds a foe where it is", foes)
        if not effects.action_named(self.fight, who, "Dodge"):
            yield self._offer("dodge", "Dodge", "attacks on you have disadvantage for a round")
        if self.fight.grid and not self.for_bot:
            if not effects.action_named(self.fight, who, "Disengage"):
                yield self._offer("disengage", "Disengage", "for a round, moving provokes nobody")
            yield self._ready()
        if not nearby.is_hidden(who):
            yield self._offer("hide", "Hide", "Stealth, when no foe is looking")
        yield self._offer("search", "Search", "Perception, to find whoever hides in view")
        yield self._offer("improvise", "Something else", "the GM settles it")

    def _ready(self) -> Offer | None:
        fight, who, present = self.fight, self.who, self.status.plan
        names = {
            one.name: one.name
            for one in effects.loadout(fight, who).actions.values()
            if can_be_readied(one.definition) and not effects.why_not_use(fight, who, one)
            if not (present and (present.deed, present.action) == ("ready", one.name))
        }
        if not names:
            return None
        fields = one_of("action", "What", names), self.delay_die
        hint = "after its delay, it waits for the first foe in range"
        return self._plan("ready", "Ready", *fields, hint=hint, deed="ready")

    def _offer(
        self,
        deed: Deed,
        label: str,
        hint: str,
        targets: Sequence[Combatant] = (),
        weight: float = 0,
    ) -> Offer | None:
        if self.for_bot and not weight:
            return None
        text = "Something bold" if deed == "improvise" else ""
        imod = self.fight.options.default_imod if text and self.for_gm else None
        usual = Plan(deed, target=targets[0].id if targets else None, text=text, imod=imod)
        if (plan := self._unlike_the_present(usual, targets)) is None:
            return None
        fields = list[Field]()
        if plan.target:
            among = tuple(one.id for one in targets) if len(targets) <= LONGEST_LIST else None
            fields.append(CombatantField("target", label, plan.target, among))
        if text:
            fields.append(TextField("text", "What", text))
        if imod is not None:
            fields.append(NumberField("imod", "iMod", imod, -100, 100))
        return self._declaring(plan, label, hint, fields, weight)

    def _unlike_the_present(self, plan: Plan, targets: Sequence[Combatant]) -> Plan | None:
        """An offer's defaults are never the present plan, which the guard would refuse (CB-4)."""
        if plan != self.status.plan:
            return plan
        if other := next((one for one in targets if one.id != plan.target), None):
            return replace(plan, target=other.id)
        return replace(plan, dash=True) if isinstance(self.who.place, tuple) else None

    def _declaring(
        self,
        plan: Plan,
        label: str,
        hint: str,
        fields: Sequence[Field],
        weight: float,
        section: str = "",
    ) -> Offer:
        who = self.who
        moving = [dashing(plan.dash, who.place)] if isinstance(who.place, tuple) else []
        command = template(Declare, combatant=who.id, deed=plan.deed, action=plan.action)
        key = f"use/{who.id}/{plan.action}" if plan.action else f"{plan.deed}/{who.id}"
        form, hint = (*fields, *moving, self.delay_die), f"{self._delay(plan)}; {hint}"
        return Offer(key, label, command, form, "action", who.id, weight, hint, section=section)

    def _moves(self, has_better: bool) -> Iterator[Offer | None]:
        """With nobody to attack, or no way to them, a bot looks round the map."""
        fight, who, plan = self.fight, self.who, self.status.plan
        lost = standing_orders.needs_plan(fight, who) and not has_better
        grid = fight.grid if effects.speed_ft(fight, who) else None
        if grid and isinstance(who.place, tuple):
            dash = plan == Plan("move", to=who.place)
            jumps = not self.for_bot and d20.jumping.could_help(fight, who)
            how = _with_a_jump(fight, who, who.place, dash) if jumps else dashing(dash)
            fields = PlaceField("to", "Square", who.place), how
            yield self._plan("move", "Move", *fields, hint="no delay to roll", deed="move")
            across = grid.width - who.size + 1
            spot = crc32(f"{who.name} {fight.now}".encode()) % (
                across * (grid.height - who.size + 1)
            )
            far = spot % across, spot // across
            if (lost or not self.foes) and plan != Plan("wait", to=far):
                where, hint = PlaceField("to", "Towards", far), "until a foe comes into view"
                yield self._plan(
                    "scout", "Scout", where, hint=hint, weight=float(lost), deed="wait"
                )
        if plan != Plan("wait"):
            hint = "until you say otherwise, or a foe comes into view"
            yield self._plan(
                "wait", "Wait", hint=hint, weight=float(lost and not grid), deed="wait"
            )

    def _summary(self, source: Source, plan: Plan) -> str:
        """Kept, since offers are made anew for every view. An amount may name its user's HP."""
        if self.for_bot:
            return ""
        kept = _summaries(effects.loadout(self.fight, self.who))
        if (key := (source.name, plan.choice, self.who.gauges[HP])) not in kept:
            kept[key] = summary(self.fight, self.who, source, Aim(choice=plan.choice))
        return kept[key]

    @cached_property
    def _added(self) -> int:
        """To any delay, beside the plan's own iMod."""
        fight, who, plan = self.fight, self.who, Plan("wait", imod=0)
        return sum(term.value for term in (*delay_terms(fight, who, plan), *self.modified.flat))

    def _delay(self, plan: Plan) -> str:
        added = self._added + sum(t.value for t in imod_terms(self.fight, self.who, plan))
        soonest, latest = max(1, 1 + added), max(1, 6 + added)
        return f"in {soonest} to {latest} ticks" if latest > 1 else "next tick"
