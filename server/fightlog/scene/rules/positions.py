"""Where combatants stand, and whom the party can see from there."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fightlog.scene.board import Body, at_door, fits, seen_by, squares
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog.scene.views.fog import doors_in_view, explored, shows
from fightlog.scene.views.visibility import board_as_known, controls
from fightlog_schemas.base import Actor
from fightlog_schemas.board import Board, Grid, Place, Square, Zones
from fightlog_schemas.map_events import Explored
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import DoorUsed, Moved, SightChanged


def body_of(who: AnyCombatant) -> Body | None:
    """Its footprint on a grid, if it stands on one."""
    place = who.place
    return Body(place[0], place[1], who.size) if isinstance(place, tuple) else None


def occupied(combatants: Iterable[AnyCombatant]) -> set[Square]:
    """The fallen block nobody."""
    bodies = (body_of(who) for who in combatants if not who.down)
    return {square for body in bodies if body for square in squares(body)}


def is_on(board: Board | None, place: Place, size: int = 1) -> bool:
    if isinstance(board, Grid):
        return isinstance(place, tuple) and fits(board, Body(*place, size))
    return board is not None and any(zone.name == place for zone in board.zones)


def check_place(board: Board | None, place: Place, size: int = 1) -> None:
    """Refuse a place that is not on this board."""
    if board is None:
        raise Refusal("illegal", "This fight has no map, so nobody has a place.")
    if is_on(board, place, size):
        return
    if isinstance(board, Zones):
        names = ", ".join(zone.name for zone in board.zones)
        raise Refusal("illegal", f"The place must be one of the zones: {names}.")
    last = f"[{board.width - size}, {board.height - size}]"
    raise Refusal("illegal", f"The place must be a square from [0, 0] to {last}.")


def blocks_sight(fight: AnyFight) -> bool:
    grid = fight.grid
    return grid is not None and bool(grid.walls or grid.doors or fight.fog)


def move(draft: AnyDraft, places: Mapping[str, Place]) -> None:
    """Move combatants all at once, and let the party look about."""
    if places:
        draft.record(Moved(dict(places)))
        look(draft)


def look(draft: AnyDraft) -> None:
    """The players see only the foes that someone in the party can see, and none under fog."""
    fight = draft.state
    if not isinstance(grid := fight.board, Grid) or not blocks_sight(fight):
        return
    party, foes = [], {}
    for who in fight.combatants.values():
        if who.side == "party":
            party.append(who)
        elif body := body_of(who):
            foes[who.id] = body
    # With nobody left standing, the table still watches from where they fell.
    standing = [who for who in party if not who.down]
    watchers = [body for who in standing or party if (body := body_of(who))]
    seen = seen_by(grid, watchers, foes) if grid.walls or grid.doors else set(foes)
    if fight.fog and fight.fog.sight_ft and (found := explored(grid, fight.fog, watchers)):
        draft.record(Explored(found))
    if fog := draft.state.fog:
        seen = {foe for foe in seen if any(shows(fog, square) for square in squares(foes[foe]))}
    for foe in foes:
        if fight.combatants[foe].in_sight != (foe in seen):
            draft.record(SightChanged(foe, foe in seen))


def clear_the_view(draft: AnyDraft) -> None:
    """Once the last wall or the fog has gone, everyone is in sight."""
    if not blocks_sight(draft.state):
        everyone = draft.state.combatants.values()
        draft.record(*(SightChanged(who.id, True) for who in everyone if not who.in_sight))


def use_door(draft: AnyDraft, actor: Actor, door: int, is_open: bool) -> None:
    """Under fog, players number only the doors that they know of."""
    fight = draft.state
    if door not in doors_at_hand(replace(fight, board=board_as_known(fight, actor)), actor):
        raise Refusal("illegal", "There is no such door within your reach.")
    if fight.fog and fight.grid and actor.role != "gm":
        door = doors_in_view(fight.grid, fight.fog)[door]
    draft.record(DoorUsed(door, is_open))


def doors_at_hand(fight: AnyFight, actor: Actor) -> tuple[int, ...]:
    grid = fight.board
    if not isinstance(grid, Grid) or not grid.doors:
        return ()
    doors = range(len(grid.doors))
    if actor.role == "gm":
        return tuple(doors)
    bodies = [body for who in fight.standing() if controls(actor, who) and (body := body_of(who))]
    return tuple(sorted({door for body in bodies for door in doors if at_door(grid, door, body)}))
