"""Shorthand for writing offers."""

from collections.abc import Iterable, Mapping
from typing import Any

from fightlog_schemas.base import Command
from fightlog_schemas.offers import Choice, ChoiceField, FacesField, TextField


def template(command: type[Command], **fixed: Any) -> dict[str, Any]:
    """An offer's command: its type, and the values that no field asks for."""
    return {"type": command.__struct_config__.tag, **fixed}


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


def typed_dice(name: str, label: str) -> TextField:
    """Dice notation that may be left empty, with the usual ones a tap away."""
    return TextField(name, label, "", ("1d4", "1d6", "1d8", "2d6", "3d6"))
