"""Dice that definitions call for, rolled in the game's own way."""

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.game import game_of
from fightlog.effects.query.modifiers import Modified
from fightlog.effects.query.scope import Scope
from fightlog.scene.state import AnyDraft
from fightlog_schemas.base import GM
from fightlog_schemas.terms import Term, Total


def throw(draft: AnyDraft, roller: str | None, purpose: str, notation: str) -> Total:
    """With no roller, or one who has left, they are the GM's dice."""
    if not notation:
        return Total.of()
    roller = roller if roller in draft.state.combatants else None
    if own_way := game_of(draft.state).dice:
        return own_way(draft, roller, purpose, notation)
    return draft.dice.roll(notation, roller or GM.seat, purpose)


def throw_amount(
    draft: AnyDraft, roller: str | None, purpose: str, amount: str, scope: Scope, rule: str
) -> Total:
    notation, terms = amounts.split(amount, scope.value, rule)
    return throw(draft, roller, purpose, notation).plus(*terms).under(rule)


def as_term(total: Total, why: Term) -> Term:
    """A whole roll as one term, which names the definition behind it."""
    return replace(why, value=total.value, dice=total.dice)


def added_terms(
    draft: AnyDraft, roller: str, modified: Modified, purpose: str = "bonus"
) -> list[Term]:
    """All that modifiers add to a roll, with their dice thrown."""
    rolled = (as_term(throw(draft, roller, purpose, one.dice), one.why) for one in modified.dice)
    return [*modified.flat, *rolled]
