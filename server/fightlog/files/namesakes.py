"""Adding creatures to others that may have the same names, so that none is lost unasked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct, to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from fightlog.core.conversion import spelling
from fightlog.files.creatures import name_key
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.reference import OnClash

_NUMBER = re.compile(r" \(\d+\)$")
_LONGEST_STEM = 110
"""It leaves room in a name for a number."""

Outcome = Literal["added", "replaced", "skipped", "already_held"]


class Placement(Struct, frozen=True):
    """What became of an added creature. `creature` has the name that it is to be found under.

    `namesake` is the different creature that held its name before any was added.
    """

    outcome: Outcome
    creature: StatBlock
    namesake: StatBlock | None = None


def place(
    held: Iterable[StatBlock], additions: Sequence[StatBlock], on_clash: OnClash = "keep_both"
) -> Iterator[Placement]:
    """One for each addition. Those that share a name with each other are always all kept.

    Placing the same creatures again adds nothing, so a request can safely be sent twice.
    """
    names = _Names(held, reserved=(one.name for one in additions))
    claimed: set[str] = set()
    for incoming in additions:
        key = _key(incoming.name)
        holder = names.holder(incoming.name)
        namesake = None if key in claimed else holder
        if holder is None:
            claimed.add(key)
            yield Placement("added", names.hold(incoming))
        elif _statistics(holder) == _statistics(incoming):
            claimed.add(key)
            yield Placement("already_held", holder)
        elif namesake and on_clash == "replace":
            claimed.add(key)
            successor = replace(incoming, name=namesake.name)
            yield Placement("replaced", names.hold(successor), namesake)
        elif twin := names.numbered_twin(incoming):
            yield Placement("already_held", twin)
        elif namesake and on_clash == "skip":
            yield Placement("skipped", incoming, namesake)
        else:
            numbered = replace(incoming, name=names.next_free(incoming.name))
            yield Placement("added", names.hold(numbered), namesake)


class _Names:
    """Who holds each name. A numbered name is never one of those `reserved`."""

    def __init__(self, held: Iterable[StatBlock], reserved: Iterable[str]) -> None:
        self._holders: dict[str, StatBlock] = {}
        self._numbered: dict[tuple[str, bytes], StatBlock] = {}
        self._numbers: dict[str, Iterator[int]] = {}
        self._reserved = set(map(_key, reserved))
        for creature in held:
            self.hold(creature)

    def holder(self, name: str) -> StatBlock | None:
        return self._holders.get(_key(name))

    def hold(self, creature: StatBlock) -> StatBlock:
        self._holders[_key(creature.name)] = creature
        if _NUMBER.search(creature.name):
            self._numbered[_key(_stem(creature.name)), _statistics(creature)] = creature
        return creature

    def numbered_twin(self, creature: StatBlock) -> StatBlock | None:
        """The same creature, kept under a number after an earlier clash."""
        twin = self._numbered.get((_key(_stem(creature.name)), _statistics(creature)))
        return twin if twin and self.holder(twin.name) is twin else None

    def next_free(self, name: str) -> str:
        stem = _stem(name)
        names = (f"{stem} ({n})" for n in self._numbers.setdefault(_key(stem), count(2)))
        return next(n for n in names if not self.holder(n) and _key(n) not in self._reserved)


def _key(name: str) -> str:
    """Two names clash if either a search or an encounter file would take one for the other."""
    return spelling(name_key(name))


def _stem(name: str) -> str:
    return _NUMBER.sub("", name)[:_LONGEST_STEM]


def _statistics(creature: StatBlock) -> bytes:
    # A table of levels has numbers for keys, which cannot be put in order as they are.
    plain = to_builtins(replace(creature, name=""), str_keys=True)
    return encode(plain, order="deterministic")
