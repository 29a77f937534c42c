"""What every table of one server shares."""

import asyncio
import secrets
import time
from functools import cached_property
from pathlib import Path

from msgspec import Struct, field

from fightlog.files.rulesets import Rulesets
from fightlog.gateway.delivery.priority import RightOfWay
from fightlog.gateway.transfers.spool import Spool
from fightlog.store import Store
from fightlog_schemas.base import Role
from fightlog_schemas.frames import Sizes
from fightlog_schemas.limits import Limits


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def stamp() -> tuple[int, str]:
    return now_ms(), secrets.token_hex(16)


class House(Struct, dict=True):
    store: Store
    rulesets: Rulesets
    limits: Limits
    host_key: str
    address: str | None = None
    """Where guests reach the server, if that is known."""
    backups: Path | None = None
    spool_under: Path | None = None
    started_ms: int = field(default_factory=now_ms)
    right_of_way: RightOfWay = field(default_factory=RightOfWay)
    is_draining: bool = False
    large_restore: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A log is whole in memory while it is restored, so large ones take turns."""
    forecasts: set[asyncio.Task[None]] = set()

    @cached_property
    def spool(self) -> Spool:
        return Spool(self.limits, self.spool_under)

    def sizes(self, role: Role) -> Sizes:
        limits = self.limits
        if role == "gm":
            return Sizes(
                limits.frame_bytes, limits.opening_bytes, limits.picture_bytes, limits.file_bytes
            )
        return Sizes(limits.frame_bytes, 0, limits.portrait_bytes if role == "player" else 0)
