"""Shorthand for writing offers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fightlog.scene.state import AnyCombatant
from fightlog_schemas.base import Command
from fightlog_schemas.offers import (
    Choice,
    ChoiceField,
    ChoicesField,
    CombatantField,
    FacesField,
    Field,
    Group,
    Offer,
    TextField,
)

MOST_TO_PICK_FROM = 24
FORMS_KEPT = 4096
"""For an `lru_cache` of offers that follow from a few values, and so are seldom made again."""


def template(command: type[Command], **fixed: Any) -> dict[str, Any]:
    """An offer's command: its type, and the values that no field asks for."""
    return {"type": command.__struct_config__.tag, **fixed}


def offer_for(
    who: AnyCombatant,
    command: type[Command],
    label: str,
    *fields: Field,
    group: Group = "action",
    weight: float = 0,
    hint: str = "",
    section: str = "",
    key: str = "",
    **fixed: Any,
) -> Offer:
    """One combatant's offer. Its usual key is the command's type, the id and the `fixed` values."""
    sent = template(command, combatant=who.id, **fixed)
    key = key or "/".join([sent["type"], who.id, *fixed.values()])
    return Offer(key, label, sent, fields, group, who.id, weight, hint, section=section)


def setting(
    key: str, label: str, who: str, command: dict[str, Any], *fields: Field, hint: str = ""
) -> Offer:
    """How one combatant is to be played from now on."""
    return Offer(f"{key}/{who}", label, command, fields, "table", who, hint=hint, policy=True)


def one_of(
    name: str, label: str, choices: Iterable[Choice] | Mapping[Any, str], default: Any = ...
) -> ChoiceField:
    """A choice from `Choice`s, or from values and their labels. The first is the usual default."""
    if isinstance(choices, Mapping):
        listed = tuple(Choice(value, text) for value, text in choices.items())
    else:
        listed = tuple(choices)
    return ChoiceField(name, label, listed, listed[0].value if default is ... else default)


def faces(dice: str) -> FacesField:
    """Where physical dice go in. `dice` says which to roll, in order."""
    return FacesField("faces", dice)


def typed_dice(name: str, label: str, default: str = "") -> TextField:
    """Dice notation that may be left empty, with the usual ones a tap away."""
    return TextField(name, label, default, ("1d4", "1d6", "1d8", "2d6", "3d6"))


def pick_from(
    name: str,
    label: str,
    among: Sequence[AnyCombatant],
    most: int = MOST_TO_PICK_FROM,
    default: str | None = None,
) -> CombatantField:
    """One of these, by default the first. With more than `most`, anyone can be picked."""
    ids = tuple(who.id for who in among)
    chosen = default if default and default in ids else ids[0]
    return CombatantField(name, label, chosen, ids if len(ids) <= most else None)


def some_of(
    name: str,
    label: str,
    among: Sequence[AnyCombatant],
    *,
    most: int | None = None,
    default: Sequence[AnyCombatant] | None = None,
) -> ChoicesField:
    """Any of these, by default all."""
    choices = tuple([Choice(who.id, who.name) for who in among])
    chosen = tuple([who.id for who in (among if default is None else default)])
    return ChoicesField(name, label, choices, chosen, most)


def rest_offers(command: type[Command], short: str, long: str) -> Iterator[Offer]:
    """For a command with a `length`, given what each restores (ALL-8)."""
    for length, hint in ("short", short), ("long", long):
        sent, label = template(command, length=length), f"{length.title()} rest"
        yield Offer(f"rest/{length}", label, sent, group="downtime", hint=hint)
