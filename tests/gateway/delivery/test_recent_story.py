"""A seat's later sockets are told the story from memory, and its first from the log."""

import pytest

from fightlog.gateway.delivery import broadcaster, subscribers
from fightlog.scene.lines import build
from tests.gateway.sockets import say


@pytest.mark.parametrize(("limit", "most"), [("LATEST_LINES", 4), ("LATEST_BYTES", 900)])
async def test_each_socket_of_a_seat_gets_the_latest_lines_and_only_two_read_the_log(
    server, monkeypatch, limit, most
):
    table, read = await server.found(), []
    gm = await server.join(table, "GM")
    for module in (build, subscribers):
        monkeypatch.setattr(module, limit, most)
    monkeypatch.setattr(
        broadcaster, "latest_lines", lambda *seat: read.append(seat) or build.latest_lines(*seat)
    )
    for number in range(5):
        for _ in range(3):
            await gm.act(say(f"Before tab {number}."))
        tab = await server.join(table, "Bram")
        assert 1 < len(tab.lines) <= 4
        assert list(tab.lines) == list(build.latest_lines(*read[0][:3], tab.cursor.seq))
    assert len(read) == 2
