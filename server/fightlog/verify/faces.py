"""Finding the dice inside an event or a state, whichever ruleset shaped it."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import astuple

from fightlog_schemas.terms import Die, Sides, Source

Face = tuple[Sides, int, Source]


def faces_in(value: object) -> Iterator[Face]:
    if isinstance(value, Die):
        yield value.sides, value.face, value.source
    elif isinstance(value, Struct):
        yield from faces_in(astuple(value))
    elif isinstance(value, Mapping):
        yield from faces_in(tuple(value.values()))
    elif isinstance(value, tuple | list):
        for item in value:
            if not isinstance(item, str | int | None):
                yield from faces_in(item)
