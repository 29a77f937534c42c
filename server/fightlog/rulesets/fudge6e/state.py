"""What this game remembers, beside the scene."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog import scene
from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet.sheet import Sheet
from fightlog_schemas import combatants


class CombatantState(Struct, frozen=True):
    """How one combatant stands. A cast in progress lands at `ready_at`."""

    ready_at: int = 0
    ready_seq: int | None = None
    """The commit that last moved `ready_at`."""
    reacts_at: int = 0
    waits_until: int = 0
    casting: ev.CastBegun | None = None
    last_target: str | None = None
    one_on_one: Mapping[str, int] = {}
    """The seq of the GM's mark, by horde."""
    schedule: Mapping[str, ev.Scheduled] = {}
    beaten: bool = False


class State(Struct, frozen=True):
    """`courses` are in the order given, which is the order of moving (ALL-5)."""

    combatants: Mapping[str, CombatantState] = {}
    courses: Mapping[str, ev.Course] = {}
    saved_ft: Mapping[str, int] = {}
    runs_until: int | None = None

    def of(self, combatant: str) -> CombatantState:
        return self.combatants.get(combatant, _FRESH)


_FRESH = CombatantState()

Fight = scene.Fight[Sheet, Options, State]
Draft = scene.Draft[Fight]
Combatant = combatants.Combatant[Sheet]
