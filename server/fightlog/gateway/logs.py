"""The server's own log, which is for its host and never holds a token, a key or a frame."""

import logging
import sys

import structlog
from structlog.typing import Processor

from fightlog.store import StoreError
from fightlog_schemas.refusals import Refusal

log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    logging.getLogger("fightlog"),
    processors=[structlog.stdlib.render_to_log_kwargs],
    wrapper_class=structlog.stdlib.BoundLogger,
)

# Below this level websockets logs whole frames, and the first of each socket holds a token.
SOCKET_LOG = logging.getLogger("fightlog.sockets")
SOCKET_LOG.setLevel(logging.WARNING)


def log_to_standard_error() -> None:
    """Readable on a terminal, and otherwise one JSON object a line."""
    render: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        render = structlog.dev.ConsoleRenderer(colors=sys.platform != "win32")
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=render,
            foreign_pre_chain=[
                structlog.stdlib.ExtraAdder(),
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper("iso"),
                # As plain text: the console's own tracebacks show local variables.
                structlog.processors.format_exc_info,
            ],
        )
    )
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


class failures_refused:  # noqa: N801
    """Whatever goes wrong leaves as a refusal, and the host is told what is theirs to mend."""

    def __init__(self, **where: object) -> None:
        self._where = where

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if not isinstance(error, Exception):
            return
        if isinstance(error, Refusal):
            if error.reason == "ruleset_failed":
                log.error("ruleset failed", exc_info=error.__cause__, **self._where)
            elif isinstance(error.__cause__, StoreError):
                log.warning("store failed", error=str(error.__cause__), **self._where)
        elif isinstance(error, StoreError):
            log.warning("store failed", error=str(error), **self._where)
            raise Refusal("unavailable", f"{error} Nothing was changed: try again.") from error
        else:
            log.error("gateway failed", exc_info=error, **self._where)
            raise Refusal("unknown", "The server has a bug that this ran into.") from error
