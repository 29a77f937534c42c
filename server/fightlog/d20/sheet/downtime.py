"""Between fights: rests, levels, and what a character takes along (ALL-8)."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.commands import LevelUp, Rest
from fightlog.d20.conditions import (
    CONCENTRATING,
    DEAD,
    EXHAUSTED,
    GRAPPLED,
    HIDDEN,
    PRONE,
    STABLE,
    is_dead,
)
from fightlog.d20.events import LevelGained, Rested
from fightlog.d20.game import rule_ids
from fightlog.d20.sheet import compiling
from fightlog.d20.sheet.classes import hit_dice as hit_dice_of
from fightlog.d20.sheet.classes import other_classes
from fightlog.d20.sheet.sheet import HP, HP_A_LEVEL, Sheet, ability_term, proficiency_at
from fightlog.effects.building import read_classes
from fightlog.effects.building.tables import class_named, tables
from fightlog.effects.content.variants import level_in, split, with_level
from fightlog.effects.query.features import main_level
from fightlog.scene import gain, known, look_up, mention, rebuild, require_downtime, roll
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.effects.definitions import End
from fightlog_schemas.effects.work import DoSteps, Use
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import GaugeSet, SheetChanged
from fightlog_schemas.terms import Term, Total

TOP_LEVEL = 20
MOST_HP = 1_000_000
_PASSING = PRONE, HIDDEN, CONCENTRATING, GRAPPLED, "Aloft"


def living_party(fight: AnyFight) -> list[AnyCombatant]:
    return [who for who in fight.party if not is_dead(who)]


def rest(draft: AnyDraft, command: Rest, own_gauges: Iterable[str] = ()) -> None:
    """A long rest also refills the game's `own_gauges`."""
    require_downtime(draft.state)
    draft.record(Rested(length := command.length))
    why, rule = f"a {length} rest", rule_ids(draft.state).resting
    for who in living_party(draft.state):
        if length == "long":
            eased = DoSteps(Use(why, who.id, None, (who.id,)), (End((EXHAUSTED,)),))
            effects.perform(draft, [eased])
        effects.take_rest(draft, who, length, rule, (HP, *own_gauges))
        if who.id not in draft.state.combatants:
            continue
        if length == "short":
            _spend_hit_dice(draft, who, command.hit_dice, rule)
        else:
            _regain_hit_dice(draft, who, why, rule)


def _spend_hit_dice(draft: AnyDraft, who: AnyCombatant, most: int, rule: str) -> None:
    """The largest first, passing over any that is more than twice the HP that are missing."""
    constitution = ability_term(who.sheet, "constitution")
    for key, (sides, _) in hit_dice_of(who.sheet).items():
        for _ in range(min(most, who.gauges[key].value if key in who.gauges else 0)):
            hp = draft.state.combatants[who.id].gauges[HP]
            if hp.value and hp.missing < sides / 2:
                break
            most -= 1
            effects.adjust(draft, who.id, key, -1)
            healed = roll(draft, who.id, "healing", f"1d{sides}", constitution)
            gain(draft, who.id, HP, healed.under(rule))


def _regain_hit_dice(draft: AnyDraft, who: AnyCombatant, why: str, rule: str) -> None:
    """Half of all that it has, the largest first."""
    due = max(1, who.sheet.level // 2)
    for key in hit_dice_of(who.sheet):
        if due > 0 and (dice := who.gauges.get(key)) and dice.missing:
            gain(draft, who.id, key, Total.of(Term(why, due, rule)))
            due -= dice.missing


def can_level_up(who: AnyCombatant) -> bool:
    return who.sheet.level < TOP_LEVEL and not is_dead(who)


def level_up(draft: AnyDraft, command: LevelUp) -> None:
    """The level goes to its first class, unless another is named."""
    require_downtime(draft.state)
    who, in_class = known(draft.state, GM, command.combatant), command.in_class
    if not can_level_up(who):
        raise Refusal("illegal", f"{mention(who.id)} can gain no more levels.")
    sheet, level, rule = who.sheet, who.sheet.level + 1, rule_ids(draft.state).resting
    other = "" if in_class.casefold() == sheet.character_class.casefold() else in_class
    other = other and look_up({name: name for name in tables().classes}, other.casefold(), "class")
    sides = class_named(other).hit_die if other else sheet.hit_die
    if command.roll:
        die = draft.dice.roll(f"1d{sides}", who.id, "level")
    else:
        die = Total.of(Term(f"a d{sides}'s average", sides // 2 + 1, rule))
    more = die.plus(ability_term(sheet, "constitution")).at_least(1, rule)
    more = more.plus(*_hp_by_features(draft.state, who))
    grown = _at_next_level(draft.state, sheet, other)
    if raised := grown.scores.modifier("constitution") - sheet.scores.modifier("constitution"):
        more = more.plus(Term("a higher Constitution", raised * level, rule))
    grown = replace(grown, hp=min(MOST_HP, sheet.hp + more.value))
    draft.record(LevelGained(who.id, level, more), SheetChanged(who.id, grown))
    were = compiling.gauges(sheet)
    for key, fresh in compiling.gauges(grown).items():
        if key not in were:
            draft.record(GaugeSet(who.id, key, fresh))
        elif fresh != were[key] and (held := who.gauges.get(key)):
            held = replace(held, label=fresh.label, singular=fresh.singular)
            draft.record(GaugeSet(who.id, key, held.grown(fresh.value - were[key].value)))


def _at_next_level(fight: AnyFight, sheet: Sheet, other: str) -> Sheet:
    """One that was built makes the usual choices. One that was written out gains only numbers."""
    level, builder, features = sheet.level + 1, fight.ruleset.builder, sheet.features
    in_class = other_classes(sheet).get(other, 0) + 1 if other else main_level(level, features)
    if other:
        raised = with_level(other.title(), in_class)
        was = (one for one in features if level_in(one) and split(one)[0].casefold() == other)
        old = next(was, None)
        features = tuple(raised if one == old else one for one in features) + (raised,) * (not old)
    answers = read_classes(sheet.character_class, level, features)
    if sheet.choices and builder and (built := rebuild(builder, fight.options, sheet, answers)):
        grown: Sheet = built.sheet
        return grown
    proficiency = min(100, sheet.proficiency + proficiency_at(level) - proficiency_at(sheet.level))
    usual = class_named(other or sheet.character_class)
    # The extra attacks of several classes do not add up.
    is_news = in_class == level or usual.attacks_at(in_class) > sheet.attacks
    attacks = min(20, sheet.attacks + (is_news and in_class in usual.extra_attack_at))
    return replace(sheet, level=level, proficiency=proficiency, attacks=attacks, features=features)


def _hp_by_features(fight: AnyFight, who: AnyCombatant) -> Iterator[Term]:
    for source in effects.loadout(fight, who).sources:
        if (extra := source.values.get(HP_A_LEVEL, "")).isdigit():
            yield Term(source.name, int(extra), source.rule)


def carry_over(member: Recruit[Any], own_passing: Iterable[str] = ()) -> Recruit[Any]:
    """Wounds, spent uses and death stay. Whoever was still dying has been tended."""
    passing = {name.casefold() for name in (*_PASSING, *own_passing)}
    kept = [name for name in member.conditions if name.casefold() not in passing]
    if not member.gauges[HP].value and not {DEAD, STABLE} & set(kept):
        kept.append(STABLE)
    return replace(member, conditions=tuple(kept))
