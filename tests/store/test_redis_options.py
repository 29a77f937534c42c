"""A URL that is shared with other programs may carry options that are meant for them."""

import pytest

from fightlog.store import EMPTY
from tests.store.commits import FIGHT, entry, soon, waiting


@pytest.mark.parametrize(
    "option",
    [
        "protocol=2",
        "protocol=3",
        "decode_responses=true",
        "decode_responses=false",
        "legacy_responses=true",
        "encoding=utf-16",
    ],
)
async def test_no_option_changes_what_is_stored_or_read(redis_url, opened, option):
    store, plain = await opened(f"{redis_url}?{option}"), await opened(redis_url)
    follower = await waiting(store, FIGHT, 0)
    await plain.append(FIGHT, EMPTY, [entry(1, b"\xff", "swing")])
    await soon(follower)
    await store.keep("map", b"\xff")
    assert store.warnings == plain.warnings
    for one in (store, plain):
        assert await one.streams("") == [FIGHT]
        assert await one.read(FIGHT) == [b"\xff"]
        assert await one.command_keys(FIGHT) == {1: "swing"}
        assert (await one.kept(""), await one.fetch("map")) == (["map"], b"\xff")
