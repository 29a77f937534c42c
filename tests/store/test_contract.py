"""What both stores promise."""

import asyncio

import pytest

from fightlog.store import EMPTY, Conflict, Duplicate, Head, Unavailable
from tests.store.commits import FIGHT, entry, head, kinds, soon, together, waiting


async def test_a_new_store_is_empty(store):
    assert await store.read(FIGHT) == []
    assert await store.find(FIGHT, "swing") is None
    assert await store.streams("") == []
    assert await store.fetch("key") is None


async def test_commits_come_back_in_order_byte_for_byte(store):
    commits = [bytes(range(256)), b"", b"\r\n" * 500_000]
    await store.append(FIGHT, EMPTY, [entry(1, commits[0]), entry(2, commits[1])])
    await store.append(FIGHT, head(2, commits[1]), [entry(3, commits[2])])
    assert await store.read(FIGHT) == commits


async def test_a_long_stream_is_read_in_ranges(store):
    commits = [b"%d" % seq for seq in range(1, 5001)]
    await store.append(FIGHT, EMPTY, [entry(int(c), c, c.decode()) for c in commits])
    assert await store.read(FIGHT) == commits[:1000]
    assert await store.read(FIGHT, after=9, limit=2) == [b"10", b"11"]
    assert await store.read(FIGHT, after=4998) == [b"4999", b"5000"]
    assert await store.read(FIGHT, after=5000) == []
    assert await store.read(FIGHT, after=-5, limit=1) == [b"1"]
    assert await store.read(FIGHT, limit=0) == await store.read(FIGHT, limit=-1) == []
    assert await store.find(FIGHT, "4321") == 4321


@pytest.mark.parametrize(
    "wrong",
    [EMPTY, head(1, b"a"), head(2, b"another"), head(3, b"b")],
    ids=["empty", "stale", "other hash", "ahead"],
)
async def test_an_append_to_the_wrong_head_leaves_nothing(store, wrong):
    await store.append(FIGHT, EMPTY, [entry(1, b"a"), entry(2, b"b")])
    with pytest.raises(Conflict):
        await store.append(FIGHT, wrong, [entry(wrong.seq + 1, b"c", "swing")])
    assert await store.read(FIGHT) == [b"a", b"b"]
    assert await store.find(FIGHT, "swing") is None


@pytest.mark.parametrize("wrong", [head(0, b"a"), Head(1, EMPTY.hash)])
async def test_a_stream_starts_only_from_the_empty_head(store, wrong):
    with pytest.raises(Conflict):
        await store.append(FIGHT, wrong, [entry(wrong.seq + 1, b"a")])
    assert await store.streams("") == []


@pytest.mark.parametrize("key", ["swing", "", "Éowyn:1"])
async def test_a_resent_command_is_a_duplicate_though_its_head_is_stale(store, key):
    entries = [entry(1, b"a"), entry(2, b"b", key), entry(3, b"c")]
    await store.append(FIGHT, EMPTY, entries)
    with pytest.raises(Duplicate) as duplicate:
        await store.append(FIGHT, EMPTY, entries)
    assert duplicate.value.seq == await store.find(FIGHT, key) == 2


async def test_one_duplicate_refuses_the_whole_append(store):
    await store.append(FIGHT, EMPTY, [entry(1, b"a", "old")])
    with pytest.raises(Duplicate):
        await store.append(FIGHT, head(1, b"a"), [entry(2, b"b", "new"), entry(3, b"c", "old")])
    assert await store.read(FIGHT) == [b"a"]
    assert await store.find(FIGHT, "new") is None


async def test_each_stream_has_command_keys_of_its_own(store):
    await store.append(FIGHT, EMPTY, [entry(1, b"a", "swing")])
    await store.append("table/ab12", EMPTY, [entry(1, b"b"), entry(2, b"c", "swing")])
    assert [await store.find(stream, "swing") for stream in (FIGHT, "table/ab12")] == [1, 2]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([entry(2, b"a")], "numbered from 1"),
        ([entry(1, b"a"), entry(3, b"b")], "no gaps"),
        ([entry(1, b"a", "swing"), entry(2, b"b", "swing")], "share a command key"),
    ],
)
async def test_entries_that_do_not_line_up_are_never_stored(store, entries, message):
    with pytest.raises(ValueError, match=message):
        await store.append(FIGHT, EMPTY, entries)
    assert await store.read(FIGHT) == []


async def test_appending_nothing_makes_no_stream(store):
    await store.append(FIGHT, EMPTY, [])
    assert await store.streams("") == []


async def test_each_append_of_a_group_has_its_own_outcome(store):
    outcomes = await together(
        store.append(FIGHT, EMPTY, [entry(1, b"a", "swing")]),
        store.append(FIGHT, EMPTY, [entry(1, b"late")]),
        store.append(FIGHT, head(1, b"a"), [entry(2, b"resent", "swing")]),
        store.append(FIGHT, head(1, b"a"), [entry(2, b"garbled", "\ud800")]),
        store.append(FIGHT, head(1, b"a"), [entry(2, b"b")]),
        store.append("table/ab12", EMPTY, [entry(1, b"c")]),
    )
    assert kinds(outcomes) == [None, Conflict, Duplicate, UnicodeEncodeError, None, None]
    assert await store.read(FIGHT) == [b"a", b"b"]
    assert await store.read("table/ab12") == [b"c"]


async def test_racing_writers_agree_on_one_order(store, store_url, opened):
    other = await opened(store_url) if store_url.startswith("redis") else store
    won = {}

    async def play(node, player):
        for turn in range(10):
            stored = b"%d:%d" % (player, turn)
            while stored not in won.values():
                log = await node.read(FIGHT)
                last = head(len(log), log[-1]) if log else EMPTY
                [lost] = await together(node.append(FIGHT, last, [entry(last.seq + 1, stored)]))
                assert kinds([lost]) in ([None], [Conflict])
                if not lost:
                    won[last.seq + 1] = stored

    await soon(asyncio.gather(*map(play, [store, other] * 3, range(6))))
    assert await store.read(FIGHT) == [won[seq] for seq in range(1, 61)]


async def test_a_thousand_streams_write_and_read_at_once(store):
    streams = [f"encounter/{n:04}" for n in range(1100)]
    await asyncio.gather(*(store.append(s, EMPTY, [entry(1, s.encode())]) for s in streams))
    assert await asyncio.gather(*map(store.read, streams)) == [[s.encode()] for s in streams]
    assert await store.streams("encounter/") == streams


@pytest.mark.parametrize("turns", [1, 2, 4])
async def test_a_cancelled_append_does_not_harm_its_group(store, turns):
    first, second, third = (
        asyncio.create_task(store.append(s, EMPTY, [entry(1, b"a"), entry(2, b"b")])) for s in "xyz"
    )
    for _ in range(turns):
        await asyncio.sleep(0)
    first.cancel()
    await soon(asyncio.gather(second, third))
    assert await store.read("y") == await store.read("z") == [b"a", b"b"]
    assert await store.read("x") in ([], [b"a", b"b"])


async def test_a_cancelled_read_leaves_no_answer_for_the_next(store):
    await store.keep("one", b"1")
    await store.keep("two", b"2")
    for turns in range(12):
        abandoned = asyncio.create_task(store.fetch("one"))
        for _ in range(turns):
            await asyncio.sleep(0)
        abandoned.cancel()
        await together(abandoned)
        assert await store.fetch("two") == b"2"


async def test_streams_are_listed_by_a_literal_prefix(store):
    names = ["table/b", "table/a", "Table/c", "t*[x]?\\/d", "t%_/e", "é/{table/f}:log"]
    for name in names:
        await store.append(name, EMPTY, [entry(1, b"a", "swing")])
    await store.keep("table/kept", b"")
    assert await store.streams("") == sorted(names)
    assert await store.streams("table/") == ["table/a", "table/b"]
    assert await store.streams("t*[x]?\\") == ["t*[x]?\\/d"]
    assert await store.streams("t%_") == ["t%_/e"]


@pytest.mark.parametrize("value", [b"", bytes(range(256)) * 8192], ids=["empty", "picture"])
async def test_a_kept_value_replaces_the_last(store, value):
    await store.keep("map", b"old")
    await store.keep("map", value)
    assert await store.fetch("map") == value


async def test_everything_is_there_after_reopening(store, store_url, opened):
    await store.append(FIGHT, EMPTY, [entry(1, b"a", "swing")])
    await store.keep("key", b"secret")
    await store.close()
    store = await opened(store_url)
    await store.append(FIGHT, head(1, b"a"), [entry(2, b"b")])
    assert await store.read(FIGHT) == [b"a", b"b"]
    assert await store.find(FIGHT, "swing") == 1
    assert await store.streams("") == [FIGHT]
    assert await store.fetch("key") == b"secret"


async def test_closing_finishes_the_appends_under_way(store, store_url, opened):
    assert await together(store.append(FIGHT, EMPTY, [entry(1, b"a")]), store.close()) == [None] * 2
    assert await (await opened(store_url)).read(FIGHT) == [b"a"]


async def test_a_closed_store_refuses_everything_and_leaves_no_task(store_url, opened):
    before = asyncio.all_tasks()
    store = await opened(store_url)
    follower = await waiting(store, FIGHT, 0)
    await store.close()
    outcomes = await soon(
        together(
            follower,
            store.append(FIGHT, EMPTY, [entry(1, b"a")]),
            store.read(FIGHT),
            store.wait(FIGHT, lambda: 0),
            store.keep("key", b""),
        )
    )
    assert kinds(outcomes) == [Unavailable] * 5
    assert asyncio.all_tasks() == before


async def test_waiting_for_what_is_there_returns(store):
    await store.append(FIGHT, EMPTY, [entry(1, b"a")])
    assert await soon(together(store.wait(FIGHT, lambda: 0))) == [None]


async def test_a_follower_wakes_only_for_a_commit_past_its_own(store):
    near, far = await waiting(store, FIGHT, 0), await waiting(store, FIGHT, 1)
    elsewhere = await waiting(store, "table/ab12", 0)
    await store.append(FIGHT, EMPTY, [entry(1, b"a")])
    await soon(near)
    await together(store.append(FIGHT, head(1, b"wrong"), [entry(2, b"refused")]))
    assert not far.done()
    await store.append(FIGHT, head(1, b"a"), [entry(2, b"b")])
    await soon(far)
    assert elsewhere.cancel()


async def test_a_follower_who_leaves_or_errs_disturbs_no_other(store):
    leaver, stayer = await waiting(store, FIGHT, 0), await waiting(store, FIGHT, 0)
    leaver.cancel()
    with pytest.raises(UnicodeEncodeError):
        await store.wait("\ud800", lambda: 0)
    await store.append(FIGHT, EMPTY, [entry(1, b"a")])
    await soon(stayer)
    assert leaver.cancelled()


async def test_a_dropped_stream_is_gone_whole_and_no_other_with_it(store):
    for stream in (FIGHT, FIGHT + "5"):
        await store.append(stream, EMPTY, [entry(1, b"a", "swing")])
    await store.drop(FIGHT)
    assert await store.streams("") == [FIGHT + "5"]
    assert (await store.read(FIGHT), await store.find(FIGHT, "swing")) == ([], None)
    assert await store.find(FIGHT + "5", "swing") == 1


async def test_command_keys_are_listed_by_seq(store):
    await store.append(FIGHT, EMPTY, [entry(1, b"a", ""), entry(2, b"b"), entry(3, b"c", "É")])
    assert await store.command_keys(FIGHT) == {1: "", 3: "É"}


async def test_kept_values_are_listed_by_a_literal_prefix_and_forgotten(store):
    for key in ("picture/b", "picture/a", "p%*/c", "secret/a"):
        await store.keep(key, b"value")
    assert await store.kept("picture/") == ["picture/a", "picture/b"]
    assert await store.kept("p%*") == ["p%*/c"]
    await store.forget("picture/a")
    assert await store.kept("p") == ["p%*/c", "picture/b"]


async def test_a_store_that_is_well_set_up_warns_of_nothing(store):
    await store.probe()
    assert list(store.warnings) == []
