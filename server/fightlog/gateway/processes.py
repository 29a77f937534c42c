"""Processes for work that would hold up every table. A thread will not do: C calls keep the GIL."""

import asyncio
import pickle
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from fightlog.files.worker import Failure
from fightlog.gateway.clock import now_s
from fightlog.processes import detached, worker_command
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_WORKERS = 4
IDLE_S = 30
"""How long a worker is kept, so that the steps of one import do not each wait for a start."""


class _Worker:
    def __init__(self) -> None:
        command, pipe = worker_command("fightlog.files.worker"), subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, **detached())

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        """It blocks, but lets go of the GIL at each read and write of a pipe."""
        calls, results = self.process.stdin, self.process.stdout
        assert calls
        assert results
        try:
            pickle.dump((function, arguments), calls)
            calls.flush()
            return pickle.load(results)
        except (OSError, EOFError, pickle.UnpicklingError):
            why = "The server had to stop reading that, and changed nothing. Try again."
            raise Refusal("unavailable", why) from None

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Workers:
    """Started when they are needed. A table has one at a time, and so cannot take them all."""

    def __init__(self, most_ms: int) -> None:
        self._most_s = most_ms / 1000
        self._slots = asyncio.Semaphore(MOST_WORKERS)
        self._threads = ThreadPoolExecutor(MOST_WORKERS, "worker")
        self._locks: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()
        self._idle_since_s: dict[_Worker, float] = {}
        self._busy: set[_Worker] = set()

    async def run(
        self, table: str | None, function: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """`table` is None for the host. The function, its arguments and its result are pickled.

        So anything large should be bytes: each object that comes back is built in this process.
        """
        async with self._locks.setdefault(table, asyncio.Lock()), self._slots:
            outcome: T | Failure = await self._call(function, arguments)
        if not isinstance(outcome, Failure):
            return outcome
        cause = RuntimeError(outcome.trace)
        if outcome.refusal is None:
            raise cause
        raise outcome.refusal from cause

    def interrupt(self) -> None:
        """The calls under way are refused."""
        for worker in self._busy:
            worker.process.kill()

    async def end_idle(self, idle_s: float = IDLE_S) -> None:
        since_s = self._idle_since_s
        spare = [worker for worker in since_s if now_s() - since_s[worker] >= idle_s]
        for worker in spare:
            del since_s[worker]
        await asyncio.gather(*(asyncio.to_thread(worker.end) for worker in spare))

    async def close(self) -> None:
        self.interrupt()
        await self.end_idle(0)
        self._threads.shutdown(wait=False)

    async def _call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> Any:
        worker = self._idle_since_s.popitem()[0] if self._idle_since_s else _Worker()
        self._busy.add(worker)
        call = self._threads.submit(worker.call, function, arguments)
        try:
            outcome = await asyncio.wait_for(asyncio.wrap_future(call), self._most_s)
        except BaseException as error:
            worker.process.kill()
            call.add_done_callback(lambda _: worker.end())
            if isinstance(error, TimeoutError):
                why = f"That took more than {self._most_s:g} seconds to read. Split it."
                raise Refusal("too_large", why) from None
            raise
        finally:
            self._busy.remove(worker)
        self._idle_since_s[worker] = now_s()
        return outcome
