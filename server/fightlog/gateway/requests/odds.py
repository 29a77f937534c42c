"""A seat's request for odds."""

from functools import partial

from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.tables.table import Table
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_schemas.frames import Weigh, Weighed
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal


async def weigh(table: Table, guest: Guest, frame: Weigh, limits: Limits) -> Weighed:
    if guest.eyes.role == "spectator":
        # First of all: any other refusal could tell a delayed spectator of the present.
        raise Refusal("unauthorised", "Spectators can only watch.")
    encounter = await table.followed(guest, frame.encounter)
    snapshot = encounter.history.head
    scales = await encounter.compute(
        partial(OddsCalculator, encounter.ruleset, snapshot, guest.eyes, limits)
    )
    previews = [await encounter.compute(partial(scales.preview, one)) for one in frame.commands]
    odds, catches = tuple(one[0] for one in previews), tuple(one[1] for one in previews)
    return Weighed(frame.id, snapshot.seq, odds, catches)
