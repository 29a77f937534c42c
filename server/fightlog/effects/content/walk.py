"""Going through all that is nested in a definition, and its hash."""

from collections.abc import Iterator
from hashlib import sha256
from typing import TypeVar

import msgspec

from fightlog.core.cache import remembered
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Data

T = TypeVar("T")

RULE_PREFIX = "FX-"


def parts(whole: object, kind: type[T]) -> Iterator[T]:
    """Each part of that type, the whole included, outermost first."""
    if isinstance(whole, kind):
        yield whole
    if isinstance(whole, Data):
        whole = msgspec.structs.astuple(whole)
    if isinstance(whole, tuple):
        for inner in whole:
            if inner and isinstance(inner, Data | tuple):
                yield from parts(inner, kind)


@remembered
def key_of(definition: Definition) -> str:
    plain = msgspec.to_builtins(definition, str_keys=True)  # A table of levels has numbers as keys.
    return sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()[:16]


def rule_of(definition: Definition) -> str:
    """What its lines and terms cite, for Why to find its text by."""
    return definition.rule or RULE_PREFIX + key_of(definition)
