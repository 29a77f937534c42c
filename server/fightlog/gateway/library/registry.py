"""The libraries that a node has in memory."""

from fightlog.gateway.clock import now_s
from fightlog.gateway.library.lookup import Lookup
from fightlog.gateway.library.stream import Library
from fightlog.store import Store
from fightlog_schemas.limits import Limits

FULL_LIBRARIES = 3
"""Between them, those in memory may be as large as this many full ones."""


class Libraries:
    """A `table` of None stands for the host."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._open: dict[str | None, Library] = {}
        self._wanted_s: dict[str | None, float] = {}

    def of(self, table: str | None) -> Library:
        if table not in self._open:
            self._open[table] = Library(self._store, table)
        self._wanted_s[table] = now_s()
        return self._open[table]

    async def lookup(self, table: str | None) -> Lookup:
        own = {} if table is None else await self.of(table).creatures()
        return Lookup(own, await self.of(None).creatures())

    def drop_unwanted(self) -> None:
        """One that is dropped while in use comes to no harm: it is then as another node's is."""
        spare_bytes = FULL_LIBRARIES * self._limits.library_bytes
        for table in sorted(self._open, key=self._wanted_s.__getitem__, reverse=True):
            library = self._open[table]
            spare_bytes -= library.size_bytes
            is_idle = now_s() - self._wanted_s[table] > self._limits.idle_ms / 1000
            if is_idle or spare_bytes < 0 or library.writer.is_ahead:
                del self._open[table], self._wanted_s[table]
