"""A recovery that is stopped by a signal leaves nothing to be served, and can be run again."""

import re
import signal
import subprocess
import sys

import pytest

# The command as it is, but that it signals itself as the second table is about to be written.
STOPPING = """
import os, sys
from fightlog.cli import main
from fightlog.store.redis.store import RedisStore
from fightlog.store.sqlite.store import SqliteStore

number, tables = int(sys.argv.pop()), set()

def stopping(append):
    async def stop_and_append(store, stream, *more):
        if stream.startswith("table/"):
            tables.add(stream)
        if len(tables) == 2:
            os.kill(os.getpid(), number)
        await append(store, stream, *more)
    return stop_and_append

for kind in (RedisStore, SqliteStore):
    kind.append = stopping(kind.append)
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_stopped_recovery_is_never_served_and_can_be_run_again(fightlog, store_url, name):
    for _ in range(3):
        fightlog("new", "notdnd")
    tables = fightlog("list", "--json", "--links")
    fightlog("backup", "friday.db")
    recover = "recover", "friday.db", "--store", store_url

    command = [sys.executable, "-c", STOPPING, *recover, str(getattr(signal, name).value)]
    stopped = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert stopped.returncode != 0
    assert b"Traceback" not in stopped.stderr
    if name == "SIGKILL" and store_url.startswith("redis"):
        for using in (("list",), ("backup", "half.db")):
            assert "recover` again" in fightlog(*using, "--store", store_url, refused=True)
        serve = [sys.executable, "-m", "fightlog", "serve", "--port", "0", "--store", store_url]
        assert b"recover` again" in subprocess.run(serve, capture_output=True, timeout=60).stderr
    else:
        assert fightlog("list", "--json", "--store", store_url) == {"tables": []}

    fightlog(*recover)
    assert fightlog("list", "--json", "--links", "--store", store_url) == tables


def test_a_recovery_can_end_every_link_of_the_backup(fightlog):
    def links(*store):
        return set(re.findall(r"#\S+", fightlog("list", "--links", *store)))

    fightlog("new", "notdnd")
    fightlog("backup", "friday.db")
    fightlog("recover", "friday.db", "--new-links", *(store := ("--store", "sqlite:///new.db")))
    old, new = links(), links(*store)
    assert len(old) == len(new) > 2
    assert not old & new
