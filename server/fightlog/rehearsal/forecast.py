"""Many runs of a fight, shared among worker processes."""

import asyncio
import os
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

from msgspec.json import Decoder
from msgspec.structs import replace

from fightlog.processes import detached, worker_command
from fightlog.rehearsal.intervals import difference, is_enough
from fightlog.rehearsal.runs import Job, Run, Start, unit_of
from fightlog.rehearsal.tally import Tally
from fightlog.rehearsal.unplayed import unplayed_in
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.forecasts import Chance, Outlook
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

_RUNS = Decoder(list[Run])
_LONGEST_LINE_BYTES = 64 * 1024 * 1024


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class ForecastRunner:
    """Runs from one start, or from two on the same dice. The ruleset must be installed."""

    def __init__(
        self, ruleset: AnyRuleset, starts: tuple[Start, ...], runs: int, seed: int, limits: Limits
    ) -> None:
        self.wanted = runs
        self._ruleset = ruleset
        self._starts = starts
        self._seed = seed
        self._limits = limits
        self._tallies = [Tally(start, unit_of(ruleset)) for start in starts]
        self._identical = len(starts) > 1
        self._unplayed = unplayed_in(starts[0].fight)

    @property
    def played(self) -> int:
        return self._tallies[0].runs

    def outlook(self) -> Outlook | None:
        """What the runs so far come to."""
        if not self.played:
            return None
        forecasts = tuple(tally.forecast() for tally in self._tallies)
        title, change = self._starts[0].fight.title, self._difference()
        return Outlook(
            title, self._seed, forecasts, change, identical=self._identical, unplayed=self._unplayed
        )

    async def play(self, cores: int, *, give_way: bool = False) -> None:
        """With `give_way` the workers have the lowest priority. Cancelling this ends them."""
        cores = min(cores, self.wanted)
        try:
            async with asyncio.TaskGroup() as group:
                for first in range(cores):
                    group.create_task(self._share(range(first, self.wanted, cores), give_way))
        except* Refusal as failures:
            failure = failures.exceptions[0]
            raise failure from failure.__cause__

    async def _share(self, numbers: range, give_way: bool) -> None:
        # A ruleset is code, so the worker puts back its own copy.
        starts = (replace(one, fight=replace(one.fight, ruleset=None)) for one in self._starts)
        job = Job(self._ruleset.id, tuple(starts), self._seed, numbers, self._limits)
        with TemporaryFile() as job_file, TemporaryFile() as stderr:
            pickle.dump(job, job_file)
            job_file.seek(0)
            worker = await _start_worker(job_file, stderr, give_way)
            assert worker.stdout
            try:
                # A line is cut short only by the death of the worker, which is reported below.
                while (line := await worker.stdout.readline()).endswith(b"\n"):
                    runs = _RUNS.decode(line)
                    self._identical &= runs[0] == runs[-1]
                    for tally, run in zip(self._tallies, runs, strict=True):
                        tally.add(run)
            except BaseException:
                with suppress(ProcessLookupError):
                    worker.kill()
                raise
            finally:
                await worker.communicate()
            if worker.returncode:
                stderr.seek(0)
                traceback = RuntimeError(stderr.read().decode(errors="replace"))
                message = "A run of the forecast failed, most likely on a bug in the ruleset."
                raise Refusal("ruleset_failed", message) from traceback

    def _difference(self) -> Chance | None:
        if len(self._tallies) == 1:
            return None
        first, second = (tally.won for tally in self._tallies)
        changes = [second[number] - won for number, won in first.items() if number in second]
        if not is_enough(len(changes), self.played):
            return None
        return difference(changes.count(1), changes.count(-1), len(changes))


async def _start_worker(job_file: IO[bytes], stderr: IO[bytes], give_way: bool) -> Process:
    options = detached()
    if give_way and sys.platform == "win32":
        options["creationflags"] |= subprocess.IDLE_PRIORITY_CLASS
    worker = await asyncio.create_subprocess_exec(
        *worker_command("fightlog.rehearsal.worker"),
        stdin=job_file,
        stdout=PIPE,
        stderr=stderr,
        limit=_LONGEST_LINE_BYTES,
        **options,
    )
    if give_way and sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, 19)
    return worker
