"""A request of several steps is carried out whole, or changes nothing."""

import pytest
from msgspec import Raw
from msgspec.json import encode

from fightlog.store import Conflict
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.scene_commands import Add
from fightlog_schemas.tables import Draft, Enlist, Fork, Prepare, Switch
from tests.gateway.sockets import Tampered, begun, id_of, refusal_of
from tests.servers import Server
from tests.toy import Sheet


def enlisting(party, players, marker=0):
    recruits = tuple(Recruit(f"Hero {n}", "party", Sheet(9), f"Player {n}") for n in range(players))
    return Enlist(party.table.live, marker, Raw(encode(Add(recruits))))


async def stored(server):
    return {name: await server.store.read(name) for name in await server.store.streams("")}


async def test_enlisting_seats_the_players_and_adds_their_characters(party):
    table = await party.gm.manage(enlisting(party, 2))
    assert {"Player 0", "Player 1"} < {seat.name for seat in table.seats}
    assert party.gm.view.cards[id_of(party.gm, "Hero 1")].player == "Player 1"


@pytest.mark.parametrize(
    ("limits", "marker", "why"),
    [({"players": 5}, 0, "5 players"), ({"combatants": 6}, 0, "6 combatants"), ({}, 1, "rewound")],
)
async def test_a_refused_party_leaves_no_seat_and_no_character(sqlite_url, limits, marker, why):
    async with Server(sqlite_url, **limits) as server:
        party = await begun(server)
        before = await stored(server)
        assert why in (await refusal_of(party.gm.manage(enlisting(party, 4, marker)))).message
        assert await stored(server) == before


async def test_a_draft_starts_once_however_often_start_is_pressed(server, party):
    draft = (await party.gm.manage(Draft(Raw(encode(server.opening()))))).encounters[-1].id
    table = await party.gm.manage(Switch(draft))
    assert (await refusal_of(party.gm.manage(Switch(draft)))).reason == "stale"
    assert await server.host.tables() == (table,)


@pytest.mark.parametrize("kind", ["prepare", "fork", "enlist"])
async def test_a_command_that_loses_a_race_is_carried_out_once_and_leaves_nothing_over(
    sqlite_url, kind
):
    async def lose(_append):
        raise Conflict

    async with Server(sqlite_url, wrap=Tampered) as server:
        party = await begun(server)
        command = {
            "prepare": Prepare(Raw(encode(server.opening())), switch=False),
            "fork": Fork(party.table.live, 2, switch=False),
            "enlist": enlisting(party, 1),
        }[kind]
        server.store.faults += [lambda append: append(), lose]  # The fight's, then the table's.
        table = await party.gm.manage(command)
        assert server.store.faults == []
        listed = {f"encounter/{one.id}" for one in table.encounters}
        assert set(await server.store.streams("encounter/")) == listed
        heroes = [card for card in party.gm.view.cards.values() if card.name.startswith("Hero")]
        assert (len(listed), len(heroes)) == ((1, 1) if kind == "enlist" else (2, 0))
