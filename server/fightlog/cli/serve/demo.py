"""The table that `serve --demo` sets."""

from hashlib import sha256

from msgspec.json import encode
from msgspec.structs import replace

from fightlog.cli import data_folder
from fightlog.cli.prepare import build_with_warnings
from fightlog.cli.table_text import print_table
from fightlog.files.encounters.reading import (
    BuiltOpening,
    Opening,
    read_encounter,
    read_encounter_document,
)
from fightlog.files.rulesets import installed
from fightlog_clients import Host
from fightlog_schemas.board import Grid
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableView

Fights = dict[str, BuiltOpening]
"""Openings by request id. The ids are the same at every start, so each is added only once."""


def demo_fights(source: str | None, limits: Limits) -> Fights:
    rulesets = installed()
    if source is not None:
        built = build_with_warnings(read_encounter_document(source, rulesets, limits), limits)
        return {_request_id(encode(built.opening)): built}
    # A game's id alone names its first sample.
    names = [
        f"{game.id}/{sample}" if number else game.id
        for game in rulesets.values()
        for number, sample in enumerate(game.samples)
    ]
    if not names:
        raise Refusal("not_found", "No installed ruleset has a sample fight.")
    samples = {name: _with_numbered_seats(read_encounter(name, rulesets, limits)) for name in names}
    # A map makes the best first sight.
    names.sort(key=lambda name: not isinstance(samples[name].board, Grid))
    return {_request_id(name.encode()): BuiltOpening(samples[name], (), ()) for name in names}


def _with_numbered_seats(opening: Opening) -> Opening:
    """So that the same few links have a character in every sample."""
    players = dict.fromkeys(recruit.player for recruit in opening.recruits if recruit.player)
    seats = {player: f"Player {number}" for number, player in enumerate(players, 1)}
    seated = (replace(one, player=seats.get(one.player or "")) for one in opening.recruits)
    return replace(opening, recruits=tuple(seated))


async def set_demo_table(fights: Fights, address: str) -> None:
    async with Host(address, data_folder.host_key()) as host:
        print_table(await _create_table(host, fights), address)
    print()


async def _create_table(host: Host, fights: Fights) -> TableView:
    for picture in (picture for built in fights.values() for picture in built.pictures):
        await host.upload_picture(picture)
    (first_id, first), *others = ((key, built.opening) for key, built in fights.items())
    table = await host.found("Demo", first, first_id)
    for request_id, opening in others:
        table = await host.prepare(table.id, opening, switch=False, request_id=request_id)
    return table


def _request_id(what: bytes) -> str:
    return f"demo-{sha256(what).hexdigest()[:32]}"
