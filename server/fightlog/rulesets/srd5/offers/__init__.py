"""Everything that a seat is offered."""

from collections.abc import Iterator
from functools import lru_cache

from fightlog import d20
from fightlog.rulesets.srd5 import commands as cmd
from fightlog.rulesets.srd5.display.lines import ORDERS
from fightlog.rulesets.srd5.offers import gm, player
from fightlog.rulesets.srd5.state import Fight, acting, order_of
from fightlog.rulesets.srd5.turns import initiative, rounds
from fightlog.scene import FORMS_KEPT, controlled, controls, offer_for, one_of, setting, template
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer


def offers(fight: Fight, actor: Actor) -> Iterator[Offer]:
    yield from _in_play(fight, actor, for_bot=False)
    for who in controlled(fight, actor) if fight.phase != "ended" else ():
        if fight.phase == "fighting" and not rounds.is_busy(fight):
            yield from player.releasing(fight, who)
        if who.player:
            yield from _settings(who.id, order_of(fight, who), who.sheet.own_dice)
    if actor.role == "gm":
        yield from gm.rulings(fight)
        yield from d20.downtime_offers(fight)


def worthwhile(fight: Fight, actor: Actor) -> Iterator[Offer]:
    return _in_play(fight, actor, for_bot=True)


def _in_play(fight: Fight, actor: Actor, for_bot: bool) -> Iterator[Offer]:
    if fight.phase != "fighting" or rounds.is_busy(fight):
        return
    who, is_gm = acting(fight), actor.role == "gm"
    if is_gm:
        yield from gm.running(fight)
    if who and controls(actor, who) and initiative.is_asked(fight, who):
        is_weighed = who.player is not None and not is_gm
        if is_weighed or not for_bot:
            yield from player.of_a_turn(fight, who, is_weighed, for_bot)
    if fight.rules.turn is None and len(coming := initiative.up_next(fight)) > 1:
        own = (one for one in coming if controls(actor, one))
        yield from (offer_for(one, cmd.TakeTurn, "Go next", weight=1) for one in own)


@lru_cache(FORMS_KEPT)
def _settings(who: str, order: str, own_dice: bool) -> tuple[Offer, Offer]:
    plays = one_of("order", "Its turns", ORDERS, order)
    label = "Let the server roll" if own_dice else "Roll my own dice"
    command = template(cmd.SetOwnDice, combatant=who, own_dice=not own_dice)
    return (
        setting("order", "Who plays it", who, template(cmd.GiveOrder, combatants=[who]), plays),
        setting("dice", label, who, command, hint="you are asked for each of your rolls"),
    )
