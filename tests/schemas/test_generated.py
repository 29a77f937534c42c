"""The files in schemas/json are fresh, and true of what the server really writes."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from msgspec.json import encode
from websockets.asyncio.client import connect

from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.gateway.tables.table import TABLE_STREAMS
from fightlog.rehearsal import simulate
from tests.servers import Server

SCHEMAS = Path(__file__).parents[2] / "schemas"


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@cache
def validator(stem, root):
    schema = json.loads((SCHEMAS / "json" / f"{stem}.schema.json").read_bytes())
    return Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{root}"}]})


def test_the_generated_files_are_fresh(tmp_path):
    subprocess.run([sys.executable, SCHEMAS / "generate.py", tmp_path], check=True)
    kept, fresh = files_in(SCHEMAS / "json"), files_in(tmp_path)
    stale = [str(path) for path in kept | fresh if kept.get(path) != fresh.get(path)]
    assert not stale, "run python schemas/generate.py"


@pytest.mark.parametrize("name", installed())
def test_a_real_fight_fits_its_rulesets_schema(name):
    rehearsal = simulate(installed()[name], read_encounter(name, installed()), seed=1)
    commits = [json.loads(stored) for stored in rehearsal.history.stored]
    # Validation is slow, so each combination of events is checked once.
    unlike = {frozenset(event["type"] for event in commit["events"]): commit for commit in commits}
    assert len(unlike) > 3
    for commit in unlike.values():
        validator(f"rulesets/{name}", "Commit").validate(commit)
        if commit["command"]:
            validator(f"rulesets/{name}", "Command").validate(commit["command"])

    assert not validator(f"rulesets/{name}", "Commit").is_valid(commits[0] | {"events": [{}]})
    assert not validator(f"rulesets/{name}", "Command").is_valid({"type": "narrate", "text": 1})


async def test_real_frames_and_table_commits_fit_their_schemas(tmp_path):
    async with Server(f"sqlite:///{tmp_path / 'log.sqlite3'}") as server:
        table = await server.found()
        token = next(seat.token for seat in table.seats if seat.role == "gm")
        here = {"encounter": table.live}
        requests = [
            {"type": "hello", "token": token},
            {"type": "act", "id": "a", **here, "marker": 0, "command": {"type": "begin"}},
            {"type": "act", "id": "b", **here, "marker": 0, "command": {"type": "redo"}},
            {"type": "recall", "id": "c", **here, "at": 1},
            {"type": "manage", "id": "d", "command": {"type": "invite", "seat": "Tam"}},
            {"type": "export", "id": "e", **here},
        ]
        frames = []
        async with connect(server.address.replace("http", "ws") + "/ws", proxy=None) as socket:
            for request in requests:
                validator("frames", "ClientFrame").validate(request)
                await socket.send(encode(request), text=True)
            while not frames or frames[-1]["type"] != "exported":
                frames.append(json.loads(await socket.recv()))
        stored = await server.store.read(TABLE_STREAMS + table.id, 0, 100)

    kinds = "seated present snapshot patch accepted refused recalled tables exported"
    assert {frame["type"] for frame in frames} == set(kinds.split())
    for frame in frames:
        validator("frames", "ServerFrame").validate(frame)
    assert not validator("frames", "ServerFrame").is_valid(frames[1] | {"view": {}})

    assert len(stored) == 2
    for commit in map(json.loads, stored):
        validator("table", "Commit").validate(commit)
        validator("table", "Command").validate(commit["command"])
