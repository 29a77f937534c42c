"""Who throws the dice of a blow, since foes never do (ND-8, ND-10)."""

from msgspec.structs import replace

from fightlog import effects, scene
from fightlog.rulesets.notdnd.state import Draft, Fight, character
from fightlog_schemas.base import GM
from fightlog_schemas.effects.work import DamageRoll, Harm, Moment
from fightlog_schemas.terms import Total

STAKES = "stakes"
"""The tag of damage that is the stated price of a failure. Whoever failed rolls it."""


def dice(draft: Draft, roller: str | None, purpose: str, notation: str) -> Total:
    who = character(draft.state, roller)
    return draft.dice.roll(notation, who.id if who else GM.seat, purpose)


def throw_damage(draft: Draft, task: DamageRoll) -> list[Harm]:
    """A critical adds nothing (ND-7)."""
    payer, thrown = _payer(draft.state, task.moment), list[Harm]()
    roller, purpose = (payer, STAKES) if payer else (task.moment.actor, "damage")
    for harm in task.moment.damage:
        total = dice(draft, roller, purpose, harm.dice) if harm.dice else Total.of()
        if payer:
            total = Total.of(*(replace(t, rule="ND-8", seq=task.use.cause) for t in total.terms))
        if roller in draft.state.combatants:
            total = total.plus(*scene.take_bonuses(draft, roller or "", purpose))
        thrown.append(effects.with_total(harm, total))
    return thrown


def wound(draft: Draft, moment: Moment, total: Total) -> None:
    assert moment.victim
    roller = _payer(draft.state, moment) or effects.thrower(total, moment.actor)
    scene.lose(draft, moment.victim, "hp", total, moment.actor, roller)


def _payer(fight: Fight, moment: Moment) -> str | None:
    return moment.victim if STAKES in moment.tags and character(fight, moment.victim) else None
