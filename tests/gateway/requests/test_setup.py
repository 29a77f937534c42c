"""Setting up a table: samples, uploads and empty fights."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from msgspec.json import decode, encode

from fightlog.files.rulesets import installed
from fightlog.gateway.context import ServerContext
from fightlog.gateway.requests.setup import handle_setup
from fightlog.gateway.tables.registry import TableRegistry
from fightlog.store import open_store
from fightlog_schemas import home
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.frames import Arrange
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal
from tests.gateway.libraries import stock

YETI = json.dumps([{"name": "Yeti", "armor_class": 12, "hit_points": 51}])


def encounter(bestiary):
    return f"ruleset = 'notdnd'\nbestiary = '{bestiary}'\n[[foes]]\ncreature = 'yeti'\n"


@pytest.fixture
async def registry(sqlite_url):
    store = await open_store(sqlite_url)
    registry = TableRegistry(ServerContext(store, installed(), Limits(file_bytes=20_000), "key"))
    yield registry
    await registry.close()
    await store.close()


async def arrange(registry, request, files):
    """The answer to the host, who has uploaded these files, as a client would read it."""
    uploads = SimpleNamespace(paths=files)
    host = SimpleNamespace(
        registry=registry, context=registry.context, table_id=None, files=uploads
    )
    answer = await handle_setup(host, Arrange("id", request))
    return decode(encode(answer.answer), type=home.Arrangement)


async def upload(registry, files):
    with TemporaryDirectory() as spool:
        uploads = {name: Path(spool, str(number)) for number, name in enumerate(files)}
        for name, path in uploads.items():
            path.write_bytes(files[name].encode())
        drawn = await arrange(registry, home.DrawUp(home.FromFiles(tuple(uploads))), uploads)
    return decode(drawn.opening), drawn.warnings


async def test_every_listed_sample_and_an_empty_fight_of_each_game_can_be_drawn_up(registry):
    games = (await arrange(registry, home.ListRulesets(), {})).rulesets
    assert [game.id for game in games] == list(installed())
    for game in games:
        empty = await arrange(registry, home.DrawUp(home.FromNothing(game.id), "Mine"), {})
        assert (decode(empty.opening)["title"], decode(empty.opening)["recruits"]) == ("Mine", [])
        for sample in game.samples:
            drawn = await arrange(registry, home.DrawUp(home.FromSample(game.id, sample.name)), {})
            opening = decode(drawn.opening)
            assert opening["title"] == sample.title
            # A page sends the options back as it was given them.
            again = home.DrawUp(home.FromSample(game.id, sample.name), options=opening["options"])
            assert decode((await arrange(registry, again, {})).opening) == opening


async def test_every_option_of_every_game_is_explained(registry):
    for game in (await arrange(registry, home.ListRulesets(), {})).rulesets:
        options = game.options["$defs"][game.options["$ref"].rpartition("/")[2]]["properties"]
        assert options
        assert [key for key, option in options.items() if not option.get("description")] == []


async def test_a_sample_is_named_and_never_a_path(registry, tmp_path):
    (tmp_path / "own.toml").write_text("ruleset = 'notdnd'")
    with pytest.raises(Refusal, match="has no sample"):
        await arrange(
            registry, home.DrawUp(home.FromSample("notdnd", str(tmp_path / "own.toml"))), {}
        )


@pytest.mark.parametrize(
    "written", ["beasts.json", "../Books/BEASTS.json", r"C:\Books\beasts.json"]
)
async def test_a_bestiary_is_found_among_the_uploads_by_its_bare_name(registry, written):
    opening, _ = await upload(registry, {"Pass.toml": encounter(written), "beasts.json": YETI})
    assert (opening["title"], opening["recruits"][0]["name"]) == ("Pass", "Yeti")


async def test_an_upload_cannot_name_a_file_on_the_server(registry, tmp_path, monkeypatch):
    (tmp_path / "beasts.json").write_text(YETI)
    monkeypatch.chdir(tmp_path)
    for written in (tmp_path / "beasts.json", "beasts.json", tmp_path / "absent.json"):
        for name in ("pass.toml", str(tmp_path / "pass.toml")):
            with pytest.raises(Refusal, match="was not uploaded"):
                await upload(registry, {name: encounter(written)})


async def test_a_file_that_was_never_sent_is_not_looked_for_on_the_disk(registry, tmp_path):
    (tmp_path / "own.toml").write_text("ruleset = 'notdnd'")
    with pytest.raises(Refusal, match="Upload it again"):
        await arrange(registry, home.DrawUp(home.FromFiles((str(tmp_path / "own.toml"),))), {})


async def test_of_two_toml_files_the_encounter_is_the_one_that_names_the_other(registry):
    party = "ruleset = 'notdnd'\n[[party]]\nname = 'Bram'\ncreature = 'wolf'"
    fight = "ruleset = 'notdnd'\n[[party]]\nroster = 'saved/Party.toml'"
    opening, _ = await upload(registry, {"party.toml": party, "Pass.toml": fight})
    assert (opening["title"], opening["recruits"][0]["name"]) == ("Pass", "Bram")


@pytest.mark.parametrize("naming", ["map = '{}'", "[[foes]]\nroster = '{}'"])
async def test_nor_can_a_map_or_a_roster_be_a_file_on_the_server(registry, tmp_path, naming):
    (tmp_path / "beasts.json").write_text(YETI)
    text = "ruleset = 'notdnd'\n" + naming.format(tmp_path / "beasts.json")
    with pytest.raises(Refusal, match="was not uploaded"):
        await upload(registry, {"pass.toml": text})


async def test_the_library_replaces_a_bestiary_only_if_it_has_every_creature(registry):
    await stock(registry.context.store, [StatBlock("Imp", 7, 12)])
    with pytest.raises(Refusal, match=r"pass\.toml: bestiary: `beasts\.json` was not uploaded"):
        await upload(registry, {"pass.toml": encounter("beasts.json")})
    await stock(registry.context.store, [StatBlock("Yeti", 40, 12)])
    opening, (warning,) = await upload(registry, {"pass.toml": encounter("beasts.json")})
    assert opening["recruits"][0]["name"] == "Yeti"
    assert "beasts.json was not uploaded" in warning


@pytest.mark.parametrize(
    ("files", "saying"),
    [
        ({"beasts.json": YETI}, "beasts.json is not an encounter"),
        ({"a.toml": "", "b.TOML": ""}, "both look like encounters"),
        ({"a.toml": ""}, "a.toml: `ruleset` is missing"),
        ({"a.toml": "#" * 20_001}, "the limit is 20,000"),
        ({"a.toml": "r\0u\0"}, "a.toml is not UTF-8"),
        ({"a.toml": encounter("b.json"), "b.json": "["}, "b.json: it is not valid JSON"),
    ],
)
async def test_a_bad_upload_is_refused_by_name(registry, files, saying):
    with pytest.raises(Refusal, match=saying):
        await upload(registry, files)
