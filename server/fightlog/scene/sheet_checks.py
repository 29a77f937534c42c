"""Checks on a sheet, so that what would fail in mid-fight is refused as it is written.

A message names the entry and puts the key in backticks, which lets a form point at the field.
"""

from collections.abc import Iterable

from fightlog.core.notation import Expression, maximum, parse
from fightlog.core.notation.tree import Constant, Negation, Pool
from fightlog_schemas.refusals import Refusal


def check_dice(entry: str, /, **dice: str | None) -> None:
    """Refuse, of an entry's dice by their keys, any that some throw would leave with no result."""
    for key, notation in dice.items():
        try:
            expression = parse(notation or "0")
            maximum(expression)
        except Refusal as refusal:
            raise Refusal(refusal.reason, f"{entry}, `{key}`: {refusal.message}") from None
        if _may_divide_by_zero(expression):
            raise Refusal("illegal", f"{entry}, `{key}`: {notation} could divide by zero.")


def check_names(key: str, names: Iterable[str]) -> None:
    """Commands pick an entry by its name in any letter case, so each must have its own."""
    seen = set()
    for name in names:
        if not name.strip():
            raise Refusal("illegal", f"One of its `{key}` has a blank name.")
        if name.casefold() in seen:
            raise Refusal("illegal", f"{name} is listed twice in `{key}`.")
        seen.add(name.casefold())


def _may_divide_by_zero(expression: Expression) -> bool:
    if isinstance(expression, Constant | Pool):
        return False
    if isinstance(expression, Negation):
        return _may_divide_by_zero(expression.operand)
    return _may_divide_by_zero(expression.first) or any(
        _may_divide_by_zero(part)
        or (sign == "/" and -maximum(Negation(part)) <= 0 <= maximum(part))
        for sign, part in expression.rest
    )
