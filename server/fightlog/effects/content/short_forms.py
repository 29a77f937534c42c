"""The steps that a sheet's own keys are a short way to write. An empty key gives none."""

from functools import lru_cache

from fightlog.core.notation import parse
from fightlog_schemas.effects.definitions import Apply, Damage, Definition, Heal
from fightlog_schemas.refusals import Refusal


@lru_cache(4096)
def amount_of(dice: str) -> str:
    """Dice as a person typed them, as a step has them."""
    try:
        return str(parse(dice)).casefold()
    except Refusal:
        # A sheet in an old log may never have been vetted. Using it says what is wrong.
        return "0"


def damage_step(dice: str | int | None, kind: str | None = None) -> tuple[Damage, ...]:
    return (Damage(amount_of(str(dice)), kind or None),) if dice else ()


def heal_step(dice: str | int | None) -> tuple[Heal, ...]:
    return (Heal(amount_of(str(dice))),) if dice else ()


def condition_step(
    condition: str | Definition | None, length: int | None, unit: str = "rounds"
) -> tuple[Apply, ...]:
    """With no length, it lasts until it is removed."""
    return (Apply(condition, f"{length} {unit}" if length else None),) if condition else ()
