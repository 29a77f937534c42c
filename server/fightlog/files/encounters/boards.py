"""An encounter's map, and the places on it. The scene would refuse a bad one, but name no key."""

from collections.abc import Sequence

from msgspec.structs import replace

from fightlog.core.conversion import spelling, suggestion
from fightlog.scene.checks import blaming
from fightlog.scene.commands.map import check_board
from fightlog.scene.rules.positions import check_place
from fightlog_schemas.board import Board, Place, Zone, Zones
from fightlog_schemas.encounters import EncounterFile
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal


def board_of(file: EncounterFile, limits: Limits) -> Board | None:
    if file.grid and file.zones:
        raise Refusal("malformed", "Give a grid or zones, not both.")
    if file.fog and not file.grid:
        raise Refusal("malformed", "`fog` covers squares. Give a `grid` too, or remove it.")
    zones = []
    for zone in file.zones:
        with blaming(f"zones ({zone.name}), neighbours"):
            neighbours = tuple(_zone_called(name, file.zones) for name in zone.neighbours)
        zones.append(replace(zone, neighbours=neighbours))
    board = Zones(tuple(zones)) if zones else file.grid
    with blaming("zones" if zones else "grid"):
        check_board(board, limits)
    return board


def place_on(board: Board | None, place: Place, size: int) -> Place:
    if board is None:
        raise Refusal("malformed", "There is no map. Add a [grid] or [[zones]], or remove this.")
    if isinstance(board, Zones) and isinstance(place, str):
        return _zone_called(place, board.zones)
    check_place(board, place, size)
    return place


def _zone_called(name: str, zones: Sequence[Zone]) -> str:
    names = [zone.name for zone in zones]
    if name in names:
        return name
    if alike := [known for known in names if spelling(known) == spelling(name)]:
        return alike[0]
    raise Refusal("malformed", f"There is no zone `{name[:120]}`. {suggestion(name, names)}")
