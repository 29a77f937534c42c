"""Every table of a server."""

import asyncio
from contextlib import suppress

from fightlog.gateway.clock import now_s
from fightlog.gateway.context import ServerContext
from fightlog.gateway.encounters.checkpoint_codec import server_version
from fightlog.gateway.library.registry import Libraries
from fightlog.gateway.links import table_id_for
from fightlog.gateway.logs import failures_refused, log
from fightlog.gateway.metrics import LOSSES, TABLES
from fightlog.gateway.processes import Workers
from fightlog.gateway.tables.state import TableState, table_view
from fightlog.gateway.tables.table import TABLE_STREAMS, Table
from fightlog.store import require_whole
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableView

EVICT_EVERY_S = 0.5


class TableRegistry:
    def __init__(self, context: ServerContext) -> None:
        self.context = context
        server_version()
        self.libraries = Libraries(context.store, context.limits)
        self.workers = Workers(context.limits.import_ms)
        self._tables: dict[str, Table] = {}
        self._wanted_s: dict[str, float] = {}
        self._lost: dict[str, TableState] = {}
        """How each table was last known, if the store has since lost some of its commits."""
        self._closing = asyncio.Event()
        self._evicting = asyncio.create_task(self._evict_idle())

    async def get(self, table_id: str) -> Table | None:
        if table_id not in self._tables:
            table = await self._read(table_id)
            if not table.state.head.seq:
                self._lost.pop(table_id, None)
                return None
            if lost := self._lost.get(table_id):
                await table.redo_revocations(lost)
                self._lost.pop(table_id, None)
            if self._tables.setdefault(table_id, table) is table:
                table.open()
                TABLES.inc()
        self._wanted_s[table_id] = now_s()
        return self._tables[table_id]

    async def require(self, table_id: str) -> Table:
        if (table := await self.get(table_id)) is None:
            raise Refusal("not_found", f"There is no table {table_id}.")
        return table

    async def create(self, request_id: str) -> Table:
        """It exists once it has taken its first command."""
        return await self._read(table_id_for(self.context.host_key, request_id))

    async def views(self) -> tuple[TableView, ...]:
        """Oldest first, and read afresh, so that listing brings no table into play."""
        streams = await self.context.store.streams(TABLE_STREAMS)
        tables = [await self._read(stream.removeprefix(TABLE_STREAMS)) for stream in streams]
        tables.sort(key=lambda table: table.state.created_ms)
        return tuple(self._view_of(table.state) for table in tables)

    def _view_of(self, state: TableState) -> TableView:
        """Only a table that is in play hears who is connected to other nodes."""
        present: tuple[str, ...] | None = None if self.context.store.is_shared else ()
        if in_play := self._tables.get(state.id):
            present = in_play.members.presence.seats
        return table_view(state, self.context, "gm", state.live, present)

    def announce_address(self) -> None:
        for table in self._tables.values():
            table.members.refresh_gm()

    async def close(self) -> None:
        self._closing.set()
        await self._evicting
        await self.workers.close()
        await asyncio.gather(*map(self._evict, list(self._tables)))

    async def _evict_idle(self) -> None:
        """A table leaves memory once it is idle or broken, or holds more than the store does."""
        idle_s = self.context.limits.idle_ms / 1000
        while not self._closing.is_set():
            self.libraries.drop_unwanted()
            if self.context.is_draining:
                self.workers.interrupt()
            await self.workers.end_idle()
            for table_id, table in list(self._tables.items()):
                if table.members.connected or table.writer.lock.locked():
                    self._wanted_s[table_id] = now_s()
                is_idle = now_s() - self._wanted_s[table_id] > idle_s
                if any(writer.is_ahead for writer in table.writers):
                    log.error("the store has lost commits", table=table_id)
                    LOSSES.inc()
                    if table.writer.is_ahead:
                        self._lost[table_id] = table.state
                    await self._evict(table_id)
                elif is_idle or any(writer.is_broken for writer in table.writers):
                    await self._evict(table_id)
            # Though nobody comes back here, a revoked link must stay dead on the other nodes.
            for table_id in list(self._lost):
                with suppress(Refusal), failures_refused(table=table_id):
                    await self.get(table_id)
            with suppress(TimeoutError):
                async with asyncio.timeout(EVICT_EVERY_S):
                    await self._closing.wait()

    async def _evict(self, table_id: str) -> None:
        """It is listed until it has closed, so that two copies of it are never open at once."""
        await self._tables[table_id].close()
        del self._tables[table_id], self._wanted_s[table_id]
        TABLES.dec()

    async def _read(self, table_id: str) -> Table:
        await require_whole(self.context.store)
        table = Table(self.context, self.libraries, table_id)
        await table.catch_up()
        return table
