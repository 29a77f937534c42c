"""For players and spectators, the past starts at Begin."""

from types import SimpleNamespace

import pytest
from msgspec import to_builtins
from msgspec.json import encode

from fightlog_schemas import enquiries as ask
from fightlog_schemas.log import Rewind, Undo
from fightlog_schemas.scene_commands import Begin, SetSecrecy, Whisper
from fightlog_schemas.tables import DelaySpectators, Fork
from tests.gateway.sockets import Bare, caught_up, id_of, say, soon
from tests.gateway.tables.test_spectator_delay import wall

__all__ = ["wall"]


async def prepare(server, table=None):
    """With nobody else connected, the GM hides the ogre and gives both rats aliases."""
    table = table or await server.found()
    gm = await server.join(table, "GM")
    ogre = id_of(gm, "Ogre")
    await gm.act(SetSecrecy(ogre, presence="hidden"))
    for number in 1, 2:
        await gm.act(SetSecrecy(id_of(gm, f"Rat {number}"), alias=f"A shape {number}"))
    await gm.act(say("Welcome, all."))
    await gm.act(Whisper("Bram", "You smell fur."))
    return SimpleNamespace(table=table, gm=gm, secrets=("Ogre", "Rat", ogre))


def leaks(fight, *shown):
    text = encode(shown).decode()
    return [secret for secret in fight.secrets if secret in text]


def names(view):
    return [card.name for card in view.cards.values()]


@pytest.mark.parametrize("seat", ["Bram", "Spectators"])
async def test_no_way_into_the_past_shows_the_foes_as_they_were_before_begin(server, seat):
    fight = await prepare(server)
    begun = await fight.gm.act(Begin())
    client = await server.join(fight.table, seat)
    assert names(client.view) == ["Bram", "Wren", "A shape 1", "A shape 2"]
    assert leaks(fight, client.view, [*client.lines]) == []

    for seq in range(1, begun):
        recalled = await client.recall(seq)
        assert (names(recalled.view), recalled.view.board) == (["Bram", "Wren"], None)
        assert leaks(fight, recalled) == []
    for enquiry in (
        ask.Why(1),
        ask.SearchStory(with_undone=True),
        ask.OutlineFight(),
        ask.CompareMoments(1, begun),
        ask.TraceGauge(id_of(client, "A shape 1"), "hp"),
        ask.ReportFight(),
        ask.WriteStory(),
        ask.CutReel(),
    ):
        assert leaks(fight, await client.enquire(enquiry)) == [], enquiry
    assert "Ogre" in names((await fight.gm.recall(1)).view)


async def test_one_who_joins_before_begin_sees_the_scene_as_it_stands_and_keeps_the_talk(server):
    fight = await prepare(server)
    bram = await server.join(fight.table, "Bram")
    assert names(bram.view) == ["Bram", "Wren", "A shape 1", "A shape 2"]
    assert bram.view.board is not None
    assert leaks(fight, [*bram.lines], await bram.recall(1)) == []

    await fight.gm.act(Begin())
    again = await server.join(fight.table, "Bram")
    story = " ".join(line.text for line in again.lines)
    assert "Welcome, all." in story
    assert "You smell fur." in story


async def test_resuming_from_before_begin_tells_nothing_of_what_was_missed(server):
    table = await server.found()
    early = await server.join(table, "Bram")
    await caught_up(early)
    cursor = to_builtins(early.cursor)
    fight = await prepare(server, table)
    await fight.gm.act(Begin())
    bare = await Bare.seated(server, table, "Bram", cursor)
    patch = bare.first
    assert patch["type"] == "patch"
    assert not any(name in encode(patch).decode() for name in ("Ogre", "Rat"))


@pytest.mark.parametrize("way", ["rewind", "undo", "fork"])
async def test_going_back_to_before_begin_takes_nobody_behind_the_scenes(server, way):
    fight = await prepare(server)
    gm, original = fight.gm, fight.table.live
    await gm.act(Begin())
    watcher = await server.join(fight.table, "Spectators")
    if way == "fork":
        await gm.manage(Fork(original, 1))
        await soon(gm.until(lambda _: gm.cursor.encounter != original))
    for command in {"rewind": [Rewind(1)], "undo": [Undo()] * 4, "fork": []}[way]:
        await gm.act(command)
    await caught_up(gm, watcher)
    assert "Ogre" in names(gm.view)
    assert leaks(fight, watcher.view, [*watcher.lines]) == []
    assert "setting the scene" in watcher.view.notices[0].text

    await gm.act(Begin())
    await caught_up(gm, watcher)
    assert "Ogre" in names(watcher.view)


async def test_the_delayed_stream_does_not_replay_the_preparations(wall, server):
    table = await server.found()
    await (await server.join(table, "GM")).manage(DelaySpectators(60))
    wall.passes(30)
    fight = await prepare(server, table)
    await fight.gm.act(Begin())
    wall.passes(40)
    watcher = await server.join(table, "Spectators")
    assert watcher.view.phase == "preparing"
    assert leaks(fight, watcher.view, [*watcher.lines]) == []

    wall.passes(30)
    view = await soon(watcher.until(lambda view: view.phase == "fighting"))
    assert names(view) == ["Bram", "Wren", "A shape 1", "A shape 2"]
    assert view.board is not None
