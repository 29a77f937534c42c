"""The dice chain, advantage, checks and saves, and help with them (CB-17 to CB-19, ALL-10)."""

from collections.abc import Iterable, Sequence
from typing import get_args

from fightlog.rulesets.candlebre.clock.tasks import (
    ApplyHit,
    AttackRoll,
    Cast,
    HelpUse,
    Manoeuvre,
    TakeTest,
)
from fightlog.rulesets.candlebre.combat.conditions import HELPED, in_force, since
from fightlog.rulesets.candlebre.events import Tested
from fightlog.rulesets.candlebre.options import Edge
from fightlog.rulesets.candlebre.sheet.sheet import ChainDie, save_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import ask, faces, meets, relieve, roll
from fightlog_schemas.creatures import Ability
from fightlog_schemas.prompts import Answer, Reply
from fightlog_schemas.terms import Term, Total

DICE_CHAIN: tuple[int, ...] = get_args(ChainDie)

Reason = tuple[Edge | None, str, int | None]
"""An advantage or a disadvantage, what gives it, and the commit that caused it."""
_LABELS: dict[HelpUse, str] = {
    "advantage": "Advantage",
    "step": "Roll a d24",
    "keep": "Keep it for my action",
}


def step_up(sides: int) -> int:
    """The next die of the chain (CB-18). Nothing is above a d30."""
    return next((die for die in DICE_CHAIN if die > sides), sides)


def dice_for(sides: int, reasons: Iterable[Reason]) -> str:
    """Any advantage and any disadvantage cancel out."""
    edges = {edge for edge, _, _ in reasons if edge}
    if len(edges) != 1:
        return f"1d{sides}"
    return f"2d{sides}kh1" if "advantage" in edges else f"2d{sides}kl1"


def explained(reasons: Iterable[Reason]) -> list[Term]:
    return [Term(f"{edge}: {why}", 0, "CB-17", seq) for edge, why, seq in reasons if edge]


def bonus_dice(fight: Fight, who: Combatant) -> list[tuple[str, str, int | None]]:
    """The dice that conditions such as Blessed add to attacks and saves."""
    return [(r.bonus, r.name, seq) for r, seq in in_force(who, fight.options) if r.bonus]


def bonus_terms(draft: Draft, who: Combatant, purpose: str = "bonus") -> list[Term]:
    rolled = [
        (draft.dice.roll(dice, who.id, purpose), name, seq)
        for dice, name, seq in bonus_dice(draft.state, who)
    ]
    return [Term(name, total.value, "CB-17", seq, total.dice) for total, name, seq in rolled]


def check_reasons(fight: Fight, who: Combatant, aid: HelpUse | None = None) -> list[Reason]:
    reasons: list[Reason] = [(r.checks, r.name, seq) for r, seq in in_force(who, fight.options)]
    if aid == "advantage":
        reasons.append(("advantage", HELPED, since(who, HELPED)))
    return reasons


def check_dice(fight: Fight, who: Combatant, aid: HelpUse | None = None) -> str:
    """CB-19"""
    return dice_for(step_up(20) if aid == "step" else 20, check_reasons(fight, who, aid))


def save_reasons(fight: Fight, who: Combatant, ability: Ability) -> list[Reason] | None:
    """None when a condition makes it fail outright."""
    rules = in_force(who, fight.options)
    if ability in ("strength", "dexterity") and any(rule.fails_body_saves for rule, _ in rules):
        return None
    return [(r.dexterity_saves, r.name, seq) for r, seq in rules if ability == "dexterity"]


def roll_check(
    draft: Draft,
    who: Combatant,
    terms: Iterable[Term],
    purpose: str = "check",
    aid: HelpUse | None = None,
) -> Total:
    """Help serves one roll. It outlasts a secret one, which its ending would give away."""
    aid = aid if who.condition(HELPED) else None
    terms = *terms, *explained(check_reasons(draft.state, who, aid))
    if aid == "step":
        terms += (Term(f"a d{step_up(20)}: {HELPED}", 0, "CB-19", since(who, HELPED)),)
    total = roll(draft, who.id, purpose, check_dice(draft.state, who, aid), *terms)
    if aid in ("advantage", "step") and purpose != "secret":
        relieve(draft, who.id, HELPED)
    return total


def roll_save(
    draft: Draft, who: Combatant, ability: Ability, purpose: str = "save"
) -> Total | None:
    if (reasons := save_reasons(draft.state, who, ability)) is None:
        return None
    terms = *save_terms(who.sheet, ability), *explained(reasons)
    total = roll(draft, who.id, purpose, dice_for(20, reasons), *terms)
    # A secret roll must not shift the faces that the player will see later.
    return total.plus(*bonus_terms(draft, who, "secret" if purpose == "secret" else "bonus"))


def passes(fight: Fight, total: Total | None, dc: int) -> bool:
    return total is not None and meets(total.value, dc, fight.options.ties_succeed)


def saves(
    draft: Draft, who: Combatant, ability: Ability, dc: Total, against: str, why: str = ""
) -> bool:
    total = roll_save(draft, who, ability)
    passed = passes(draft.state, total, dc.value)
    test = f"{ability.title()} save {why}".strip()
    draft.record(Tested(who.id, test, passed, total, dc, "CB-17", against))
    return passed


def asks_for_dice(
    draft: Draft,
    who: Combatant,
    task: AttackRoll | ApplyHit | Cast,
    question: str,
    dice: Sequence[str],
) -> bool:
    """Each roll is asked for by itself, so that no face entered for one is spent on another."""
    if task.asked or not who.sheet.own_dice:
        return False
    if rolled := [notation for notation in dice if "d" in notation.casefold()]:
        ask(draft, who.id, question, [Reply("roll", "Roll", (faces(", ".join(rolled)),))], task)
    return bool(rolled)


def chooses_help(who: Combatant) -> bool:
    return who.player is not None and who.condition(HELPED) is not None


def usual_help(who: Combatant) -> HelpUse | None:
    """What a creature takes, and anyone on a roll that they do not see."""
    return "advantage" if who.condition(HELPED) else None


def help_chosen(answer: Answer) -> HelpUse | None:
    return next((use for use in _LABELS if use == answer.reply), None)


def ask_about_help(
    draft: Draft, who: Combatant, roll: str, task: Manoeuvre | TakeTest, rolls_next: bool = True
) -> None:
    """Help ends with its owner's action, so it can be kept only from a roll outside that."""
    if isinstance(task, TakeTest):
        is_own_action = holds = bool(task.attempt)
    else:
        is_own_action, holds = task.combatant == who.id, True
    replies = [
        Reply(use, label, (faces(check_dice(draft.state, who, use)),) if rolls_next else ())
        for use, label in _LABELS.items()
        if use != "keep" or not is_own_action
    ]
    question = f"{roll}. You have help: how do you use it?"
    ask(draft, who.id, question, replies, task, rule="CB-19", holds=holds)
