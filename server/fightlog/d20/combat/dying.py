"""Falling, death saves and getting up again. Only the party makes death saves."""

from operator import attrgetter
from typing import Final

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.conditions import DEAD, PRONE, STABLE, is_dead, suffer
from fightlog.d20.events import Collapsed, DeathSaveTallied, Recovered
from fightlog.d20.game import game_of, rule_ids
from fightlog.d20.sheet.sheet import HP
from fightlog.d20.state import Dying, state_of
from fightlog.scene import afflict, gain, lose, meets, relieve
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.definitions import Save
from fightlog_schemas.effects.work import Moment, Use
from fightlog_schemas.terms import Term, Total

DEATH_SAVE: Final = "death_save"
DEATH_SAVE_DC = 10
ENOUGH = 3
_IS_DOWN = attrgetter("down")


def death_save(natural: int, total: int, ties_succeed: bool) -> tuple[int, int]:
    """The successes and failures that one roll adds. A natural 20 revives instead."""
    if natural == 1:
        return 0, 2
    return (1, 0) if meets(total, DEATH_SAVE_DC, ties_succeed) else (0, 1)


def wound(draft: AnyDraft, moment: Moment, total: Total) -> effects.Tasks:
    who = draft.state.combatants[moment.victim or ""]
    lose(draft, who.id, HP, total, moment.actor, effects.thrower(total, moment.actor))
    if draft.state.combatants[who.id].down:
        collapse(draft, who.id)
        _wounded_to_death(draft, who, total.value, "critical" in moment.tags)
    return []


def kill(draft: AnyDraft, who: AnyCombatant) -> None:
    relieve(draft, who.id, STABLE)
    afflict(draft, who.id, Condition(DEAD))


def heal(
    draft: AnyDraft, who: AnyCombatant, amount: Total, healer: str | None, revives: bool
) -> None:
    if revives or not is_dead(who):
        gain(draft, who.id, HP, amount, healer, effects.thrower(amount, healer))
        recover(draft, who.id)


def note_falls(draft: AnyDraft) -> None:
    """Catch up with whoever has been felled or raised, as by a ruling."""
    fallen, everyone = state_of(draft.state).fallen, draft.state.combatants.values()
    for who in everyone if fallen else filter(_IS_DOWN, everyone):
        if who.down != (who.id in fallen):
            (collapse if who.down else recover)(draft, who.id)


def collapse(draft: AnyDraft, key: str) -> None:
    fight = draft.state
    if key not in state_of(fight).fallen:
        is_party = fight.combatants[key].side == "party"
        draft.record(Collapsed(key, _next_save(fight) if is_party else None))


def recover(draft: AnyDraft, key: str) -> None:
    who = draft.state.combatants[key]
    if key in state_of(draft.state).fallen and not who.down:
        draft.record(Recovered(key))
        relieve(draft, key, STABLE)
        relieve(draft, key, DEAD)
        if draft.state.phase == "fighting" and not who.condition(PRONE):
            suffer(draft, key, PRONE)


def dying_in(fight: AnyFight) -> dict[str, Dying]:
    """Those who make death saves. The GM stops the saves by making one Stable."""
    return {
        key: dying
        for key, dying in state_of(fight).fallen.items()
        if dying.save_at is not None
        and not any(map(fight.combatants[key].condition, (STABLE, DEAD)))
    }


def roll_death_save(draft: AnyDraft, key: str) -> None:
    """It is a save of no ability, which triggers can change like any other."""
    use, dc = Use("Death save", key, None), Total.of(Term("DC", DEATH_SAVE_DC))
    roll = effects.save_roll(use, Save("constitution"), key, dc)
    effects.perform(draft, [replace(roll, moment=replace(roll.moment, tags=("save", DEATH_SAVE)))])


def count_death_save(draft: AnyDraft, key: str, total: Total) -> None:
    fight = draft.state
    if (fallen := dying_in(fight).get(key)) is None:
        return
    successes, failures = death_save(total.natural, total.value, fight.options.ties_succeed)
    _tally(draft, key, fallen.successes + successes, fallen.failures + failures, total)


def _next_save(fight: AnyFight) -> int:
    return fight.now + game_of(fight).death_save_gap(fight.options)


def _wounded_to_death(draft: AnyDraft, was: AnyCombatant, damage: int, critical: bool) -> None:
    """Leftover damage that matches its full HP kills. Any other, while down, is a failed save."""
    if was.side != "party" or was.condition(DEAD) or not damage:
        return
    hp, fallen = was.gauges[HP], state_of(draft.state).fallen[was.id]
    if damage - hp.value >= (hp.maximum or 0):
        kill(draft, was)
    elif was.down:
        if was.condition(STABLE):
            relieve(draft, was.id, STABLE)
            fallen = Dying(None)
        _tally(
            draft, was.id, fallen.successes, fallen.failures + 1 + critical, None, fallen.save_at
        )


def _tally(
    draft: AnyDraft,
    key: str,
    successes: int,
    failures: int,
    total: Total | None,
    at: int | None = None,
) -> None:
    at = at or _next_save(draft.state)
    draft.record(DeathSaveTallied(key, successes, min(failures, ENOUGH), total, at))
    if total and total.natural == 20:
        gain(draft, key, HP, Total.of(Term("a natural 20", 1, rule_ids(draft.state).base)))
        recover(draft, key)
    elif max(successes, failures) >= ENOUGH:
        afflict(draft, key, Condition(DEAD if failures >= ENOUGH else STABLE))
