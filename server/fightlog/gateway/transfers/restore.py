"""An exported log on its way in. Nothing is stored until all of it has come and been folded."""

import secrets
from collections import deque
from collections.abc import Sequence
from functools import partial

from fightlog.core.history import History
from fightlog.files.rulesets import of_log
from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.tables.commit_draft import Minutes
from fightlog.gateway.tables.forks import store_copy
from fightlog.gateway.tables.links import new_encounter_id
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import GM
from fightlog_schemas.refusals import Refusal


def _start_again() -> Refusal:
    return Refusal("stale", "Part of the log was lost on the way. Send it again from the start.")


class Upload:
    """The log of one request to restore."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._encounter: Encounter | None = None

    @property
    def title(self) -> str:
        if self._encounter is None:
            raise _start_again()
        return self._encounter.history.head.state.title

    async def take(self, after: int, lines: Sequence[str]) -> int:
        """Fold the lines that follow commit `after`, and return the seq that they reach."""
        commits = [line.encode() for line in lines]
        if after == 0:
            self._encounter = self._new_encounter(of_log(self._house.rulesets, commits[0]))
        encounter = self._reaching(after)
        await encounter.compute(partial(deque, encounter.history.read_log(commits), 0))
        return encounter.history.head.seq

    async def restore(self, commits: int, minutes: Minutes) -> tuple[Encounter, tuple[str, ...]]:
        """Seat the log's players and store it, for the table to list with those spellings.

        A table that loses a race asks again, and is given a copy with another id.
        """
        folded = self._reaching(commits)
        encounter = self._new_encounter(folded.ruleset, folded.history)
        # Refused, unless the ruleset can show it.
        await encounter.compute(partial(encounter.stage.view_for, GM))
        fight = encounter.history.head.state
        players = [who.player for who in fight.combatants.values()]
        players += (recruit.player for wave in fight.waves.values() for recruit in wave)
        spellings = minutes.seat(players)
        await store_copy(self._house, encounter)
        return encounter, spellings

    def _reaching(self, seq: int) -> Encounter:
        if self._encounter is None or self._encounter.history.head.seq != seq:
            raise _start_again()
        return self._encounter

    def _new_encounter(
        self, ruleset: AnyRuleset, history: History[AnyFight] | None = None
    ) -> Encounter:
        return Encounter(self._house, new_encounter_id(), ruleset, secrets.token_bytes(32), history)
