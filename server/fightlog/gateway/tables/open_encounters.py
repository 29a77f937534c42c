"""The encounters of a table that are in memory: the live one, and any that the GM has open."""

from collections.abc import Collection

from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.encounters.writer import Journal
from fightlog.gateway.tables.live_encounter import Live
from fightlog.gateway.tables.state import Spell
from fightlog_schemas.refusals import Refusal


class Repertory:
    """It changes only under the table's lock."""

    def __init__(self, house: House) -> None:
        self.live: Live | None = None
        self._house = house
        self._backstage: dict[str, Encounter] = {}

    @property
    def journals(self) -> list[Journal]:
        live = [self.live.encounter] if self.live else []
        return [one.journal for one in (*live, *self._backstage.values())]

    def playing(self, encounter: str | None) -> Encounter | None:
        return self.live.encounter if self.live and self.live.encounter.id == encounter else None

    async def read(self, encounter: str) -> Encounter:
        """One that is not open already is loaded, and not kept."""
        loaded = self.playing(encounter) or self._backstage.get(encounter)
        return loaded or await Encounter.load(self._house, encounter)

    async def ready(self, encounter: str) -> Encounter:
        """One that can go live, which no copy backstage can."""
        return self.playing(encounter) or await Encounter.load(self._house, encounter)

    async def put_on(self, spell: Spell, upcoming: Encounter | None = None) -> Live:
        if self.live and self.live.encounter.id != spell.encounter:
            await self.live.encounter.journal.close()
            self.live = None
        if self.live is None:
            # On a shared store, our own start says nothing: another node may keep the time.
            started_ms = 0 if self._house.store.is_shared else self._house.started_ms
            since_ms = max(started_ms, spell.began_ms)
            self.live = Live(upcoming or await self.ready(spell.encounter), since_ms)
        return self.live

    async def backstage(self, encounter: str) -> Encounter:
        if encounter not in self._backstage:
            self._backstage[encounter] = await Encounter.load(self._house, encounter)
            self._backstage[encounter].journal.follow()
        return self._backstage[encounter]

    async def keep_backstage(self, wanted: Collection[str | None]) -> None:
        for encounter in self._backstage.keys() - wanted:
            await self._backstage.pop(encounter).journal.close()

    async def close(self, why: Refusal) -> None:
        await self.keep_backstage(())
        if self.live:
            await self.live.encounter.journal.close(why)
