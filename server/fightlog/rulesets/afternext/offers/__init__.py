"""Everything that a seat can do now."""

from collections.abc import Iterator

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.clock import turn_order
from fightlog.rulesets.afternext.offers.downtime import downtime_offers
from fightlog.rulesets.afternext.offers.gm import batch_offers, call_offers, close_round_offer
from fightlog.rulesets.afternext.offers.player import policy_offer, turn_offers
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import controlled, one_of, template
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer

MOST_SINGLY = 4
"""How many of the GM's creatures have offers of their own at once. A batch reaches the rest."""


def offers(fight: Fight, actor: Actor) -> list[Offer]:
    mine = controlled(fight, actor)
    offers = [*_in_a_round(fight, actor, mine, for_bot=False)]
    if fight.phase != "fighting":
        offers += downtime_offers(fight, actor, mine)
    offers += policy_offer(mine)
    if actor.role == "gm":
        offers += call_offers(fight)
    return offers


def worthwhile(fight: Fight, actor: Actor) -> Iterator[Offer]:
    """Without the forms that no bot fills in."""
    return _in_a_round(fight, actor, controlled(fight, actor), for_bot=True)


def _in_a_round(
    fight: Fight, actor: Actor, mine: list[Combatant], for_bot: bool
) -> Iterator[Offer]:
    if fight.phase != "fighting" or not turn_order.takes_orders(fight):
        return
    if actor.role == "gm":
        yield from batch_offers(fight)
    for who in _next_to_act(fight, mine):
        yield from turn_offers(fight, who, for_bot)
    if fight.rules.orders:
        yield from _reconsidering(fight, mine)
    if actor.role == "gm" and turn_order.can_close_round(fight):
        yield close_round_offer(fight)


def _next_to_act(fight: Fight, mine: list[Combatant]) -> list[Combatant]:
    if len(ready := turn_order.able_to_act(fight, mine)) < 2:
        return ready
    current = turn_order.due(fight)
    ready.sort(key=lambda who: (who is not current, who.id not in fight.rules.spent, who.unseen))
    creatures = [who for who in ready if who.player is None and not who.bot]
    return [*creatures[:MOST_SINGLY], *(who for who in ready if who.player or who.bot)]


def _reconsidering(fight: Fight, mine: list[Combatant]) -> Iterator[Offer]:
    """AN-22"""
    if declared := {who.id: who.name for who in mine if who.id in fight.rules.orders}:
        whose = one_of("combatant", "Whose", declared)
        yield Offer("reconsider", "Change a declaration", template(cmd.Reconsider), (whose,))
