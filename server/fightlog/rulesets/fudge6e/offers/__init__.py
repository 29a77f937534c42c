"""What each seat may do now."""

from collections.abc import Iterator

from fightlog.rulesets.fudge6e.combat.reach import exposed, likeliest_first
from fightlog.rulesets.fudge6e.offers.downtime import advance_offers
from fightlog.rulesets.fudge6e.offers.gm import gm_offers, running_offers
from fightlog.rulesets.fudge6e.offers.moves import foe_moves
from fightlog.rulesets.fudge6e.offers.player import character_offers, has_a_choice, policy_offer
from fightlog.rulesets.fudge6e.state import Fight
from fightlog.scene import controlled
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer


def worthwhile(fight: Fight, actor: Actor) -> Iterator[Offer]:
    """Without most of what has no weight."""
    if actor.role == "gm":
        yield from running_offers(fight)
    foes = None
    for who in controlled(fight, actor):
        is_its_own = who.side == "party" and not (actor.role == "gm" and who.player)
        if is_its_own and not who.down and has_a_choice(fight, who):
            foes = exposed(fight, "foes") if foes is None else foes
            yield from character_offers(fight, who, likeliest_first(fight, who, foes), for_bot=True)


def offers(fight: Fight, actor: Actor) -> Iterator[Offer]:
    own = controlled(fight, actor)
    if actor.role == "gm":
        yield from gm_offers(fight)
    if fight.phase == "fighting":
        yield from foe_moves(fight, [who for who in own if who.side == "foes" and not who.down])
    foes = exposed(fight, "foes")
    for who in own:
        if who.side == "party" and who.player:
            yield policy_offer(who.id, who.sheet.reacts)
        if who.side == "party" and fight.phase != "fighting":
            yield from advance_offers(who, fight.options)
        elif who.side == "party" and not who.down:
            yield from character_offers(fight, who, likeliest_first(fight, who, foes))
