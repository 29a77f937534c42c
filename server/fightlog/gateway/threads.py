"""Running pure work in a thread, so that however long it takes, the event loop serves the rest."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

QUICK_S = 0.01
"""How long the loop stands still for a job, which spares most from vying with it for the GIL."""

MOST_THREADS = 256
"""Far more than there are cores, since a quick job must never queue behind slow ones."""

_THREADS = ThreadPoolExecutor(MOST_THREADS, "fightlog-work")


class WorkQueue:
    """Runs one job at a time, in order. So its jobs can share state, and take only one thread."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        """Hold it to change the jobs' state from the event loop."""

    async def run(self, work: Callable[[], T]) -> T:
        """`work` must not touch a socket, a task or anything else of the event loop's."""
        async with self.lock:
            await asyncio.sleep(0)  # Or a run of quick jobs would add up to one long stall.
            job = _THREADS.submit(work)
            with suppress(TimeoutError):
                job.exception(QUICK_S)
            if not job.done():
                await _ended(job)
            return job.result()


async def _ended(job: Future[T]) -> None:
    """A thread cannot be stopped, so a caller who is cancelled keeps the lock until it ends."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()
    job.add_done_callback(lambda _: loop.call_soon_threadsafe(ended.set))
    try:
        await ended.wait()
    finally:
        await ended.wait()
