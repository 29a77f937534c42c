"""Who lies dying and how well each is hidden, and applying events to that."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.d20 import events as ev
from fightlog.d20.conditions import STABLE
from fightlog.scene import without
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import Event
from fightlog_schemas.scene_events import ConditionAdded, Left


class Dying(Struct, frozen=True):
    """Foes make no death saves, and so have no time for the next."""

    save_at: int | None
    successes: int = 0
    failures: int = 0


class State(Struct, frozen=True):
    fallen: Mapping[str, Dying] = {}
    stealth: Mapping[str, int] = {}


CHANGED_BY = frozenset(
    (ev.Hid, ev.Collapsed, ev.DeathSaveTallied, ev.Recovered, ConditionAdded, Left)
)


def state_of(fight: AnyFight) -> State:
    state: State = fight.rules.d20
    return state


def evolve(state: State, event: Event) -> State:
    match event:
        case ev.Hid(who, True, roll) if roll:
            return replace(state, stealth={**state.stealth, who: roll.value})
        case ev.Collapsed(who, save_at):
            dying = Dying(save_at)
        case ev.DeathSaveTallied(who, successes, failures, _, save_at):
            dying = Dying(save_at, successes, failures)
        case ConditionAdded(who, condition) if condition.name == STABLE and who in state.fallen:
            dying = Dying(state.fallen[who].save_at)
        case ev.Recovered(who):
            return replace(state, fallen=without(state.fallen, who))
        case Left(who):
            return State(without(state.fallen, who), without(state.stealth, who))
        case _:
            return state
    return replace(state, fallen={**state.fallen, who: dying})
