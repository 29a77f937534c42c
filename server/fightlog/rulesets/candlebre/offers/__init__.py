"""Everything that a seat is offered."""

from collections.abc import Iterator
from functools import lru_cache

from fightlog.d20 import downtime_offers
from fightlog.rulesets.candlebre import commands as cmd
from fightlog.rulesets.candlebre.clock import declaring, standing_orders
from fightlog.rulesets.candlebre.display.lines import ORDERS
from fightlog.rulesets.candlebre.offers import gm
from fightlog.rulesets.candlebre.offers.player import PlanOffers
from fightlog.rulesets.candlebre.reactions.triggers import policy_of
from fightlog.rulesets.candlebre.sheet.sheet import SPIRIT_TOKENS, Trigger
from fightlog.rulesets.candlebre.state import Combatant, Fight, order_of, state_of
from fightlog.scene import FORMS_KEPT, controlled, one_of, setting, template
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer, TextField

MOST_IN_DETAIL = 20
"""Past this many combatants, creatures that come in numbers are ordered only as groups."""

_POLICIES = {"never": "Never", "ask": "Ask", "attack": "Always attack"}
_TRIGGERS: dict[Trigger, str] = {
    "enters": "A foe enters the bubble",
    "leaves": "A foe leaves it",
    "moves": "A foe moves in it",
    "acts": "A foe acts in it",
    "ally_hit": "An ally is hit in it",
}


def offers(fight: Fight, actor: Actor) -> Iterator[Offer]:
    is_gm = actor.role == "gm"
    own, waiting = _in_charge_of(fight, actor)
    if is_gm:
        yield from gm.clock_offers(fight, waiting)
        if fight.phase != "ended":
            yield from gm.order_offers(fight, own)
    for who in _in_detail(own, waiting):
        if fight.phase == "fighting" and not declaring.why_not_now(fight, who):
            yield from PlanOffers(fight, who, is_gm)
        yield from _settings(fight, who)
    if is_gm:
        yield from gm.ruling_offers(fight)
        yield from downtime_offers(fight)


def worthwhile(fight: Fight, actor: Actor) -> Iterator[Offer]:
    """Nearly all of a table's offers are for changing a plan, which a bot never does."""
    is_gm = actor.role == "gm"
    own, waiting = _in_charge_of(fight, actor)
    if is_gm:
        yield from gm.clock_offers(fight, waiting)
        yield from gm.sending_in(fight, own)
    for who in _in_detail(own, waiting):
        if is_gm and who.player:
            continue
        plan = state_of(fight, who).plan
        is_free = who.id in waiting or (plan and plan.deed == "wait")
        if is_free and not declaring.why_not_now(fight, who):
            yield from PlanOffers(fight, who, is_gm, for_bot=True).worthwhile()


def _in_charge_of(fight: Fight, actor: Actor) -> tuple[list[Combatant], tuple[str, ...]]:
    """Those standing whom a seat controls, and the ids of those whom it is waited on for."""
    own = [who for who in controlled(fight, actor) if not who.down]
    if actor.role == "gm":
        return own, standing_orders.awaited(fight)
    return own, tuple(who.id for who in own if standing_orders.needs_plan(fight, who))


def _in_detail(own: list[Combatant], awaited: tuple[str, ...]) -> list[Combatant]:
    if len(own) <= MOST_IN_DETAIL:
        return own
    waiting = set(awaited)
    unique = {kind[0].id for kind in gm.kinds_among(own).values() if len(kind) == 1}
    chosen = [who for who in own if who.id in waiting or who.player or who.id in unique]
    # Those who are awaited come first, so that everyone gets their turn among the few.
    return sorted(chosen, key=lambda who: (who.id not in waiting, not who.player))[:MOST_IN_DETAIL]


def _settings(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if (tokens := who.gauges.get(SPIRIT_TOKENS)) and tokens.value:
        command, note = template(cmd.SpendToken, combatant=who.id), TextField("note", "For")
        yield Offer(f"token/{who.id}", "Spend a Spirit Token", command, (note,), "table", who.id)
    if fight.phase != "ended":
        policies = tuple([policy_of(who, trigger) for trigger in _TRIGGERS])
        own_dice = who.sheet.own_dice if who.player else None
        yield from _habits(who.id, order_of(fight, who), policies, own_dice)


@lru_cache(FORMS_KEPT)
def _habits(who: str, order: str, policies: tuple[str, ...], own_dice: bool | None) -> list[Offer]:
    after = one_of("order", "After each action", ORDERS, order)
    triggers = zip(_TRIGGERS.items(), policies, strict=True)
    reactions = (one_of(name, label, _POLICIES, policy) for (name, label), policy in triggers)
    offers = [
        setting("order", "Standing order", who, template(cmd.GiveOrder, combatants=[who]), after),
        setting("reactions", "Reactions", who, template(cmd.SetHabits, combatant=who), *reactions),
    ]
    if own_dice is not None:
        label = "Let the server roll" if own_dice else "Roll my own dice"
        hint = "for attacks, damage, healing and called checks"
        command = template(cmd.SetHabits, combatant=who, own_dice=not own_dice)
        offers.append(setting("dice", label, who, command, hint=hint))
    return offers
