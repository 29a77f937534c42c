"""The keyboard and the screen."""

import asyncio
import sys
import threading
from contextlib import suppress

from fightlog_clients.formatting import terminal_safe


def show(*rows: str) -> None:
    """All output comes through here, so nobody's words can steer the terminal."""
    for row in rows:
        # Nor can they pass for a row of ours, which starts nearer the margin.
        print(terminal_safe(row).replace("\n", "\n  "), flush=True)


class Keyboard:
    """Read on a thread, since no event loop can wait on a Windows console."""

    def __init__(self) -> None:
        self.is_interactive = sys.stdin.isatty()
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read_lines, args=(loop,), daemon=True).start()

    async def line(self) -> str:
        """Raises `EOFError` when there will be no more."""
        if not (typed := await self._lines.get()):
            raise EOFError
        return typed.decode(sys.stdin.encoding, "replace").strip()

    def _read_lines(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered: Python cannot exit while a thread holds the lock of `sys.stdin`'s buffer.
        with open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys, suppress(RuntimeError):
            for typed in keys:
                loop.call_soon_threadsafe(self._lines.put_nowait, typed)
            loop.call_soon_threadsafe(self._lines.put_nowait, b"")
