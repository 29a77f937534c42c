"""Falling, death saves and getting up again (CB-17). Only the party makes death saves."""

from fightlog.rulesets.candlebre.combat.concentration import end_concentration
from fightlog.rulesets.candlebre.combat.conditions import DEAD, PRONE, STABLE, suffer
from fightlog.rulesets.candlebre.combat.rolls import bonus_terms
from fightlog.rulesets.candlebre.events import Collapsed, DeathSaveTallied, Recovered
from fightlog.rulesets.candlebre.sheet.sheet import HP
from fightlog.rulesets.candlebre.state import Combatant, Draft, Dying, state_of
from fightlog.scene import afflict, gain, meets, relieve, roll
from fightlog_schemas.combatants import Condition
from fightlog_schemas.terms import Term, Total

DEATH_SAVE_DC = 10
ENOUGH = 3


def death_save(natural: int, total: int, ties_succeed: bool) -> tuple[int, int]:
    """The successes and failures that one roll adds. A natural 20 revives instead."""
    if natural == 1:
        return 0, 2
    return (1, 0) if meets(total, DEATH_SAVE_DC, ties_succeed) else (0, 1)


def note_falls(draft: Draft) -> None:
    """Catch up with whoever has been felled or raised, as by a ruling."""
    statuses = draft.state.rules.combatants
    for who in draft.state.combatants.values():
        if who.down != (statuses[who.id].fallen is not None):
            (collapse if who.down else recover)(draft, who.id)


def collapse(draft: Draft, key: str) -> None:
    fight, who = draft.state, draft.state.combatants[key]
    if state_of(fight, who).fallen is None:
        dying = who.side == "party"
        draft.record(Collapsed(key, fight.now + fight.options.death_save_ticks if dying else None))
        end_concentration(draft, key)


def recover(draft: Draft, key: str) -> None:
    who = draft.state.combatants[key]
    if state_of(draft.state, who).fallen and not who.down:
        draft.record(Recovered(key))
        relieve(draft, key, STABLE)
        relieve(draft, key, DEAD)
        if draft.state.phase == "fighting" and not who.condition(PRONE):
            suffer(draft, key, PRONE)


def is_dying(who: Combatant, fallen: Dying | None) -> bool:
    """The GM stops the saves by making it Stable."""
    if fallen is None or fallen.save_at is None:
        return False
    return not (who.condition(STABLE) or who.condition(DEAD))


def roll_death_saves(draft: Draft) -> None:
    fight = draft.state
    for key, status in fight.rules.combatants.items():
        if (fallen := status.fallen) is None or (fallen.save_at or 0) > fight.now:
            continue
        if not is_dying(fight.combatants[key], fallen):
            continue
        total = roll(draft, key, "save", "1d20").plus(*bonus_terms(draft, fight.combatants[key]))
        successes, failures = death_save(total.natural, total.value, fight.options.ties_succeed)
        _tally(draft, key, fallen.successes + successes, fallen.failures + failures, total)


def wounded_to_death(draft: Draft, was: Combatant, damage: int, critical: bool) -> None:
    """Leftover damage that matches its full HP kills. Any other, while down, is a failed save."""
    if was.side != "party" or was.condition(DEAD) or not damage:
        return
    hp, fallen = was.gauges[HP], state_of(draft.state, was).fallen or Dying(None)
    if damage - hp.value >= (hp.maximum or 0):
        relieve(draft, was.id, STABLE)
        afflict(draft, was.id, Condition(DEAD))
    elif was.down:
        if was.condition(STABLE):
            relieve(draft, was.id, STABLE)
            fallen = Dying(None)
        _tally(
            draft, was.id, fallen.successes, fallen.failures + 1 + critical, None, fallen.save_at
        )


def _tally(
    draft: Draft,
    key: str,
    successes: int,
    failures: int,
    total: Total | None,
    at: int | None = None,
) -> None:
    at = at or draft.state.now + draft.state.options.death_save_ticks
    draft.record(DeathSaveTallied(key, successes, min(failures, ENOUGH), total, at))
    if total and total.natural == 20:
        gain(draft, key, HP, Total.of(Term("a natural 20", 1, "CB-17")))
        recover(draft, key)
    elif max(successes, failures) >= ENOUGH:
        afflict(draft, key, Condition(DEAD if failures >= ENOUGH else STABLE))
