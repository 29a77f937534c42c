"""Seeded random play: mostly sensible, with rulings, edits, odd choices, and undo upon undo."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import msgspec

from fightlog.conformance.random_edits import random_edit
from fightlog.core.snapshot import AppliedCommit
from fightlog.rehearsal import Rehearsal
from fightlog.rehearsal.simulation import next_move
from fightlog.scene.state import AnyFight
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.board import Grid, Zones
from fightlog_schemas.offers import (
    ChoiceField,
    ChoicesField,
    CombatantField,
    Field,
    NumberField,
    Offer,
    PlaceField,
)
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import OrderGroup
from fightlog_schemas.views import View

COMMANDS = 80

UNOFFERED = "unoffered"
"""The key of an offer that only wraps a made-up command, which may well be refused."""

Move = tuple[Actor, Offer, dict[str, Any]]
"""Who takes which offer, and the values that they give in place of its defaults."""


class Nonconformance(AssertionError):
    pass


def require(holds: bool, failure: str) -> None:
    if not holds:
        raise Nonconformance(failure)


def moves(rehearsal: Rehearsal, seed: int, commands: int = COMMANDS) -> Iterator[Move]:
    """Each move suits the rehearsal as it stands when the move is asked for."""
    random = Random(seed)
    for number in range(commands):
        luck, rewound = random.random(), rehearsal.history.head.log_state.held
        # One rewind makes another likely, which nests them.
        if luck < (0.4 if rewound else 0.08):
            actor = GM if random.random() < 0.8 else random.choice(rehearsal.seats())
            view = rehearsal.view(actor)
            offers = [offer for offer in view.offers if offer.group in ("history", "request")]
        elif luck < 0.72 and (move := next_move(rehearsal, random)):
            yield *move, {}
            continue
        elif luck > 0.92:
            yield _made_up(rehearsal, random)
            continue
        else:
            actor = random.choice([GM, *rehearsal.seats()])
            view = rehearsal.view(actor)
            # Ending early would leave most of the game untried.
            offers = [o for o in view.offers if o.key != "end" or number > commands * 0.7]
        if offers:
            offer = random.choice(offers)
            yield actor, offer, dict(_values(offer.fields, view, random))


def play(rehearsal: Rehearsal, move: Move) -> list[AppliedCommit[AnyFight]]:
    """Odd values may be refused, but defaults may not, and nothing may trip over a bug."""
    actor, offer, values = move
    command = fill(offer, values)
    try:
        return rehearsal.send(actor, command)
    except Refusal as refusal:
        was_offered = command == fill(offer) and offer.key != UNOFFERED
        if refusal.reason == "ruleset_failed" or was_offered:
            raise Nonconformance(f"{actor.seat} sent {command}: {refusal}") from refusal
        return []


def _made_up(rehearsal: Rehearsal, random: Random) -> Move:
    actor, command = random_edit(rehearsal.fight, rehearsal.history.head.seq, random)
    if random.random() < 0.15:
        # One of the GM's offers for each of several combatants, given as a group.
        offers = [offer for offer in rehearsal.view(GM).offers if offer.combatant]
        orders = {offer.combatant: fill(offer) for offer in random.sample(offers, len(offers))}
        actor, command = GM, OrderGroup(tuple(orders.values())[:3])
    return actor, Offer(UNOFFERED, "", msgspec.to_builtins(command)), {}


def _values(fields: Iterable[Field], view: View, random: Random) -> Iterator[tuple[str, Any]]:
    for field in fields:
        match field, view.board:
            case ChoiceField(choices=choices), _:
                choice = random.choice(choices)
                yield field.name, choice.value
                yield from _values(choice.fields, view, random)
            case ChoicesField(choices=choices), _:
                picked = random.sample(choices, random.randint(0, len(choices)))
                yield field.name, [choice.value for choice in picked]
            case NumberField(default=usual), _:
                low, high = max(field.minimum, usual - 12), min(field.maximum, usual + 30)
                yield field.name, random.randint(low, high)
            case CombatantField(among=among), _:
                yield field.name, random.choice(among or view.roster)
            case PlaceField(), Grid(width, height):
                yield field.name, (random.randrange(width), random.randrange(height))
            case PlaceField(), Zones(zones):
                yield field.name, random.choice(zones).name
