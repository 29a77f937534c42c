"""What an action is worth for the time that it takes, and which attacks can simply be repeated."""

from fightlog import effects
from fightlog.effects import Source, worth_on
from fightlog.rulesets.candlebre.clock.delays import imod_of
from fightlog.rulesets.candlebre.clock.movement import TICKS_A_ROUND
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.actions import as_action, nature_of
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog_schemas.board import SQUARE_FT

_USUAL_D6 = 3.5


def repeatable(fight: Fight, who: Combatant, plan: Plan | None) -> Source | None:
    """The plan's action, if it is one that can simply be turned on a foe again (CB-5)."""
    if plan is None or not (plan.target and plan.action):
        return None
    source = effects.action_named(fight, who, plan.action)
    return source if source and _is_for_any_foe(source) and _is_usable(fight, who, source) else None


def usual_ticks(fight: Fight, who: Combatant, source: Source) -> float:
    return max(1, _USUAL_D6 - who.sheet.proficiency + imod_of(fight, source.definition))


def rate(fight: Fight, who: Combatant, source: Source, worth: float, target: Combatant) -> float:
    """That worth for each tick until it lands, the walk included."""
    nature, gap = nature_of(source.definition), effects.gap_ft(who, target)
    ticks = usual_ticks(fight, who, source)
    if (walk_ft := gap - effects.reach_ft(source.definition)) > 0:
        ticks = max(ticks, TICKS_A_ROUND * walk_ft / max(0.1, effects.speed_ft(fight, who)))
    if nature.shoots and gap <= SQUARE_FT and fight.grid:
        worth /= 2
    if nature.thrown:  # nobody carries many
        worth /= 2
    return worth / ticks


def attacks_of(fight: Fight, who: Combatant) -> list[Source]:
    """What it can safely be left to use. An area might catch its friends."""
    return [
        as_action(fight, who, source)
        for source in effects.loadout(fight, who).actions.values()
        if _is_for_any_foe(source)
        and nature_of(source.definition).harms
        and not source.definition.area
        and _is_usable(fight, who, source)
    ]


def has_only_attacks(fight: Fight, who: Combatant) -> bool:
    """If so, only the foes at hand matter to it."""
    actions = (one.definition for one in effects.loadout(fight, who).actions.values())
    return not any(one.area or one.kind == "spell" for one in actions)


def best_attack(fight: Fight, who: Combatant, target: Combatant) -> Source | None:
    def promise(source: Source) -> float:
        return rate(fight, who, source, max(0.1, worth_on(fight, who, source, target)), target)

    attacks = attacks_of(fight, who)
    return max(attacks, key=promise) if len(attacks) > 1 else next(iter(attacks), None)


def _is_for_any_foe(source: Source) -> bool:
    one = source.definition
    return (one.aim, one.takes) == ("foe", "action") and not (one.concentration or one.targets.if_)


def _is_usable(fight: Fight, who: Combatant, source: Source) -> bool:
    return effects.why_not_use(fight, who, source) is None
