import logging

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from fightlog.store import Unavailable, Uncertain
from fightlog_schemas.scene_commands import SetGauge
from tests.gateway.sockets import (
    Bare,
    Tampered,
    begun,
    commits_of,
    id_of,
    punch,
    refusal_of,
    say,
    token_of,
)
from tests.servers import HOST_KEY, Server
from tests.toy import TOY


async def assert_nobody_was_disturbed(server, party, seq):
    assert len(await commits_of(server, party.table)) == party.bram.cursor.seq == seq
    assert await party.bram.act(say("Still here")) == seq + 1


async def test_a_bad_frame_is_refused_with_its_reason_and_logs_nothing(server, party):
    wren = await Bare.seated(server, party.table, "Wren")
    act, recall = wren.act, {"type": "recall", "id": "r", "encounter": wren.encounter}
    bad = [
        (act({"type": "dance"}), "malformed", "dance"),
        (act({"type": "narrate"}), "malformed", "text"),
        (act(say("Hi") | {"loud": True}), "malformed", "loud"),
        (act(say("\x1b[2J")), "malformed", "control characters"),
        (act(say("x" * 2001)), "malformed", "2000"),
        (act(None), "malformed", "null"),
        (act(say("Hi"), marker=2**70), "malformed", "marker"),
        ({"type": "shout", "id": "s"}, "malformed", "shout"),
        (act(say("x" * 300_000)), "too_large", "262,144"),
        (act({"type": "roll_freely", "notation": "5000d6"}), "too_large", "dice"),
        (act({"type": "roll_freely", "notation": "(" * 900 + "1"}), "too_large", "20"),
        (act(say("Hi"), marker=1), "stale", "rewound"),
        (act(say("Hi"), encounter="another"), "stale", "encounter"),
        (act({"type": "redo"}), "out_of_turn", "nothing to redo"),
        (act({"type": "end"}), "unauthorised", "GM"),
        (act(to_builtins(punch(party.gm, "Bram"))), "unauthorised", "not yours"),
        (act(to_builtins(punch(party.gm, "Wren")), faces=[1]), "unauthorised", "physical dice"),
        (recall | {"at": 99}, "not_found", "99"),
        (recall | {"at": 1, "encounter": "another"}, "stale", "encounter"),
    ]
    seq = party.gm.cursor.seq
    for frame, reason, cause in bad:
        answer = await wren.ask(frame)
        assert (answer["type"], answer["id"], answer["reason"]) == ("refused", frame["id"], reason)
        assert cause in answer["message"]
    await assert_nobody_was_disturbed(server, party, seq)


async def test_a_frame_with_no_id_to_be_read_is_refused_and_the_socket_stays(server, party):
    wren = await Bare.seated(server, party.table, "Wren")
    deep = '{"type": "act", "command": ' + "[" * 100_000
    again = {"type": "hello", "token": token_of(party.table, "GM")}
    for frame in ["", "{", "[]", "null", b'"\xff"', deep, wren.act(say("Hi"), id="a b"), again]:
        answer = await wren.ask(frame)
        assert (answer["id"], answer["reason"]) == (None, "malformed")
    await assert_nobody_was_disturbed(server, party, party.gm.cursor.seq)
    assert (await wren.ask(wren.act(say("Hi"))))["type"] == "accepted"


async def test_each_request_is_for_some_seats_alone(server, party):
    other = await server.found()
    opening = to_builtins(server.opening())
    invite = {"type": "manage", "command": {"type": "invite", "seat": "Mole"}}
    export = {"type": "export", "encounter": party.table.live}
    hosts = [{"type": "list_tables"}, {"type": "found", "name": "Mine", "opening": opening}]
    denied = {
        "Spectators": [invite, export, *hosts],
        "Wren": [invite, export, *hosts],
        "GM": [invite | {"table": other.id}, *hosts],
    }
    for name, frames in denied.items():
        seat = await Bare.seated(server, party.table, name)
        for frame in frames + [seat.act(say("Hi"))] * (name == "Spectators"):
            assert (await seat.ask(frame | {"id": "x"}))["reason"] == "unauthorised"
    assert (await refusal_of(party.gm.export(other.live))).reason == "not_found"
    assert await server.host.tables() == (party.table, other)


@pytest.mark.parametrize(
    ("hello", "reason", "code"),
    [
        ({"type": "hello", "token": ""}, "unauthorised", 4401),
        ({"type": "hello", "token": "{table}-0123"}, "unauthorised", 4401),
        ({"type": "hello", "token": "é\0/*-é"}, "unauthorised", 4401),
        ({"type": "host_hello", "key": "a guess, é"}, "unauthorised", 4401),
        ({"type": "list_tables", "id": "1"}, "malformed", 1008),
        ({"type": "hello"}, "malformed", 1008),
    ],
)
async def test_a_bad_first_frame_closes_the_socket(server, hello, reason, code):
    table = await server.found()
    bare = await Bare.open(server)
    await bare.send({key: value.format(table=table.id) for key, value in hello.items()})
    assert await bare.close_code() == code
    assert [(frame["type"], frame["reason"]) for frame in bare.frames] == [("refused", reason)]


async def test_a_socket_that_says_nothing_is_closed(sqlite_url):
    async with Server(sqlite_url, hello_ms=200) as server:
        assert await (await Bare.open(server)).close_code() == 1013


async def test_a_frame_too_large_to_read_closes_only_its_own_socket(server, party):
    wren = await Bare.seated(server, party.table, "Wren")
    await wren.send(wren.act(say("x" * 600_000)))
    assert await wren.close_code() == 1009
    await assert_nobody_was_disturbed(server, party, party.gm.cursor.seq)


async def test_a_seat_that_floods_is_refused_on_all_its_sockets_and_no_other_is(
    sqlite_url, monkeypatch
):
    monkeypatch.setattr("fightlog.gateway.sockets.limits.now_s", lambda: 0.0)
    async with Server(sqlite_url, commands_per_second=20) as server:
        party = await begun(server)
        first, second = [await Bare.seated(server, party.table, "Wren") for _ in range(2)]
        answers = [await first.ask(first.act(say("Spam"))) for _ in range(21)]
        assert [answer.get("reason") for answer in answers] == [None] * 20 + ["too_fast"]
        assert (await second.ask(second.act(say("Spam"))))["reason"] == "too_fast"
        assert await party.bram.act(say("Still here")) == answers[19]["seq"] + 1


def with_a_bug(part, shows_on):
    sound = getattr(TOY, part)

    def buggy(*arguments):
        if all(sign in repr(arguments) for sign in shows_on):
            raise ZeroDivisionError("unlucky")
        return sound(*arguments)

    return [replace(TOY, **{part: buggy})]


@pytest.mark.parametrize("part", ["evolve", "card", "describe", "offers", "situation"])
async def test_a_bug_in_a_ruleset_fails_that_one_command(sqlite_url, caplog, part):
    async with Server(sqlite_url, with_a_bug(part, ["value=13,"])) as server:
        party = await begun(server)
        refusal = await refusal_of(party.gm.act(SetGauge(id_of(party.gm, "Ogre"), "hp", 13)))
        assert refusal.reason == "ruleset_failed"
        assert "unlucky" not in refusal.message
        assert "ZeroDivisionError: unlucky" in caplog.text
        await assert_nobody_was_disturbed(server, party, party.gm.cursor.seq)


async def test_nothing_is_stored_that_an_absent_gm_could_not_be_shown(sqlite_url):
    async with Server(sqlite_url, with_a_bug("offers", ["WoundUp", "role='gm'"])) as server:
        table = await server.found()
        gm = await server.join(table, "GM")
        await gm.act({"type": "begin"})
        await gm.close()
        bram = await server.join(table, "Bram")
        assert (await refusal_of(bram.act(punch(bram, "Bram")))).reason == "ruleset_failed"


async def test_a_store_that_cannot_write_refuses_the_command_and_shows_nothing(
    server, party, shared_redis
):
    async def refuse_writes(refusing):
        if server.store_url.startswith("redis"):
            shared_redis.client.config_set("min-replicas-to-write", int(refusing))
        else:
            await server.store._run(lambda db: db.execute(f"PRAGMA query_only = {refusing}"))

    seq, tables = party.gm.cursor.seq, await server.host.tables()
    await refuse_writes(True)
    try:
        refusals = [
            await refusal_of(party.bram.act(say("Lost"))),
            await refusal_of(party.gm.manage({"type": "invite", "seat": "Lost"})),
            await refusal_of(server.found()),
        ]
    finally:
        await refuse_writes(False)
    assert [refusal.reason for refusal in refusals] == ["unavailable"] * 3
    await assert_nobody_was_disturbed(server, party, seq)
    assert "Lost" not in str((party.gm.lines, party.bram.lines, party.gm.table))
    assert await server.host.tables() == tables


async def landed(append):
    await append()
    raise Uncertain("No answer.")


async def lost(append):
    raise Uncertain("No answer.")


async def away(append):
    raise Unavailable("Away.")


@pytest.mark.parametrize(
    ("faults", "first_answer"),
    [
        ([landed], None),
        ([lost], None),
        ([lost, away], "unknown"),
        ([lost] * 4, "unknown"),
        ([landed, away], "unknown"),
    ],
)
async def test_a_write_in_doubt_applies_once(store_url, faults, first_answer):
    async with Server(store_url, wrap=Tampered) as server:
        party = await begun(server)
        wren = await Bare.seated(server, party.table, "Wren")
        frame, seq = wren.act(say("Once")), party.gm.cursor.seq
        server.store.faults += faults
        assert (await wren.ask(frame)).get("reason") == first_answer
        assert (await wren.ask(frame))["seq"] == seq + 1
        assert [frame["type"] for frame in wren.frames].count("patch") == 1
        assert len(await commits_of(server, party.table)) == seq + 1


async def test_no_token_key_or_secret_is_ever_logged(sqlite_url, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.WARNING, "websockets.client")  # The test's own end of the sockets.
    caplog.handler.setLevel(logging.DEBUG)
    async with Server(sqlite_url, with_a_bug("card", ["value=13,"])) as server:
        party = await begun(server)
        tokens = [seat.token for seat in party.table.seats]
        await refusal_of(party.gm.act(SetGauge(id_of(party.gm, "Ogre"), "hp", 13)))
        for frame in [{"type": tokens[0]}, {"type": "hello", "token": tokens[0] + "0"}]:
            bare = await Bare.open(server)
            await bare.send(frame)
            await bare.close_code()
        await party.gm.manage({"type": "revoke", "seat": "Bram"})
        secret = await server.store.fetch(f"secret/{party.table.live}")
        stored = b"".join(await server.store.read(f"table/{party.table.id}")).decode()
    logged = caplog.text + str([vars(record) for record in caplog.records])
    assert "joined" in logged
    for private in [*tokens, HOST_KEY, secret.hex(), repr(secret)]:
        assert private not in logged + stored
