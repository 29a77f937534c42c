"""A sheet's features, with all that its class and the others bring at its level."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from fightlog.effects.game import Profile
from fightlog_schemas.effects.definitions import Definition

Find = Callable[[str], Definition | None]
T = TypeVar("T")


def features_of(profile: Profile, find: Find) -> list[Definition]:
    """Those on the sheet come first, and nothing brings a namesake of one."""
    found = [*filter(None, (find(f) if isinstance(f, str) else f for f in profile.features))]
    named = [*found]
    had = {name.casefold() for name in (*profile.without, *(one.name for one in found))}

    def bring(name: str) -> None:
        if name.casefold() not in had and (definition := find(name)):
            had.add(name.casefold())
            found.append(definition)

    if profile.character_class:
        bring(profile.character_class)
        found[len(named) :] = [one for one in found[len(named) :] if one.kind == "class"]
    usual: dict[str, list[str]] = {}
    for definition in found:
        for names in _reached(definition.brings, profile.level):
            for name in names:
                bring(name)
        for tag, by_level in definition.picks.items():
            taken = [one.name for one in named if tag.casefold() in map(str.casefold, one.tags)]
            due = usual.setdefault(tag.casefold(), [])
            due += (name for names in _reached(by_level, profile.level) for name in names)
            for name in [one for one in due if one not in taken][: max(0, len(due) - len(taken))]:
                bring(name)
    return found


def slots_at(definition: Definition, level: int) -> dict[int, int]:
    """How many it gives of each level that it gives any of."""
    *_, counts = (), *_reached(definition.slots, level)
    return {slot: count for slot, count in enumerate(counts, 1) if count}


def may_bring(definition: Definition) -> Iterator[str]:
    """At any level."""
    for by_level in (definition.brings, *definition.picks.values()):
        for names in by_level.values():
            yield from names


def _reached(by_level: Mapping[int, T], level: int) -> Iterator[T]:
    return (by_level[at] for at in sorted(by_level) if at <= level)
