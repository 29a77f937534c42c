"""Each server under test as a fresh process on loopback, and the clients that load it."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from fightlog_clients import Client, Host
from fightlog_schemas.scene_commands import Begin
from tests.bench import workload
from tests.redis_server import BINARY, RedisServer, free_port
from tests.servers import ServerProcess

NODE_FOLDER = Path(__file__).parent / "node"
OURS = "sqlite", "redis"
RIVALS = "boardgame.io", "colyseus", "colyseus+redis"
ROUNDS = 3


@cache
def node():
    """Node 22 or later, which Colyseus needs, with the rivals installed beside it."""
    own = NODE_FOLDER / ".node" / "bin" / "node"
    found = next(filter(_is_recent, (shutil.which("node"), own)), None)
    if found is None:
        if not shutil.which("micromamba"):
            sys.exit("The rivals need Node 22 or later on the path, or micromamba to fetch it.")
        _run("micromamba", "create", "-qy", "-p", own.parents[1], "-c", "conda-forge", "nodejs=22")
        found = own
    if not BINARY:
        _run("sh", "-c", "apt-get update -qq && apt-get install -y -qq redis-server")
        os.execv(sys.executable, sys.orig_argv)
    path = f"{Path(found).parent}{os.pathsep}{os.environ['PATH']}"
    quietly = "--ignore-scripts", "--no-package-lock", "--silent", "--no-audit"
    _run("npm", "install", *quietly, cwd=NODE_FOLDER, env=os.environ | {"PATH": path})
    return str(found)


def _is_recent(binary):
    if not (binary and Path(binary).exists()):
        return False
    return int(re.search(rb"\d+", subprocess.check_output([binary, "--version"]))[0]) >= 22


def _run(*command, **options):
    subprocess.run(command, check=True, stdout=sys.stderr, **options)


def interleaved(names, trial):
    """Each contender's results from several trials, taken in turn so that drift falls on all."""
    results = {name: [] for name in names}
    for _ in range(ROUNDS):
        for name in names:
            print(f"  {trial.__module__.rpartition('.')[2]}: {name}", file=sys.stderr)
            with (Fightlog if name in OURS else Rival)(name) as contender:
                results[name].append(trial(contender))
                contender.check()
    return results


class Load:
    """One process of clients."""

    def __init__(self, process):
        self._process = process

    def __call__(self, order, **details):
        print(json.dumps({"order": order, **details}), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline() or sys.exit("The clients failed."))


class Contender(ExitStack):
    def __init__(self, name):
        super().__init__()
        self.name, self.pids, self.tables = name, [], []

    def __enter__(self):
        node()
        with ExitStack() as unless_it_starts:
            unless_it_starts.push(self)
            self.folder = Path(self.enter_context(TemporaryDirectory(prefix="fightlog-bench-")))
            self.redis = None
            if "redis" in self.name:
                self.redis = self.enter_context(RedisServer(self.folder / "redis"))
                self.pids.append(self.redis.process.pid)
            started = perf_counter()
            self.pids.insert(0, self.start().pid)
            self.start_up_s = perf_counter() - started
            self.load = self.more_load()
            unless_it_starts.pop_all()
        return self

    def more_load(self):
        return Load(self.spawn("load.js", self.protocol, self.port))

    def spawn(self, *arguments):
        process = subprocess.Popen(
            [node(), *map(str, arguments)],
            cwd=NODE_FOLDER,
            env={"NODE_ENV": "production"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def seat_tables(self, count):
        """A GM and five players at each."""
        tables = self.set_tables(count)
        for table in tables:
            table["room"] = self.load("seat", table=table).get("room")
        self.tables += tables
        return tables

    def play(self, tables, **how):
        """Each command's start, time and point; the seconds in all; and the CPU seconds."""
        cpu_s, started = self.cpu_s(), perf_counter()
        played = self.load("play", names=[table["name"] for table in tables], **how)
        return played, perf_counter() - started, self.cpu_s() - cpu_s

    def cpu_s(self):
        """Of every thread, Redis's included."""
        threads = (
            stat for pid in self.pids for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")
        )
        return sum(int(stat.read_text().split()[0]) for stat in threads) / 1e9

    def memory_kib(self):
        return int(
            re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pids[0]}/status").read_text())[1]
        )


class Rival(Contender):
    def start(self):
        self.protocol = re.sub(r"\.|\+redis", "", self.name)
        self.port = free_port()
        server = self.spawn(
            f"{self.protocol}.js", self.port, *([self.redis.url] if self.redis else [])
        )
        while "listening" not in (server.stdout.readline() or sys.exit(f"{self.name} failed.")):
            pass
        return server

    def set_tables(self, count):
        return [{"name": f"t{len(self.tables) + number}"} for number in range(count)]

    def check(self):
        sent = self.load("sent")
        for table in self.tables if self.redis else ():
            assert self.redis.client.xlen(table["room"]) == sent[table["name"]]


class Fightlog(Contender):
    protocol = "fightlog"

    def start(self):
        store = ("--store", self.redis.url) if self.redis else ()
        server = ServerProcess(
            self.folder / "home", *store, "--limit", "commands_per_second=100000"
        )
        self.server = self.enter_context(server)
        self.port = server.port
        return server.process

    def set_tables(self, count):
        return asyncio.run(self._set_tables(count))

    def check(self):
        asyncio.run(self._check(self.load("sent")))

    async def _set_tables(self, count):
        tables, opening = [], workload.opening()
        async with Host(self.server.address, self.server.host_key) as host:
            for _ in range(count):
                table = await host.found("Benchmark", opening)
                async with Client(host.links(table)["GM"]) as gm:
                    await gm.act(Begin())
                tokens = {seat.name: seat.token for seat in table.seats}
                tables.append(
                    {
                        "name": table.id,
                        "encounter": table.live,
                        "tokens": [
                            tokens[name] for name in ("GM", *workload.PLAYERS, "Spectators")
                        ],
                        "turns": workload.turns_as_json(gm.view),
                    }
                )
        return tables

    async def _check(self, sent):
        """Every command is in the log, once and in order, and rolled an attack."""
        async with Host(self.server.address, self.server.host_key) as host:
            for table in self.tables:
                commits = map(json.loads, await host.export(table["encounter"]))
                ids = [
                    c["id"] for c in commits if any(e["type"] == "attacked" for e in c["events"])
                ]
                assert ids == [f"n{number}" for number in range(sent[table["name"]])]
