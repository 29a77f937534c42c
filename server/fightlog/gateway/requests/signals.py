"""Nudges and pings: what passes between guests and is never logged."""

from functools import partial

from fightlog.core.log_commands import require_gm
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.tables.members import Room
from fightlog_schemas.base import GM, SPECTATOR, Actor
from fightlog_schemas.board import Grid, Place, Square, Zones
from fightlog_schemas.frames import Nudged, Pinged
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import Card, View


def nudge(room: Room, by: Actor, seat: str) -> None:
    require_gm(by)
    if (player := room.seating.seen_by(by, seat)).role != "player":
        raise Refusal("illegal", "Only a player can be nudged.")
    if player not in room.presence:
        raise Refusal("not_found", f"{player.seat} is not connected.")
    room.signal(Nudged(), None, player)


async def ping(room: Room, by: Actor, encounter: Encounter, place: Place) -> None:
    if by == SPECTATOR:
        raise Refusal("unauthorised", "Spectators can only watch.")
    secret = await encounter.compute(partial(_is_secret, encounter, by, place))
    room.signal(Pinged(encounter.id, by, place, secret), encounter.id, GM if secret else None)


def _is_secret(encounter: Encounter, by: Actor, place: Place) -> bool:
    view = encounter.stage.view_for(by)
    if not _is_on_board(view, place):
        raise Refusal("not_found", "The board has no such place.")
    return (
        by == GM
        and not isinstance(place, str)
        and _hides(view, encounter.stage.view_for(SPECTATOR), place)
    )


def _is_on_board(view: View, place: Place) -> bool:
    match view.board, place:
        case Grid(width, height), (int(x), int(y)):
            return x < width and y < height
        case Zones(zones), str():
            return any(zone.name == place for zone in zones)
    return False


def _hides(truth: View, public: View, square: Square) -> bool:
    """Whether the square is under fog, or holds someone whom the players cannot see there."""
    x, y = square
    if public.fog and public.fog.rows[y][x] == "#":
        return True
    located = {card.id for card in public.cards.values() if card.place is not None}
    return any(_covers(card, square) for card in truth.cards.values() if card.id not in located)


def _covers(card: Card, square: Square) -> bool:
    if not isinstance(card.place, tuple):
        return False
    return all(0 <= at - corner < card.size for at, corner in zip(square, card.place, strict=True))
