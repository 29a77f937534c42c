"""What each seat may do now."""

from collections.abc import Iterator

from fightlog.rulesets.notdnd.conversation.spotlight import restless_foes
from fightlog.rulesets.notdnd.offers.downtime import downtime_offers
from fightlog.rulesets.notdnd.offers.gm import call_offers
from fightlog.rulesets.notdnd.offers.player import deed_offers
from fightlog.rulesets.notdnd.offers.rolls import roll_offers
from fightlog.rulesets.notdnd.offers.threats import threat_offers
from fightlog.rulesets.notdnd.state import Fight
from fightlog.scene import controls
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer


def offers(fight: Fight, actor: Actor, for_bot: bool = False) -> Iterator[Offer]:
    """For a bot, most of those with no weight are left out."""
    is_gm = actor.role == "gm"
    if is_gm:
        yield from call_offers(fight, for_bot)
    if not for_bot or restless_foes(fight):
        yield from threat_offers(fight, actor)
    own = [
        who
        for who in fight.standing("party")
        if controls(actor, who) and not (for_bot and is_gm and who.player)
    ]
    if own:
        yield from roll_offers(fight, actor, own)
        yield from deed_offers(fight, own, for_bot)
    if fight.phase != "fighting":
        yield from downtime_offers(fight, actor)
