"""A whole store into another, as a backup and its recovery do."""

import pytest

from fightlog.store import EMPTY, StoreError, copy_store
from tests.store.commits import FIGHT, entry, head

COMMITS = [b"%d" % seq for seq in range(1, 1001)]


async def test_a_backup_and_its_recovery_hold_everything(store, opened, tmp_path):
    await store.append(FIGHT, EMPTY, [entry(int(c), c, c.decode()) for c in COMMITS])
    await store.append("table/ab12", EMPTY, [entry(1, b"founded")])
    await store.keep("secret/cd34", b"\x00key")
    backup = await opened(f"sqlite:///{tmp_path / 'backup.db'}")
    assert await copy_store(store, backup, last="table/") == 1001

    for stream in await store.streams(""):
        await store.drop(stream)
    await store.forget("secret/cd34")
    assert await copy_store(backup, store) == 1001

    assert await store.read(FIGHT) == COMMITS
    assert await store.read("table/ab12") == [b"founded"]
    assert await store.fetch("secret/cd34") == b"\x00key"
    assert await store.find(FIGHT, "777") == 777
    await store.append(FIGHT, head(1000, b"1000"), [entry(1001, b"play goes on")])


async def test_nothing_is_copied_over_a_store_in_use(store, opened, tmp_path):
    await store.keep("secret/cd34", b"key")
    backup = await opened(f"sqlite:///{tmp_path / 'backup.db'}")
    await backup.append(FIGHT, EMPTY, [entry(1, b"a")])
    with pytest.raises(StoreError, match="not empty"):
        await copy_store(backup, store)
    assert await store.streams("") == []


async def test_a_copy_that_fails_takes_back_only_what_it_wrote(store, opened, tmp_path):
    backup = await opened(f"sqlite:///{tmp_path / 'backup.db'}")
    await backup.keep("secret/cd34", b"key")
    for stream in (FIGHT, "table/ab12"):
        await backup.append(stream, EMPTY, [entry(1, b"a")])
    read = backup.read

    async def failing(stream, *page):
        if stream == "table/ab12":
            await store.append("table/new", EMPTY, [entry(1, b"founded meanwhile")])
            raise StoreError("The disk has failed.")
        return await read(stream, *page)

    backup.read = failing
    with pytest.raises(StoreError, match="disk"):
        await copy_store(backup, store, last="table/")
    assert (await store.streams(""), await store.kept("")) == (["table/new"], [])
