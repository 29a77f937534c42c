"""Being knocked down or shoved (CB-30)."""

from fightlog.rulesets.candlebre.clock.tasks import HelpUse
from fightlog.rulesets.candlebre.combat.conditions import OFF_BALANCE, PRONE, suffer
from fightlog.rulesets.candlebre.combat.rolls import passes, roll_check
from fightlog.rulesets.candlebre.events import Shoved, Tested
from fightlog.rulesets.candlebre.sheet.sheet import Sheet, skill_bonus, skill_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog.scene import body_of, move, occupied
from fightlog.scene.board import Body, Figure, Mover, fits, move_all, squares
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.terms import Term, Total

BALANCE_DC = Total.of(Term("DC", 15, "CB-30"))


def balance_terms(sheet: Sheet) -> list[Term]:
    """Proficiency in Dexterity saves helps, and Dexterity itself can only hinder."""
    terms = [Term("proficiency", sheet.proficiency, "CB-30")] if "dexterity" in sheet.saves else []
    if (dexterity := sheet.scores.modifier("dexterity")) < 0:
        terms.append(Term("Dexterity", dexterity, "CB-30"))
    return terms


def keep_footing(draft: Draft, who: Combatant) -> None:
    """After a hit in melee that found it Off-Balance."""
    if who.condition(PRONE):
        return
    total = roll_check(draft, who, balance_terms(who.sheet))
    passed = passes(draft.state, total, BALANCE_DC.value)
    draft.record(
        Tested(who.id, "check to stay upright", passed, total, BALANCE_DC, "CB-30", who.id)
    )
    if not passed:
        suffer(draft, who.id, PRONE)


def resisting_skill(sheet: Sheet) -> str:
    return max("athletics", "acrobatics", key=lambda skill: skill_bonus(sheet, skill))


def shove_lands(total: int, resistance: int) -> bool:
    return total > resistance


def shove(
    draft: Draft, who: Combatant, target: Combatant, aid: HelpUse | None, their_aid: HelpUse | None
) -> None:
    """Athletics against the better of Athletics and Acrobatics. A tie changes nothing."""
    skill = resisting_skill(target.sheet)
    total = roll_check(draft, who, skill_terms(who.sheet, "athletics"), aid=aid)
    resistance = roll_check(draft, target, skill_terms(target.sheet, skill), aid=their_aid)
    landed = shove_lands(total.value, resistance.value)
    draft.record(Shoved(who.id, target.id, landed, total, resistance))
    if landed and target.condition(OFF_BALANCE):
        suffer(draft, target.id, PRONE)
    elif landed:
        _push(draft, who, target)


def _push(draft: Draft, who: Combatant, target: Combatant) -> None:
    """One square straight back, if there is room."""
    grid, here, there = draft.state.grid, body_of(who), body_of(target)
    if grid is None or here is None or there is None:
        return
    dx = (there.x >= here.x + here.size) - (there.x + there.size <= here.x)
    dy = (there.y >= here.y + here.size) - (there.y + there.size <= here.y)
    end = Body(there.x + dx, there.y + dy, there.size)
    others = occupied(other for other in draft.state.combatants.values() if other.id != target.id)
    if fits(grid, end) and others.isdisjoint(squares(end)):
        step = Mover(target.id, 2 * SQUARE_FT, (end.x, end.y))
        made = move_all(grid, {target.id: Figure(there, target.side)}, [step])[target.id]
        if made.path == ((end.x, end.y),):
            move(draft, {target.id: made.path[0]})
