"""Finding the installed rulesets, and the one that a log or an opening names."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from threading import Lock
from typing import cast

from msgspec import Raw, Struct
from msgspec.json import Decoder

from fightlog.core.chain import BrokenLog, next_commit
from fightlog.core.decoding import decode
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.base import Id
from fightlog_schemas.log import NO_HASH, Commit
from fightlog_schemas.refusals import Refusal

Rulesets = Mapping[str, AnyRuleset]


class _NamesRuleset(Struct):
    ruleset: Id | None = None


_OPENING = Decoder(_NamesRuleset)
_FIRST_COMMIT = Decoder(Commit[_NamesRuleset])


class _Installed(Rulesets):
    """Each is imported when it is first asked for, since most commands and tables need only one."""

    def __init__(self) -> None:
        self._points = entry_points(group="fightlog.rulesets")
        self._found: dict[str, AnyRuleset] = {}
        self._importing = Lock()

    def __getitem__(self, name: str) -> AnyRuleset:
        if name not in self._found:
            alike = map(self._load, self._points.select(name=name))
            found = [one for one in alike if one.id == name]
            self._found[name] = found[0] if found else self._all[name]
        return self._found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @cached_property
    def _all(self) -> Rulesets:
        found = map(self._load, self._points)
        return {ruleset.id: ruleset for ruleset in sorted(found, key=lambda ruleset: ruleset.id)}

    def _load(self, point: EntryPoint) -> AnyRuleset:
        """Rulesets share packages, and two threads that import one can each get half of it."""
        with self._importing:
            return cast(AnyRuleset, point.load())


@cache
def installed() -> Rulesets:
    """Every ruleset in the entry point group `fightlog.rulesets`, ours and strangers' alike."""
    return _Installed()


def named(rulesets: Rulesets, name: str) -> AnyRuleset:
    if ruleset := rulesets.get(name.strip().casefold()):
        return ruleset
    close = get_close_matches(name.casefold(), rulesets, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"Installed: {', '.join(rulesets)}."
    raise Refusal("not_found", f"There is no ruleset called {name!r}. {hint}")


def of_opening(rulesets: Rulesets, opening: bytes | Raw) -> AnyRuleset:
    return named(rulesets, decode(_OPENING, opening, "The encounter").ruleset or "")


def of_log(rulesets: Rulesets, first_commit: bytes) -> AnyRuleset:
    for event in next_commit(_FIRST_COMMIT, first_commit, 0, NO_HASH).events:
        if event.ruleset:
            return named(rulesets, event.ruleset)
    raise BrokenLog(1, "it does not open an encounter.")
