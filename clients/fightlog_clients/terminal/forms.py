"""Filling in an offer, a field at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fightlog_clients.terminal.cards import place_in_words
from fightlog_clients.terminal.console import Keyboard, show
from fightlog_schemas.board import Zones
from fightlog_schemas.offers import (
    Choice,
    ChoiceField,
    ChoicesField,
    CombatantField,
    FacesField,
    Field,
    NumberField,
    PlaceField,
    TextField,
)
from fightlog_schemas.views import View

_FUDGE_FACES = {"+": "1", "-": "-1"}
_MOST_SUGGESTED = 10


class Cancelled(Exception):
    pass


class InvalidAnswer(Exception):
    """An answer that the field cannot take. The message says what it can."""


class Form:
    """An empty line takes the default, `!` takes all that are left, and `/` gives up."""

    def __init__(self, keyboard: Keyboard, view: View, takes_faces: bool) -> None:
        self.values: dict[str, Any] = {}
        self.faces: list[int] = []
        self._keyboard = keyboard
        self._view = view
        self._takes_faces = takes_faces
        self._takes_defaults = False

    async def fill(self, fields: Iterable[Field]) -> None:
        for field in fields:
            if self._takes_defaults or (_needs_physical_dice(field) and not self._takes_faces):
                continue
            value = await self._ask(field)
            if isinstance(field, FacesField):
                self.faces += value
                continue
            self.values[field.name] = value
            for choice in _picked(self._view, field, value):
                await self.fill(choice.fields)

    async def _ask(self, field: Field) -> Any:
        if isinstance(field, TextField) and field.multiline:
            return await self._lines(field)
        choices = _choices(self._view, field)
        if len(choices) == 1 and not isinstance(field, ChoicesField):
            return field.default
        show(*(f"  {number:>4}) {choice.label}" for number, choice in enumerate(choices, 1)))
        if isinstance(field, TextField) and 0 < len(field.suggestions) <= _MOST_SUGGESTED:
            show(f"  Such as: {', '.join(field.suggestions)}")
        default = default_in_words(self._view, field) or "none"
        while True:
            show(f"{field.label}? [{default}]")
            typed = await self._keyboard.line()
            if typed == "/":
                raise Cancelled
            if typed in ("", "!"):
                self._takes_defaults = typed == "!"
                return field.default
            try:
                return _read(field, choices, typed)
            except InvalidAnswer as invalid:
                show(f"{invalid} Or type / to go back.")

    async def _lines(self, field: TextField) -> str:
        show(f"{field.label}? End with a line that has only a full stop. [{field.default}]")
        lines: list[str] = []
        while (typed := await self._keyboard.line()) != ".":
            if typed == "/":
                raise Cancelled
            if typed in ("", "!") and not lines:
                self._takes_defaults = typed == "!"
                break
            lines.append(typed)
        return "\n".join(lines) or field.default


def default_in_words(view: View, field: Field) -> str:
    if _choices(view, field):
        return ", ".join(choice.label for choice in _picked(view, field, field.default))
    if isinstance(field, PlaceField):
        return place_in_words(field.default)
    return str(field.default) if isinstance(field, NumberField | TextField) else ""


def has_area(fields: Iterable[Field]) -> bool:
    """Whether any way of filling them in lays an area."""
    return any(
        any(has_area(choice.fields) for choice in field.choices)
        if isinstance(field, ChoiceField | ChoicesField)
        else isinstance(field, CombatantField | PlaceField) and field.area
        for field in fields
    )


def defaults_in_play(view: View, fields: Iterable[Field]) -> Iterator[Field]:
    """Each field, and those that its default brings with it."""
    for field in fields:
        yield field
        for choice in _picked(view, field, field.default):
            yield from defaults_in_play(view, choice.fields)


def _choices(view: View, field: Field) -> Sequence[Choice]:
    match field:
        case ChoiceField() | ChoicesField():
            return field.choices
        case CombatantField(among=among):
            keys = (key for key in among or view.roster if key in view.cards)
            return [Choice(key, view.cards[key].name) for key in keys]
        case PlaceField() if isinstance(view.board, Zones):
            return [Choice(zone.name, zone.name) for zone in view.board.zones]
    return ()


def _picked(view: View, field: Field, value: Any) -> list[Choice]:
    values = value if isinstance(field, ChoicesField) else [value]
    return [choice for choice in _choices(view, field) if choice.value in values]


def _read(field: Field, choices: Sequence[Choice], typed: str) -> Any:
    match field:
        case ChoicesField():
            if typed.casefold() == "none":
                return []
            words = typed.split() if typed.replace(" ", "").isdecimal() else typed.split(",")
            values = list(dict.fromkeys(_one_of(choices, word.strip()) for word in words))
            if field.most is not None and len(values) > field.most:
                raise InvalidAnswer(f"Pick at most {field.most}.")
            return values
        case _ if choices:
            return _one_of(choices, typed)
        case NumberField(minimum=least, maximum=most):
            if len(numbers := _numbers(typed)) != 1 or not least <= numbers[0] <= most:
                raise InvalidAnswer(f"Type a whole number from {least:,} to {most:,}.")
            return numbers[0]
        case PlaceField():
            if len(square := _numbers(typed)) != 2:
                raise InvalidAnswer("Type a column and a row, such as 4,7.")
            return square
        case FacesField():
            if not (faces := _numbers(typed, _FUDGE_FACES)):
                raise InvalidAnswer("Type each die's face, such as 3 4.")
            return faces
    return typed


def _one_of(choices: Sequence[Choice], typed: str) -> Any:
    """By number, by label, or by a part of just one label."""
    wanted = typed.casefold()
    for found in (
        [choice for number, choice in enumerate(choices, 1) if str(number) == wanted],
        [choice for choice in choices if choice.label.casefold() == wanted],
        [choice for choice in choices if wanted in choice.label.casefold()],
    ):
        if len(found) == 1:
            return found[0].value
    raise InvalidAnswer(f"Type a number from 1 to {len(choices)}, or a name that fits only one.")


def _numbers(typed: str, signs: dict[str, str] | None = None) -> list[int]:
    """None at all, unless every word is one."""
    try:
        return [int((signs or {}).get(word, word)) for word in re.findall(r"[^\s,;()]+", typed)]
    except ValueError:
        return []


def _needs_physical_dice(field: Field) -> bool:
    """A choice of one's own dice that is already made can still be unmade."""
    return isinstance(field, FacesField) or (field.name == "own_dice" and not field.default)
