"""A whisper reaches its listener, or is refused."""

import pytest
from msgspec import Raw
from msgspec.json import encode

from fightlog_schemas.scene_commands import Whisper
from fightlog_schemas.tables import Draft
from tests.gateway.sockets import caught_up, refusal_of


async def test_a_seat_is_found_in_any_letter_case(party):
    await party.gm.act(Whisper("bram", "Look up"))
    await party.bram.act(Whisper(" gm", "I do"))
    await caught_up(party.gm, party.bram)
    for client in (party.gm, party.bram):
        assert [line.whisper for line in client.lines[-2:]] == [("GM", "Bram"), ("Bram", "GM")]


@pytest.mark.parametrize(
    ("to", "why"), [("Brom", "no seat called Brom"), ("spectators", "cannot"), ("BRAM", "else")]
)
async def test_a_whisper_that_nobody_would_read_is_refused(party, to, why):
    assert why in (await refusal_of(party.bram.act(Whisper(to, "Psst")))).message


async def test_so_is_one_in_a_draft(server, party):
    table = await party.gm.manage(Draft(Raw(encode(server.opening()))))
    await party.gm.watch(encounter=table.encounters[-1].id)
    assert "draft" in (await refusal_of(party.gm.act(Whisper("Bram", "Psst")))).message
