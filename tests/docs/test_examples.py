"""The manual's examples, run as it prints them, and those of release 0.1 as it printed them."""

import asyncio
import json
import os
import runpy
import subprocess
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from shutil import rmtree, which

import pytest
from typer.testing import CliRunner

from fightlog.cli import build_app
from fightlog_clients import bot
from tests.manual import copy_out
from tests.needs import skip_without
from tests.servers import FIGHTLOG, Server

RELEASE_0_1 = Path(__file__).with_name("examples-0.1.md")
CLIENT_PAGES = {
    "today": ("develop/python-client.md", "develop/protocol.md"),
    "release 0.1": (RELEASE_0_1,),
}


@pytest.fixture(params=CLIENT_PAGES.values(), ids=CLIENT_PAGES)
def client_examples(request, tmp_path):
    for page in request.param:
        copy_out(page, tmp_path)
    return tmp_path


def run(folder, *command, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def started(stack, *command):
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE)
    stack.push_async_callback(process.wait)
    stack.callback(lambda: process.returncode is None and process.kill())
    return process


async def test_the_bot_plays_a_fight_that_the_spectator_follows(client_examples):
    skip_without(node := which("node"), "Node")
    assert len((client_examples / "bot.py").read_text().splitlines()) <= 20

    store = f"sqlite:///{client_examples / 'fightlog.db'}"
    async with Server(store) as server, AsyncExitStack() as stack, asyncio.timeout(60):
        table = await server.found()
        links = server.host.links(table)
        watch = node, "--experimental-websocket", client_examples / "spectator.js"
        spectator = await started(stack, *watch, links["Spectators"])
        story = await spectator.stdout.readline()
        public, wren = await server.join(table, "Spectators"), await server.join(table, "Wren")
        # The GM's seat, without which nothing would happen at all.
        gm = await started(stack, sys.executable, client_examples / "bot.py", links["GM"])
        await bot.play(wren, Random(1))
        moves, _ = await gm.communicate()
        story += (await spectator.communicate())[0]
        view = await public.until(lambda view: view.phase == "ended")

    assert (gm.returncode, spectator.returncode) == (0, 0)
    assert b"Punch is commit" in moves
    standing = [view.cards[key].name for key in view.roster if not view.cards[key].down]
    assert story.decode().splitlines() == [
        *(line.text for line in public.lines),
        f"Standing: {', '.join(standing)}",
    ]


async def test_the_stand_in_plays_to_the_end(client_examples):
    stand_in = runpy.run_path(client_examples / "stand_in.py")["stand_in"]
    store = f"sqlite:///{client_examples / 'fightlog.db'}"
    async with Server(store) as server, asyncio.timeout(60):
        table = await server.found()
        gm = await server.join(table, "GM")
        playing = asyncio.create_task(stand_in(server.host.links(table)["GM"]))
        # It thinks for a second before each move, so a whole fight would take too long.
        await gm.until(lambda view: view.phase == "fighting")
        await gm.act({"type": "end"})
        await playing


async def test_the_hosts_script_saves_logs_that_can_be_restored(tmp_path):
    copy_out("develop/python-client.md", tmp_path)
    async with Server(f"sqlite:///{tmp_path / 'fightlog.db'}") as server:
        table = await server.found()
        script = sys.executable, "save_all.py", server.address, server.key
        await asyncio.to_thread(run, tmp_path, *script)
        saved = (tmp_path / f"{table.live}.jsonl").read_bytes().splitlines()
        restored = await server.host.restore(saved)
        assert await server.host.export(restored.live) == await server.host.export(table.live)


def test_the_encounter_file_of_release_0_1_is_played_to_the_end(tmp_path, monkeypatch):
    def fightlog(*arguments):
        return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).stdout

    monkeypatch.chdir(tmp_path)
    copy_out(RELEASE_0_1, tmp_path)
    fightlog("simulate", "ford.toml", "--out", "ford.jsonl")
    view = json.loads(fightlog("replay", "ford.jsonl", "--json"))

    assert (view["title"], view["phase"]) == ("The ford", "ended")
    assert [view["cards"][key]["name"] for key in view["roster"]] == [
        "Bram",
        *(f"Wolf {number}" for number in range(1, 5)),
        "Ogre",
    ]
    assert len(view["reserves"]) == 1


def test_a_packs_house_rule_and_condition_work_in_the_guides_ruleset(tmp_path):
    copy_out("develop/writing-a-ruleset.md", tmp_path)
    tests = "-m", "pytest", "test_effects.py"
    run(tmp_path, sys.executable, *tests, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")


def test_the_ruleset_of_release_0_1_passes_its_own_tests(tmp_path):
    copy_out(RELEASE_0_1, tmp_path)
    run(
        tmp_path,
        sys.executable,
        "-m",
        "pytest",
        "test_scrap.py",
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
    )


@pytest.mark.slow
def test_the_ruleset_of_release_0_1_installs_and_is_found(tmp_path):
    skip_without(uv := os.environ.get("UV") or which("uv"), "uv")
    source, site = tmp_path / "source", str(tmp_path / "site")
    copy_out(RELEASE_0_1, source)
    run(
        source, uv, "pip", "install", "--python", sys.executable, "--no-deps", "--target", site, "."
    )
    rmtree(source)

    def fightlog(arguments):
        return json.loads(run(tmp_path, *FIGHTLOG, *arguments.split(), "--json", PYTHONPATH=site))

    assert fightlog("odds scrap --skill 1 --guard 8") == {"hit": "7/12", "miss": "5/12"}
    outlook = fightlog("forecast scrap --compare near_miss=0,2 --runs 20 --cores 1")
    assert [forecast["runs"] for forecast in outlook["forecasts"]] == [20, 20]
