"""Being knocked down or shoved (CB-30)."""

from fightlog import effects
from fightlog.d20 import PRONE, D20Roll, recast, suffer
from fightlog.rulesets.candlebre.sheet.library import OFF_BALANCE
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects.definitions import Apply, Check
from fightlog_schemas.effects.work import Use
from fightlog_schemas.terms import Term, Total

BALANCE_DC = Total.of(Term("DC", 15, "CB-30"))


def balance_terms(sheet: Sheet) -> list[Term]:
    """Proficiency in Dexterity saves helps, and Dexterity itself can only hinder."""
    terms = [Term("proficiency", sheet.proficiency, "CB-30")] if "dexterity" in sheet.saves else []
    if (dexterity := sheet.scores.modifier("dexterity")) < 0:
        terms.append(Term("Dexterity", dexterity, "CB-30"))
    return terms


def keep_footing(who: Combatant) -> effects.Tasks:
    """After a hit in melee that found it Off-Balance."""
    if who.condition(PRONE):
        return []
    use, check = (
        Use(OFF_BALANCE, who.id, who.id, rule="CB-30"),
        Check("dexterity", fail=(Apply(PRONE),)),
    )
    roll = effects.check_roll(use, check, who.id, BALANCE_DC)
    terms = tuple(balance_terms(who.sheet))
    return [recast(roll, D20Roll, own_terms=terms, label="check to stay upright")]


def shove(draft: Draft, who: Combatant, target: Combatant) -> None:
    """One that has landed."""
    if target.condition(OFF_BALANCE):
        suffer(draft, target.id, PRONE)
    else:
        effects.push(draft, target, who, SQUARE_FT)
