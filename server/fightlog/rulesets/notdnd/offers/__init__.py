"""What each seat may do now."""

from collections.abc import Iterator

from fightlog.rulesets.notdnd.offers.downtime import downtime_offers
from fightlog.rulesets.notdnd.offers.gm import call_offers
from fightlog.rulesets.notdnd.offers.player import deed_offers
from fightlog.rulesets.notdnd.offers.rolls import roll_offers
from fightlog.rulesets.notdnd.offers.threats import threat_offers
from fightlog.rulesets.notdnd.state import Fight
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer


def offers(fight: Fight, actor: Actor) -> Iterator[Offer]:
    if actor.role == "gm":
        yield from call_offers(fight)
    yield from threat_offers(fight, actor)
    yield from roll_offers(fight, actor)
    yield from deed_offers(fight, actor)
    if fight.phase != "fighting":
        yield from downtime_offers(fight, actor)
