"""What games have in common between fights (ALL-8)."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from fightlog_schemas.combatants import Recruit


def leaving_behind(*conditions: str) -> Callable[[Recruit[Any]], Recruit[Any]]:
    """A `carry_over` that keeps all but these conditions."""
    passing = {name.casefold() for name in conditions}

    def carry_over(member: Recruit[Any]) -> Recruit[Any]:
        kept = tuple(name for name in member.conditions if name.casefold() not in passing)
        return replace(member, conditions=kept)

    return carry_over
