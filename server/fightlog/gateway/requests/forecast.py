"""A GM's forecasts of the fight that they are following."""

import asyncio
from contextlib import suppress

from fightlog.core.log_commands import require_gm
from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.tables.table import Table
from fightlog.rehearsal.forecast import ForecastRunner, usable_cores
from fightlog.rehearsal.runs import Start
from fightlog.rehearsal.variations import comparable_options, compared
from fightlog_schemas.forecasts import Progress, StartForecast, StopForecast, Wish
from fightlog_schemas.refusals import Refusal

MOST_WORKERS = 8


class Seer:
    """One socket's. It has one forecast at a time, which ends when the socket does."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._forecasting: ForecastRunner | None = None
        self._task: asyncio.Task[None] | None = None
        self._seq = 0
        self._trouble = ""

    async def grant(self, table: Table, guest: Guest, wish: Wish) -> Progress:
        require_gm(guest.actor)
        if isinstance(wish, StartForecast):
            await self._start(guest, await table.followed(guest, wish.encounter), wish)
        elif isinstance(wish, StopForecast):
            await self._stop()
        under_way, encounter = self._forecasting, guest.encounter
        dials = (
            comparable_options(encounter.ruleset, encounter.history.head.state.options)
            if encounter
            else ()
        )
        return Progress(
            running=self._task in self._house.forecasts,
            seq=self._seq,
            played=under_way.played if under_way else 0,
            wanted=under_way.wanted if under_way else 0,
            outlook=under_way.outlook() if under_way else None,
            trouble=self._trouble,
            dials=tuple(dials),
        )

    async def _stop(self) -> None:
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])

    async def _start(self, guest: Guest, encounter: Encounter, wish: StartForecast) -> None:
        house, limits = self._house, self._house.limits
        if wish.runs > limits.forecast_runs:
            raise Refusal("too_large", f"A forecast has at most {limits.forecast_runs:,} runs.")
        fight, seq = encounter.history.head.state, encounter.history.head.seq
        ruleset, against = encounter.ruleset, wish.against
        starts = compared(ruleset, fight, seq, against) if against else (Start(fight, seq),)
        await self._stop()
        if len(house.forecasts) >= limits.forecasts:
            raise Refusal("unavailable", "The server is busy with other forecasts. Try again soon.")
        self._forecasting = ForecastRunner(ruleset, starts, wish.runs, wish.seed, limits)
        self._seq, self._trouble = seq, ""
        self._task = task = asyncio.create_task(self._play(self._forecasting, encounter.id))
        house.forecasts.add(task)
        task.add_done_callback(house.forecasts.discard)
        leaving = asyncio.create_task(guest.wire.wait_closed())
        leaving.add_done_callback(lambda _: task.cancel())
        task.add_done_callback(lambda _: leaving.cancel())

    async def _play(self, forecasting: ForecastRunner, encounter: str) -> None:
        most_s = self._house.limits.forecast_ms / 1000
        try:
            with failures_refused(encounter=encounter), suppress(TimeoutError):
                async with asyncio.timeout(most_s):
                    # One core is left to live play, however kind the scheduler is.
                    cores = max(1, min(usable_cores() - 1, MOST_WORKERS))
                    await forecasting.play(cores, give_way=True)
        except Refusal as refusal:
            self._trouble = refusal.message
        else:
            if forecasting.played < forecasting.wanted:
                self._trouble = f"It stopped at this server's limit of {most_s:g} seconds."
