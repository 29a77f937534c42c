"""Everything that a seat can do now."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext import order
from fightlog.rulesets.afternext.state import Battle, Fighter
from fightlog.rulesets.afternext.table_offers import (
    FORMS_KEPT,
    calls,
    downtime_offers,
    policy_offer,
)
from fightlog.rulesets.afternext.turn_offers import USUAL, turn_offers
from fightlog.scene import controlled, faces, one_of, opposite, template
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Choice, ChoicesField, Field, Offer

MOST_SINGLY = 4
"""How many of the GM's creatures have offers of their own at once. A batch reaches the rest."""
_BLOWS = faces("A d20 for each blow, in order")


def offers(fight: Battle, actor: Actor) -> list[Offer]:
    mine, is_gm = controlled(fight, actor), actor.role == "gm"
    offers: list[Offer] = []
    if fight.phase != "fighting":
        offers += downtime_offers(fight, actor, mine)
    elif order.takes_orders(fight):
        if is_gm:
            offers += _batches(fight)
        for who in _next_to_act(fight, mine):
            offers += turn_offers(fight, who)
        if fight.rules.orders:
            offers += _second_thoughts(fight, mine)
        if is_gm and order.can_close_round(fight):
            offers.append(_round_closing(fight))
    offers += policy_offer(mine)
    if is_gm:
        offers += calls(fight)
    return offers


def _next_to_act(fight: Battle, mine: list[Fighter]) -> list[Fighter]:
    if len(ready := order.able_to_act(fight, mine)) < 2:
        return ready
    current = order.due(fight)
    ready.sort(key=lambda who: (who is not current, who.id not in fight.rules.spent, who.unseen))
    creatures = [who for who in ready if who.player is None and not who.bot]
    return [*creatures[:MOST_SINGLY], *(who for who in ready if who.player or who.bot)]


def _batches(fight: Battle) -> Iterator[Offer]:
    """AN-20"""
    if len(in_line := order.batch(fight)) > 1:
        yield _batch(fight, "batch", f"All {len(in_line)} act", in_line)
    if len(lurkers := order.ready_lurkers(fight)) > 1:
        yield _batch(fight, "unseen_batch", f"The {len(lurkers)} unseen act", lurkers)


def _batch(fight: Battle, key: str, label: str, members: Sequence[Fighter]) -> Offer:
    sides = {who.side for who in members}
    targets = fight.standing(opposite(members[0].side) if len(sides) == 1 else None)
    choices = tuple([Choice(who.id, who.name) for who in members])
    fields: tuple[Field, ...] = (
        _deeds(tuple([(who.id, who.name) for who in targets])),
        ChoicesField("combatants", "Who", choices, tuple([who.id for who in members])),
        *(() if fight.options.simultaneous else (_BLOWS,)),
    )
    return Offer(key, label, template(cmd.OrderBatch), fields, weight=3 * USUAL)


@lru_cache(FORMS_KEPT)
def _deeds(targets: tuple[tuple[str, str], ...]) -> Field:
    whom = one_of("target", "Whom", [Choice(None, "Each the nearest"), *starmap(Choice, targets)])
    deeds = Choice("engage", "Close in and attack", (whom,)), Choice("wait", "Do nothing")
    return one_of("deed", "They", deeds)


def _second_thoughts(fight: Battle, mine: list[Fighter]) -> Iterator[Offer]:
    """AN-22"""
    if declared := {who.id: who.name for who in mine if who.id in fight.rules.orders}:
        whose = one_of("combatant", "Whose", declared)
        yield Offer("reconsider", "Change a declaration", template(cmd.Reconsider), (whose,))


def _round_closing(fight: Battle) -> Offer:
    """Going on without a declaration (AN-22)."""
    label = "Reveal now" if fight.options.simultaneous else "Next round"
    # With nobody in view, nothing else would ever end the round.
    weight = float(order.nobody_in_view(fight))
    return Offer("close_round", label, template(cmd.CloseRound), (), "clock", weight=weight)
