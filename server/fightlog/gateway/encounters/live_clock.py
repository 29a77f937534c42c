"""The live pace: a clock that steps by itself."""

from fightlog.core.processor import Submission
from fightlog.gateway.clock import WakeableSleep, now_s
from fightlog.gateway.encounters.encounter import TRANSIENT, Applied, Encounter
from fightlog.gateway.encounters.writer import RETRY_S
from fightlog.gateway.logs import log
from fightlog_schemas.base import GM, Command
from fightlog_schemas.log import PaceSet, Pause
from fightlog_schemas.refusals import Refusal


def next_due_s(due_s: float, period_s: float, ticked_s: float) -> float:
    """Lateness does not add up, but a clock that had to wait does not race to catch up."""
    return due_s + period_s if 0 <= ticked_s - due_s < period_s / 2 else ticked_s + period_s


class LiveClock:
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._sleep = WakeableSleep()
        self._due_s = now_s() + self._period_s
        self._pausing = False
        self._own_seq = 0
        encounter.listeners.append(self._on_commits)

    def pause(self) -> None:
        """Stop the clock, if it runs. No step is taken while the pause waits to be stored."""
        if self._period_s:
            self._pausing = True
            self._sleep.wake()

    async def run(self) -> None:
        while True:
            if self._pausing:
                await self._pause()
            elif not self._period_s:
                await self._sleep.until()
            elif now_s() < self._due_s:
                await self._sleep.until(self._due_s)
            else:
                await self._tick()

    @property
    def _period_s(self) -> float:
        return (self._encounter.history.head.log_state.period_ms or 0) / 1000

    def _on_commits(self, applied: Applied) -> None:
        if not (self._period_s or self._pausing):
            return
        for commit in (one.commit for one in applied):
            foreign_tick = commit.cause == "pace" and commit.seq != self._own_seq
            if foreign_tick or any(isinstance(event, PaceSet) for event in commit.events):
                self._due_s = now_s() + self._period_s
        self._sleep.wake()

    async def _tick(self) -> None:
        due_s, started_s = self._due_s, now_s()
        try:
            if not await self._encounter.submit_from_timer(self._tick_command):
                await self._sleep.until()
                return
        except Refusal as refusal:
            if refusal.reason not in TRANSIENT:
                log.warning("clock paused", encounter=self._encounter.id, error=refusal.message)
                self.pause()
        if self._due_s == due_s:
            self._due_s = next_due_s(due_s, self._period_s, started_s)

    async def _tick_command(self) -> Submission | None:
        """Asked when the tick's turn comes, by which time anything may have happened."""
        head, beat = self._encounter.history.head, self._encounter.ruleset.beat
        is_due = self._period_s and not self._pausing and now_s() >= self._due_s
        command = beat(head.state) if beat and is_due and not head.log_state.held else None
        return self._submission(command) if command else None

    async def _pause(self) -> None:
        try:
            await self._encounter.submit_from_timer(self._pause_command)
            self._pausing = False
        except Refusal as refusal:
            await self._sleep.until(now_s() + RETRY_S if refusal.reason in TRANSIENT else None)

    async def _pause_command(self) -> Submission | None:
        return self._submission(Pause()) if self._period_s else None

    def _submission(self, command: Command) -> Submission:
        head = self._encounter.history.head
        self._own_seq = head.seq + 1
        return Submission(GM, None, head.log_state.marker, command, cause="pace")
