"""A kill leaves the system's cache intact, so only the order of system calls can show a sync."""

import re
import shlex
from decimal import Decimal
from shutil import which

import pytest
from msgspec import Struct

from fightlog_schemas.scene_commands import Narrate
from tests import redis_server
from tests.faults.deployment import ROOMY, until
from tests.needs import skip_without
from tests.servers import FIGHTLOG

WRITES, SYNCS = ("write", "pwrite64", "writev", "sendto", "sendmsg"), ("fsync", "fdatasync")
CALL = re.compile(r"(?m)^([\d.]+) (\w+)\(\d+<(.+?)>[,)](.*) = \d+ <([\d.]+)>$")


class Call(Struct, frozen=True, order=True):
    began_s: Decimal
    ended_s: Decimal
    name: str
    file: str
    data: str


@pytest.fixture
def strace(linux, tmp_path):
    """With -D the traced program is still our own child, to be killed like any other."""
    skip_without(which("strace"), "strace")
    options = "-D", "-ff", "-qq", "--seccomp-bpf", "-ttt", "-T", "-y", "-s", "100000"
    return ["strace", *options, "-e", ",".join(WRITES + SYNCS), "-o", str(tmp_path / "trace")]


def calls_in(folder):
    return sorted(
        Call(Decimal(began), Decimal(began) + Decimal(took), name, file, data)
        for trace in folder.glob("trace.*")
        for began, name, file, data, took in CALL.findall(trace.read_text())
    )


def was_synced_first(calls, log_file, words, command_id):
    """Whether the commit was written and synced before anyone was shown it or told of it."""
    told = [
        call
        for call in calls
        if call.file.startswith("socket:")
        and "EVAL" not in call.data
        and (words in call.data or command_id in call.data)
    ]
    assert any("accepted" in call.data for call in told)
    on_log = [call for call in calls if call.file.endswith(log_file)]
    written_s = next((call.ended_s for call in on_log if words in call.data), Decimal("inf"))
    return any(
        call.name in SYNCS and written_s <= call.began_s and call.ended_s <= told[0].began_s
        for call in on_log
    )


async def verdicts(party, log_file, about):
    """Each of ten commands is judged by the calls of every traced process."""
    said = [f"{about} {number}." for number in range(10)]
    for words in said:
        await party.gm.act(Narrate(words))
    ids = list(party.gm.recording.sent)[-len(said) :]
    await party.gm.act(Narrate(last := f"That is all on {about}"))
    await until(lambda: any(last in call.data for call in calls_in(party.deployment.folder)))
    calls = calls_in(party.deployment.folder)
    return {was_synced_first(calls, log_file, *one) for one in zip(said, ids, strict=True)}


async def test_sqlite_has_synced_before_anyone_is_told(strace, deployment):
    url = f"sqlite:///{deployment.folder / 'fights.db'}"
    node = await deployment.serve(url, *ROOMY, command=[*strace, *FIGHTLOG])
    party = await deployment.party(node)
    await party.settle()
    assert await verdicts(party, "fights.db-wal", "Syncing") == {True}
    await party.check(node)


async def test_redis_has_synced_before_anyone_is_told(strace, deployment, monkeypatch):
    skip_without(redis_server.BINARY, "redis-server")
    traced = deployment.folder / "traced-redis"
    traced.write_text(f'#!/bin/sh\nexec {shlex.join([*strace, redis_server.BINARY])} "$@"\n')
    traced.chmod(0o700)
    monkeypatch.setattr(redis_server, "BINARY", traced)
    redis = deployment.enter_context(redis_server.RedisServer(deployment.folder / "redis"))
    node = await deployment.serve(redis.url, *ROOMY, command=[*strace, *FIGHTLOG])
    party = await deployment.party(node)
    await party.settle()
    assert await verdicts(party, ".incr.aof", "Syncing") == {True}

    redis.client.config_set("appendfsync", "no")  # To show that the trace can tell.
    assert await verdicts(party, ".incr.aof", "Not syncing") == {False}
    await party.check(node)
