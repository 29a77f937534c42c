"""Applying events to the board and its fog."""

from typing import TypeVar

from msgspec.structs import replace

from fightlog.scene.state import AnyFight
from fightlog.scene.views.fog import fitted, painted
from fightlog_schemas import map_events as ev
from fightlog_schemas.board import Fog, Grid

T = TypeVar("T")


def evolve_map(fight: AnyFight, event: ev.MapChange) -> AnyFight:
    grid, fog = fight.grid, fight.fog
    match event:
        case ev.BoardSet(board, places, wave_places):
            everyone = {k: replace(who, place=places.get(k)) for k, who in fight.combatants.items()}
            fog = fitted(Fog(fog.sight_ft), board) if fog and isinstance(board, Grid) else None
            waves = dict(fight.waves)
            for name, new in wave_places.items():
                held = zip(waves[name], new, strict=True)
                waves[name] = tuple(replace(recruit, place=place) for recruit, place in held)
            return replace(fight, board=board, combatants=everyone, fog=fog, waves=waves)
        case ev.GridResized(width, height) if grid:
            grid = replace(grid, width=width, height=height)
            fog = fog and fitted(fog, grid)
        case ev.GridEdited(drawn, erased) if grid:
            grid = replace(
                grid,
                walls=_redrawn(grid.walls, erased.walls, drawn.walls),
                doors=_redrawn(grid.doors, erased.doors, drawn.doors),
                difficult=_redrawn(grid.difficult, erased.difficult, drawn.difficult),
            )
        case ev.BackdropSet(backdrop) if grid:
            grid = replace(grid, backdrop=backdrop)
        case ev.FogSet(on, sight_ft) if grid:
            fog = fitted(Fog(sight_ft, fog.rows if fog else ()), grid) if on else None
        case ev.FogPainted(covered, boxes) if fog:
            fog = painted(fog, boxes, covered)
        case ev.Explored(boxes) if fog:
            fog = painted(fog, boxes, covered=False)
    return replace(fight, board=grid, fog=fog)


def _redrawn(were: tuple[T, ...], erased: tuple[T, ...], drawn: tuple[T, ...]) -> tuple[T, ...]:
    gone = set(erased)
    return (*(one for one in were if one not in gone), *drawn) if gone or drawn else were
