"""How long a condition lasts, in words."""

from collections.abc import Iterable

from fightlog.scene.lines.types import mention
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.effect_display import display_of
from fightlog_schemas.combatants import Condition, TurnMark


def lasting(ruleset: AnyRuleset, fight: AnyFight, condition: Condition) -> str:
    """A time is absolute, so that the words never go out of date. A save's DC is not told."""
    ends = [end] if (end := _end(ruleset, fight, condition)) else []
    if condition.save_ends:
        ability = condition.save_ends.ability.title()
        ends.append(f"{'an' if ability[0] == 'I' else 'a'} {ability} save is passed")
    if condition.is_from_a_zone:
        return "while in the area"
    return f"until {' or '.join(ends)}" if ends else ""


def is_outlasted(condition: Condition, others: Iterable[Condition]) -> bool:
    """Whether its end in time is sure to come while its bearer still has it from another source."""
    return condition.ends_at is not None and any(
        one.name == condition.name
        and not (one.until_acts or one.until_turn or one.parent or one.save_ends)
        and (one.ends_at is None or one.ends_at > condition.ends_at)
        for one in others
    )


def _end(ruleset: AnyRuleset, fight: AnyFight, condition: Condition) -> str:
    if condition.until_acts:
        return f"{mention(condition.until_acts)} acts"
    if condition.until_turn:
        return _turn(fight, condition.until_turn)
    if condition.ends_at is not None:
        return f"{ruleset.clock.unit if ruleset.clock else 'round'} {condition.ends_at}"
    return ""


def _turn(fight: AnyFight, mark: TurnMark) -> str:
    display = display_of(fight)
    is_to_come = display and mark.number > display.turns_begun(fight, mark.combatant)
    turn = "next turn" if is_to_come else "turn"
    return f"the {'end' if mark.at_end else 'start'} of {mention(mark.combatant)}'s {turn}"
