"""A scroll of any spell, made from the spell and the blank scroll of its level."""

from collections.abc import Callable

from msgspec.structs import replace

from fightlog_schemas.effects.definitions import Definition, Trigger
from fightlog_schemas.effects.predicates import If

_PREFIX = "Scroll of "
_LEVELS = ("Cantrip", "1st", "2nd", "3rd", *(f"{level}th" for level in range(4, 10)))


def scroll_named(name: str, find: Callable[[str], Definition | None]) -> Definition | None:
    if not name.casefold().startswith(_PREFIX.casefold()):
        return None
    wanted = name[len(_PREFIX) :]
    spell = None if _PREFIX.casefold() in wanted.casefold() else find(wanted)
    if spell is None or spell.kind != "spell" or spell.level is None:
        return None
    if (blank := find(f"Spell Scroll ({_LEVELS[spell.level]})")) is None:
        return None
    title = _PREFIX + spell.name
    on_reading = () if spell.no_effect else (_only_for(title, one) for one in blank.triggers)
    return replace(
        spell,
        name=title,
        note=f"{blank.note} {spell.note}".strip(),
        tags=(*spell.tags, *blank.tags, f"casts {spell.name.casefold()}"),
        triggers=(*spell.triggers, *on_reading),
        dc=blank.dc,
        attack_bonus=blank.attack_bonus,
        uses=blank.uses,
        refill=blank.refill,
    )


def _only_for(title: str, trigger: Trigger) -> Trigger:
    """Its reader may carry other scrolls."""
    return replace(trigger, if_=replace(trigger.if_ or If(), named=(title,)))
