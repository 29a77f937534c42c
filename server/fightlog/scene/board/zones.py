"""Fights with no grid: named zones and the borders between them."""

from collections import deque
from functools import lru_cache

from fightlog_schemas.board import Zones


def zone_neighbours(zones: Zones, name: str) -> tuple[str, ...]:
    """The zones that border this one, in the board's order. An unknown zone has none."""
    return _borders(zones).get(name, ())


def zone_route(zones: Zones, start: str, goal: str) -> tuple[str, ...] | None:
    """The zones entered on a shortest way: without `start`, so its length counts the borders."""
    return _routes(_borders(zones), start, goal).get(goal)


def zone_groups(zones: Zones) -> list[list[str]]:
    """The zones that can be reached from one another, each group in the board's order."""
    borders = _borders(zones)
    groups: list[list[str]] = []
    for start in borders:
        if not any(start in group for group in groups):
            reached = _routes(borders, start, None)
            groups.append([name for name in borders if name in reached])
    return groups


def _routes(
    borders: dict[str, tuple[str, ...]], start: str, goal: str | None
) -> dict[str, tuple[str, ...]]:
    routes: dict[str, tuple[str, ...]] = {start: ()} if start in borders else {}
    waiting = deque(routes)
    while waiting and goal not in routes:
        here = waiting.popleft()
        for there in borders[here]:
            if there not in routes:
                routes[there] = (*routes[here], there)
                waiting.append(there)
    return routes


@lru_cache(64)
def _borders(zones: Zones) -> dict[str, tuple[str, ...]]:
    names = dict.fromkeys(zone.name for zone in zones.zones)
    listed = {(zone.name, other) for zone in zones.zones for other in zone.neighbours}
    return {
        name: tuple(
            other
            for other in names
            if other != name and ((name, other) in listed or (other, name) in listed)
        )
        for name in names
    }
