"""Pushes, pulls and teleports."""

from collections.abc import Container

from fightlog.effects.query import space, terrain
from fightlog.effects.query.loadout import loadout
from fightlog.scene import board
from fightlog.scene.board import Body
from fightlog.scene.rules.positions import body_of, is_on, look, occupied
from fightlog.scene.state import AnyCombatant, AnyDraft
from fightlog_schemas.board import SQUARE_FT, Place
from fightlog_schemas.scene_events import Placed


def push(draft: AnyDraft, who: AnyCombatant, by: AnyCombatant, feet: int) -> None:
    """Straight away from another, or for negative feet towards them, as far as it can go."""
    grid, body, origin = draft.state.grid, body_of(who), body_of(by)
    if grid is None or body is None or origin is None:
        return
    grid = terrain.ground(draft.state, grid)
    taken = occupied(other for other in draft.state.combatants.values() if other.id != who.id)
    for _ in range(min(abs(feet) // SQUARE_FT, grid.width + grid.height)):
        dx, dy = space.side_of(body, origin)
        sign = 1 if feet > 0 else -1
        ahead = Body(body.x + sign * dx, body.y + sign * dy, body.size)
        if not board.fits(grid, ahead) or not taken.isdisjoint(board.squares(ahead)):
            break
        step = board.Mover(who.id, 2 * SQUARE_FT, ahead.square)
        if board.move_all(grid, {who.id: board.Figure(body, who.side)}, [step])[who.id].path != (
            ahead.square,
        ):
            break
        body = ahead
    _put(draft, who, body.square)


def teleport(draft: AnyDraft, who: AnyCombatant, place: Place | None) -> None:
    """Whoever is there already keeps the square, and the traveller arrives beside it."""
    grid = draft.state.grid
    if grid and isinstance(place, tuple):
        taken = occupied(other for other in draft.state.combatants.values() if other.id != who.id)
        place = board.free_square_near(grid, Body(*place, who.size), taken)
    if place is not None and is_on(draft.state.board, place, who.size):
        _put(draft, who, place)


def carry(draft: AnyDraft, movers: Container[str]) -> None:
    """Whoever is inside one of them keeps up, and is shown on a square beside it."""
    for who in [one for one in draft.state.combatants.values() if one.conditions]:
        carrier = draft.state.combatants.get(loadout(draft.state, who).inside or "")
        if not carrier or carrier.id not in movers or loadout(draft.state, carrier).inside:
            continue
        if not draft.state.grid or space.gap_ft(who, carrier) > SQUARE_FT:
            teleport(draft, who, carrier.place)


def _put(draft: AnyDraft, who: AnyCombatant, place: Place) -> None:
    if place != who.place:
        draft.record(Placed(who.id, place))
        look(draft)
