"""Finding places for combatants: free ones, from which they can get to each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from fightlog.scene.board import Body, fits
from fightlog.scene.board.geometry.enclosures import Regions, regions_of
from fightlog.scene.board.moves.placing import FreeSquares, usual_square
from fightlog.scene.board.zones import zone_groups
from fightlog.scene.rules.positions import is_on
from fightlog.scene.state import AnyCombatant
from fightlog_schemas.base import Side
from fightlog_schemas.board import Board, Grid, Place, Zones
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.refusals import Refusal


class Token(Struct, frozen=True):
    """A `place` that somebody chose on this board holds, even if it is cut off from the rest."""

    name: str
    side: Side
    size: int
    place: Place | None
    is_chosen: bool = True


def token_of(who: AnyCombatant | Recruit[Any]) -> Token:
    return Token(who.name, who.side, who.size, who.place)


def find_places(
    board: Board | None, present: Iterable[AnyCombatant], newcomers: Sequence[Token]
) -> Sequence[Place | None]:
    """Each newcomer's: the one that it asks for, or one near it, or else on its side's half."""
    if board is None or not newcomers:
        return [None] * len(newcomers)
    staying = [token_of(who) for who in present if who.place and is_on(board, who.place, who.size)]
    if isinstance(board, Zones):
        return _in_zones(board, staying, newcomers)
    try:
        return _on_grid(board, staying, newcomers)
    except Refusal:  # The small may have taken the only squares on which the large fit.
        return _on_grid(board, staying, newcomers, largest_first=True)


def _in_zones(zones: Zones, staying: Sequence[Token], newcomers: Sequence[Token]) -> list[Place]:
    names = [zone.name for zone in zones.zones]
    placed = [one for one in (*staying, *newcomers) if one.place in names]
    first = min(placed, key=lambda one: one.side != "party", default=None)
    groups = (group for group in zone_groups(zones) if first is None or first.place in group)
    linked = max(groups, key=len)
    usual = {"party": linked[0], "foes": linked[-1]}
    return [one.place if one.place and one.place in names else usual[one.side] for one in newcomers]


def _on_grid(
    grid: Grid, staying: Sequence[Token], newcomers: Sequence[Token], *, largest_first: bool = False
) -> list[Place]:
    regions = regions_of(grid)
    common = _common_region(grid, regions, [*staying, *newcomers])
    free = FreeSquares(grid, filter(None, map(_body, staying)))

    def region_for(one: Token) -> int:
        return regions.at(body.square) if (body := _chosen(grid, one)) else common

    # Those who can have just what they ask for go first, lest another is put there.
    found: dict[int, Place] = {}
    for number, one in enumerate(newcomers):
        body = _chosen(grid, one) if largest_first else _body(one)
        if body and free.take(body, regions.places(region_for(one))):
            found[number] = body.square

    leaders = (_chosen(grid, one) for one in newcomers if one.side == "party")
    leader = next((body.square for body in leaders if body), None)
    usual = {
        "party": leader or usual_square(grid, "party", common),
        "foes": usual_square(grid, "foes", common),
    }
    queue = list(enumerate(newcomers))
    if largest_first:
        queue.sort(key=lambda numbered: -numbered[1].size)
    for number, one in queue:
        if number not in found:
            wanted = _body(one) or Body(*usual[one.side], one.size)
            within = (regions.places(region) for region in (region_for(one), common))
            tries = (free.take_near(wanted, places) for places in within)
            if (square := next(filter(None, tries), None)) is None:
                why = "There is no room left on the part of the map that the others can reach."
                raise Refusal("illegal", f"{one.name}: {why}")
            found[number] = square
    return [found[number] for number in range(len(newcomers))]


def _common_region(grid: Grid, regions: Regions, everyone: Sequence[Token]) -> int:
    """Where most of the party are. With none placed: where most foes are, if the rest fit there."""
    held: dict[Side, Counter[int]] = {"party": Counter(), "foes": Counter()}
    needed = 0
    for one in everyone:
        needed += one.size**2
        if body := _chosen(grid, one):
            held[one.side][regions.at(body.square)] += 1
    if held["party"]:
        return held["party"].most_common(1)[0][0]
    return regions.first_to_hold(needed, (region for region, _ in held["foes"].most_common()))


def _body(one: Token) -> Body | None:
    return Body(*one.place, one.size) if isinstance(one.place, tuple) else None


def _chosen(grid: Grid, one: Token) -> Body | None:
    return body if one.is_chosen and (body := _body(one)) and fits(grid, body) else None
