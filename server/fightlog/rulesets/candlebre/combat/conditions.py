"""What conditions do, and how an action brings one (CB-17)."""

from collections.abc import Iterable

from fightlog.rulesets.candlebre.combat.actions import Effect
from fightlog.rulesets.candlebre.options import ConditionRule, Options
from fightlog.rulesets.candlebre.sheet.library import LIBRARY
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog.scene import afflict
from fightlog_schemas.combatants import Condition

OFF_BALANCE, PRONE, HIDDEN, HELPED = "Off-Balance", "Prone", "Hidden", "Helped"
CONCENTRATING, STABLE, DEAD = "Concentrating", "Stable", "Dead"

NAMES = (OFF_BALANCE, *(rule.name for rule in LIBRARY.conditions), HIDDEN, HELPED, STABLE, DEAD)

_RULES = {rule.name.casefold(): rule for rule in LIBRARY.conditions}
_SPELLINGS = {name.casefold(): name for name in NAMES}

InForce = tuple[ConditionRule, int | None]
"""A condition's rule, and the commit that brought it."""


def in_force(who: Combatant, options: Options) -> list[InForce]:
    """The fallen count as unconscious, and the unconscious as prone."""
    if not who.conditions and not who.down:
        return []
    rules = _RULES | {rule.name.casefold(): rule for rule in options.conditions}
    held = {condition.name.casefold(): condition.seq for condition in who.conditions}
    if who.down:
        held = {"unconscious": None} | held
    if "unconscious" in held:
        held.setdefault("prone", held["unconscious"])
    return [(rules[name], seq) for name, seq in held.items() if name in rules]


def since(who: Combatant, name: str) -> int | None:
    """The commit that brought a condition, if the combatant has it."""
    return condition.seq if (condition := who.condition(name)) else None


def can_act(who: Combatant, options: Options) -> bool:
    if who.down or not who.conditions:
        return not who.down
    return not any(rule.helpless for rule, _ in in_force(who, options))


def can_look(who: Combatant, options: Options) -> bool:
    return not any(rule.blind for rule, _ in in_force(who, options))


def speed_ft(who: Combatant, options: Options) -> int:
    speed = who.sheet.speed_ft
    for rule, _ in in_force(who, options):
        speed = 0 if rule.helpless else speed * rule.speed_percent // 100
    return min(speed, 10_000)


def inflict(draft: Draft, effects: Iterable[Effect], user: str, target: str) -> None:
    """Each effect falls on whichever of the two it is for."""
    for effect in effects:
        who = draft.state.combatants[user if effect.on == "user" else target]
        typed = effect.condition.casefold()
        if who.down or typed in map(str.casefold, who.sheet.condition_immunities):
            continue
        name = _SPELLINGS.get(typed, effect.condition)
        ends_at = draft.state.now + effect.ticks if effect.ticks else None
        until = {"user_acts": user, "target_acts": target, None: None}[effect.until]
        if name == OFF_BALANCE and not (ends_at or until):
            until = who.id
        afflict(draft, who.id, Condition(name, ends_at, until, user))


def suffer(draft: Draft, who: str, condition: str) -> None:
    inflict(draft, [Effect(condition)], who, who)
