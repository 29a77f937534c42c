"""A sheet in words: the sections of a card, and the numbers that go with each action."""

from collections.abc import Iterator
from functools import lru_cache

from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.reactions.rolls import reaction_dc
from fightlog.rulesets.candlebre.sheet.sheet import (
    SKILLS,
    Sheet,
    amount_terms,
    attack_terms,
    blows_of,
    dc_terms,
    skill_bonus,
)
from fightlog.rulesets.candlebre.state import Combatant
from fightlog.scene import Facts, score_rows
from fightlog_schemas.views import Row


def card(who: Combatant, options: Options) -> tuple[Facts, ...]:
    return _sections(who.sheet)


@lru_cache(4096)
def summary(sheet: Sheet, action: Action) -> str:
    return ", ".join(_summary(sheet, action))


def _summary(sheet: Sheet, action: Action) -> Iterator[str]:
    added = sum(term.value for term in amount_terms(sheet, action))
    plus = f"{added:+}" if added else ""
    if action.sequence:
        yield " then ".join(action.sequence)
        return
    if action.rolls_to_hit:
        count = len(blows_of(sheet, action))
        to_hit = sum(term.value for term in attack_terms(sheet, action))
        yield f"{count} attacks at {to_hit:+}" if count > 1 else f"{to_hit:+} to hit"
    if action.save:
        dc = sum(term.value for term in dc_terms(sheet, action))
        yield f"{action.save.title()} save DC {dc}{' for half' if action.half_on_save else ''}"
    for index, part in enumerate(action.damages):
        yield f"{part.dice}{'' if index else plus} {part.damage_type or 'damage'}"
    if action.healing:
        yield f"heals {action.healing}{plus}"
    if action.temporary_hp:
        yield f"{action.temporary_hp}{plus} temporary HP"
    for effect in action.effects:
        whom = "leaves you " if effect.on == "user" else ""
        yield whom + effect.condition + (f" for {effect.ticks} ticks" if effect.ticks else "")
    if action.area:
        yield f"{action.area.size_ft} ft {action.area.shape}"
    if action.range_ft:
        yield f"{action.range_ft}{f'/{action.long_range_ft}' if action.long_range_ft else ''} ft"
    elif action.reach_ft > 5:
        yield f"reach {action.reach_ft} ft"
    if action.concentration:
        yield "concentration"
    if action.recharge:
        yield f"recharges on {action.recharge} or more"
    if action.reaction:
        yield "also a reaction"


@lru_cache(1024)
def _sections(sheet: Sheet) -> tuple[Facts, ...]:
    """Kept, since a card is made anew whenever its combatant takes a step."""
    actions = (
        Row(
            action.name,
            ("" if action.imod is None else f"iMod {action.imod}, ") + summary(sheet, action),
        )
        for action in sheet.actions
    )
    return (
        Facts("Sheet", tuple(row for row in _basics(sheet) if row.text)),
        Facts("Actions", tuple(actions)),
        Facts("Scores", score_rows(sheet.scores)),
        Facts("Notes", tuple(Row(note.name, note.text) for note in sheet.notes), "owner"),
    )


def _basics(sheet: Sheet) -> Iterator[Row]:
    if sheet.character_class:
        yield Row("Class", f"{sheet.character_class.title()} {sheet.level}")
    dexterity = f" ({sheet.dexterity_in_ac} from Dexterity)" if sheet.dexterity_in_ac else ""
    yield Row("AC", f"{sheet.ac}{dexterity}")
    yield Row("Speed", f"{sheet.speed_ft} ft")
    yield Row("Proficiency", f"{sheet.proficiency:+}")
    band = f", critical band +{sheet.critical_band}" if sheet.critical_band else ""
    yield Row("Action die", f"d{sheet.primary_die}{band}")
    reaction = f"d{sheet.secondary_die}{sheet.scores.modifier('dexterity'):+}"
    overwatch = ", with Overwatch" if sheet.overwatch else ""
    yield Row("Reactions", f"{reaction} against DC {reaction_dc(sheet).value}{overwatch}")
    yield Row("Saves", ", ".join(ability.title() for ability in sheet.saves))
    trained = sorted({skill.casefold() for skill in sheet.skills + sheet.expertise} & SKILLS.keys())
    yield Row("Skills", ", ".join(f"{s.title()} {skill_bonus(sheet, s):+}" for s in trained))
    yield Row("Resists", "; ".join(sheet.resistances))
    yield Row("Immune to", "; ".join(sheet.immunities + sheet.condition_immunities))
    yield Row("Vulnerable to", "; ".join(sheet.vulnerabilities))
