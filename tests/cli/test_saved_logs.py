"""What a saved fight carries to another store, and what still reads it."""

import asyncio
import json
import re
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec import Raw
from msgspec.json import encode, schema
from PIL import Image

from fightlog.cli import data_folder
from fightlog.files.rulesets import installed
from fightlog.gateway.http.pictures import fetch_picture
from fightlog.scene.decider import commit_type
from fightlog.store import opened
from fightlog_schemas.base import PictureId
from fightlog_schemas.board import Backdrop, Grid
from fightlog_schemas.log import Undo
from fightlog_schemas.log_files import PICTURE_KINDS
from fightlog_schemas.map_commands import SetBackdrop, SetBoard
from fightlog_schemas.scene_commands import Begin, RollFreely, SetPortrait
from fightlog_schemas.tables import Draft, Rename
from tests.servers import Server

ELSEWHERE = "sqlite:///elsewhere.db"


def png(colour):
    Image.new("RGB", (20, 20), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


PICTURES = [png(colour) for colour in ("red", "green", "blue")]


def stored_pictures(url):
    async def fetch():
        async with opened(url) as store:
            return [await fetch_picture(store, sha256(one).hexdigest()) for one in PICTURES]

    return asyncio.run(fetch())


@pytest.fixture
def saved(home):
    """A table with a draft, and a renamed fight that was left with its dice rolled."""

    async def set_table():
        key = data_folder.host_key()
        async with Server(data_folder.default_store(), installed().values(), key=key) as server:
            opening = server.opening("notdnd")
            table = await server.found(opening)
            gm = await server.join(table, "GM")
            first_map, second_map, portrait = [await gm.upload_picture(one) for one in PICTURES]
            await gm.act(SetBoard(Grid(20, 20, backdrop=Backdrop(first_map, 1))))
            await gm.act(SetBackdrop(Backdrop(second_map, 1)))
            await gm.act(SetPortrait(next(iter(gm.view.cards)), portrait))
            await gm.act(Undo())
            await gm.act(Begin())
            await gm.act(RollFreely("3d6"))
            await gm.manage(Rename("The second night", table.live))
            draft = (await gm.manage(Draft(Raw(encode(opening))))).encounters[-1]
            await server.host.prepare(table.id, opening)
            return SimpleNamespace(table=table.id, fight=table.live, draft=draft.id)

    return asyncio.run(set_table())


@pytest.mark.parametrize("saving", ["export", "archive"])
def test_every_picture_and_the_title_go_with_a_log(fightlog, saved, saving):
    commits = fightlog("export", saved.fight, "--bare")
    fightlog(saving, saved.fight, "--out", "fight.jsonl")
    restored = fightlog("restore", "fight.jsonl", "--store", ELSEWHERE, "--json")
    assert stored_pictures(ELSEWHERE) == PICTURES
    assert [one["title"] for one in restored["encounters"]] == ["The second night"]
    assert fightlog("export", restored["live"], "--bare", "--store", ELSEWHERE).startswith(commits)


def test_a_log_with_pictures_is_still_a_chain_of_commits_that_every_command_reads(fightlog, saved):
    fightlog("export", saved.fight, "--out", "fight.jsonl")
    fightlog("export", saved.fight, "--out", "bare.jsonl", "--bare")
    lines = Path("fight.jsonl").read_bytes().splitlines()
    assert len(lines) == len(Path("bare.jsonl").read_bytes().splitlines())
    for line, following in pairwise(lines):
        assert json.loads(following)["previous"] == sha256(line).hexdigest()
    for command, *more in (["verify"], ["replay"], ["why", len(lines)]):
        assert fightlog(command, "fight.jsonl", *more) == fightlog(command, "bare.jsonl", *more)
    for command in ("story", "report"):
        assert fightlog(command, "fight.jsonl").startswith("# The second night\n")


def test_a_log_with_no_pictures_is_restored_and_says_what_it_lacks(fightlog, saved):
    fightlog("export", saved.fight, "--out", "old.jsonl", "--bare")
    fightlog("restore", "old.jsonl")
    assert "lacks" not in fightlog.errors
    fightlog("restore", "old.jsonl", "--store", ELSEWHERE)
    assert "lacks 2 map pictures and 1 portrait" in fightlog.errors


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda log: log[:-30], "broken at seq"),
        (lambda log: log.replace(b'"iVBORw0', b'"iVBORw1', 1), "picture .* is damaged"),
        (lambda log: log.replace(b'"iVBORw0', b'"?', 1), "attached to the log is damaged"),
        (lambda log: log.rstrip()[:-1] + b',"events":{}}', "attached to the log is damaged"),
    ],
)
def test_a_log_whose_pictures_are_damaged_is_refused(fightlog, saved, damage, cause):
    Path("fight.jsonl").write_bytes(damage(fightlog("export", saved.fight).encode()))
    for command in (("verify",), ("restore", "--store", ELSEWHERE)):
        assert re.search(cause, fightlog(*command, "fight.jsonl", refused=True))
    assert not Path("elsewhere.db").exists()


def test_every_roll_of_an_archived_fight_that_never_ended_can_be_verified(fightlog, saved):
    fightlog("export", saved.fight, "--out", "before.jsonl")
    rolls = fightlog("verify", "before.jsonl", "--json")["rolls_unchecked"]
    fightlog("archive", saved.fight, "--out", "old.jsonl")
    report = fightlog("verify", "old.jsonl", "--json", "--strict")
    assert (report["rolls_checked"], report["rolls_unchecked"]) == (rolls, 0) != (0, 0)


def test_an_archived_draft_is_restored_as_a_draft(fightlog, saved):
    fightlog("archive", saved.draft, "--out", "draft.jsonl")
    [before] = fightlog("list", "--json")["tables"]
    restored = fightlog("restore", "draft.jsonl", "--table", saved.table, "--json")
    assert (restored["live"], "is a draft" in fightlog.errors) == (before["live"], True)
    again = fightlog("export", restored["encounters"][-1]["id"])
    assert again == Path("draft.jsonl").read_text()
    assert json.loads(again.splitlines()[-1])["attached"] == {"draft": True, "keep_party": True}

    founded = fightlog("restore", "draft.jsonl", "--json")
    assert founded["live"] != founded["encounters"][0]["id"]
    assert "empty fight" in fightlog.errors


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_no_event_names_a_picture_under_a_key_that_saving_would_miss(ruleset):
    picture_id = schema(PictureId)["pattern"]
    keys = {
        key
        for definition in schema(commit_type(ruleset))["$defs"].values()
        for key, field in definition.get("properties", {}).items()
        if picture_id in json.dumps(field).replace("\\\\", "\\")
    }
    assert keys == PICTURE_KINDS.keys()
