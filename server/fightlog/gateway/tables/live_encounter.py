"""A table's live encounter, with its timers."""

from functools import partial

from fightlog.gateway.encounters.autoplay import StandIns
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.encounters.live_clock import Pace
from fightlog_schemas.frames import Cursor


class Live:
    """A clock that has stood since before `since_ms` was left running by nobody who is here."""

    def __init__(self, encounter: Encounter, since_ms: int) -> None:
        self.encounter = encounter
        self.pace = Pace(encounter)
        self.stand_ins = StandIns(encounter)
        if encounter.history.head.at_ms <= since_ms:
            self.pace.pause()
        journal, timers = encounter.journal, (self.pace.run(), self.stand_ins.run())
        journal.follow(*timers, encounter.chapters.keep(), journal.courtesy.listen())

    async def has_lost(self, cursor: Cursor) -> bool:
        """Whether the store lacks a commit of this encounter that a client has seen."""
        encounter = self.encounter
        holds = partial(encounter.stage.holds, cursor)
        if cursor.encounter != encounter.id or await encounter.compute(holds):
            return False
        # The client may have seen it by way of another node before we did.
        async with encounter.journal.lock:
            await encounter.journal.catch_up()
        return not await encounter.compute(holds)
