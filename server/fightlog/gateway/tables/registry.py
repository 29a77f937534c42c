"""Every table of a server."""

import asyncio
from contextlib import suppress
from itertools import accumulate

from fightlog.gateway.clock import now_s
from fightlog.gateway.context import House
from fightlog.gateway.encounters.checkpoint_codec import edition_of
from fightlog.gateway.encounters.encounter import encounter_stream
from fightlog.gateway.library.registry import Libraries
from fightlog.gateway.logs import failures_refused, log
from fightlog.gateway.metrics import LOSSES, TABLES
from fightlog.gateway.processes import Workers
from fightlog.gateway.tables.links import table_id_for
from fightlog.gateway.tables.state import Seating, table_view
from fightlog.gateway.tables.table import TABLE_STREAMS, Table
from fightlog.gateway.transfers.restore import Upload
from fightlog.scene.decider import decider_for
from fightlog.store import require_whole
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableCommand, TableView

ROUNDS_S = 0.5
PAGE_COMMITS = 500
PAGE_BYTES = 1024 * 1024


class Hall:
    def __init__(self, house: House) -> None:
        self.house = house
        for ruleset in house.rulesets.values():
            edition_of(ruleset)
            decider_for(ruleset)  # Its decoders are slow to build, and no guest should wait.
        self.libraries = Libraries(house.store, house.limits)
        self.workers = Workers(house.limits.import_ms)
        self._tables: dict[str, Table] = {}
        self._wanted_s: dict[str, float] = {}
        self._lost: dict[str, Seating] = {}
        """How each table was last known, if the store has since lost some of its commits."""
        self._closing = asyncio.Event()
        self._caretaker = asyncio.create_task(self._make_rounds())

    async def table(self, table_id: str) -> Table | None:
        if table_id not in self._tables:
            table = await self._read(table_id)
            if not table.seating.head.seq:
                self._lost.pop(table_id, None)
                return None
            if lost := self._lost.get(table_id):
                await table.reinstate(lost)
                self._lost.pop(table_id, None)
            if self._tables.setdefault(table_id, table) is table:
                table.open()
                TABLES.inc()
        self._wanted_s[table_id] = now_s()
        return self._tables[table_id]

    async def table_meant(self, own: str | None, named: str | None) -> str | None:
        """A GM means their `own` table. The host has none, and means the one `named`, if any."""
        if own and named not in (None, own):
            raise Refusal("unauthorised", "A GM can use only their own table's library.")
        if named and await self.table(named) is None:
            raise Refusal("not_found", f"There is no table {named}.")
        return own or named

    async def found(
        self, request_id: str, first: TableCommand, upload: Upload, name: str = ""
    ) -> TableView:
        table = await self._read(table_id_for(self.house.host_key, request_id))
        await table.manage(None, request_id, first, upload, name)
        return self._view(table)

    async def manage(
        self,
        table_id: str,
        by: Actor | None,
        request_id: str,
        command: TableCommand,
        upload: Upload,
    ) -> TableView:
        if (table := await self.table(table_id)) is None:
            raise Refusal("not_found", f"There is no table {table_id}.")
        await table.manage(by, request_id, command, upload)
        return self._view(table)

    async def tables(self) -> tuple[TableView, ...]:
        """Oldest first, and read afresh, so that listing brings no table into play."""
        streams = await self.house.store.streams(TABLE_STREAMS)
        tables = [await self._read(stream.removeprefix(TABLE_STREAMS)) for stream in streams]
        tables.sort(key=lambda table: table.seating.founded_ms)
        return tuple(map(self._view, tables))

    async def export(self, encounter: str, after: int) -> tuple[str, ...]:
        """A page of stored commits: at least one, if there is any."""
        commits = await self.house.store.read(encounter_stream(encounter), after, PAGE_COMMITS)
        if not commits and not after:
            raise Refusal("not_found", f"There is no encounter {encounter}.")
        fitting = sum(size <= PAGE_BYTES for size in accumulate(map(len, commits)))
        return tuple(stored.decode() for stored in commits[: max(1, fitting)])

    async def close(self) -> None:
        self._closing.set()
        await self._caretaker
        await self.workers.close()
        await asyncio.gather(*map(self._clear_away, list(self._tables)))

    async def _make_rounds(self) -> None:
        """A table leaves memory once it is idle or broken, or holds more than the store does."""
        idle_s = self.house.limits.idle_ms / 1000
        while not self._closing.is_set():
            self.libraries.drop_unwanted()
            if self.house.is_draining:
                self.workers.interrupt()
            await self.workers.end_idle()
            for table_id, table in list(self._tables.items()):
                if table.room.guests or table.journal.lock.locked():
                    self._wanted_s[table_id] = now_s()
                is_idle = now_s() - self._wanted_s[table_id] > idle_s
                if any(journal.is_ahead for journal in table.journals):
                    log.error("the store has lost commits", table=table_id)
                    LOSSES.inc()
                    if table.journal.is_ahead:
                        self._lost[table_id] = table.seating
                    await self._clear_away(table_id)
                elif is_idle or any(journal.is_broken for journal in table.journals):
                    await self._clear_away(table_id)
            # Though nobody comes back here, a revoked link must stay dead on the other nodes.
            for table_id in list(self._lost):
                with suppress(Refusal), failures_refused(table=table_id):
                    await self.table(table_id)
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUNDS_S):
                    await self._closing.wait()

    async def _clear_away(self, table_id: str) -> None:
        """It is listed until it has closed, so that two copies of it are never open at once."""
        await self._tables[table_id].close()
        del self._tables[table_id], self._wanted_s[table_id]
        TABLES.dec()

    async def _read(self, table_id: str) -> Table:
        await require_whole(self.house.store)
        table = Table(self.house, table_id)
        await table.journal.catch_up()
        return table

    def _view(self, table: Table) -> TableView:
        return table_view(table.seating, self.house, "gm", table.seating.live)
