"""A game may keep its rules' texts, its forms' captions and its lines in TOML."""

import sys
from importlib import import_module

import pytest
from msgspec.json import schema_components

from fightlog.scene import Account, Phrases, Rule, Working, mention, rules_in
from fightlog_schemas.base import CombatantEvent
from fightlog_schemas.scene_events import Began
from fightlog_schemas.terms import Total

SHEET = """
from fightlog.scene import captioned
from fightlog_schemas.base import Count, Record

@captioned
class Sheet(Record, frozen=True):
    grit: Count = 2
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    """A package with a sheet one folder down. It gives the package's folder."""
    root = tmp_path / tmp_path.name
    for folder in "data", "sheet":
        (root / folder).mkdir(parents=True)
    for module, text in {"__init__": "", "sheet/__init__": "", "sheet/keys": SHEET}.items():
        (root / f"{module}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield root
    for name in [name for name in sys.modules if name.startswith(root.name)]:
        del sys.modules[name]


def test_a_rules_line_breaks_count_as_spaces(game):
    toml = '[SC-3]\ntitle = "Grit"\norigins = ["text"]\ntext = """\nSpend 1\nto hit."""'
    (game / "data" / "rules.toml").write_text(toml)
    assert rules_in(game.name) == {"SC-3": Rule("Grit", "Spend 1 to hit.", ("text",))}


def test_a_field_takes_its_caption_and_keeps_its_bounds_and_default(game):
    toml = '[Sheet]\ngrit = { label = "Grit", help = "Mends a miss.", common = true }'
    (game / "data" / "captions.toml").write_text(toml)
    _, records = schema_components([import_module(f"{game.name}.sheet.keys").Sheet])
    wanted = {"title": "Grit", "description": "Mends a miss.", "common": True}
    wanted |= {"minimum": 0, "default": 2}
    assert wanted.items() <= records["Sheet"]["properties"]["grit"].items()


@pytest.mark.parametrize(
    ("toml", "named"), [('[Sheet]\ngirt = { label = "G", help = "H" }', "girt"), (None, "captions")]
)
def test_a_caption_for_no_field_or_no_file_fails_at_import(game, toml, named):
    if toml:
        (game / "data" / "captions.toml").write_text(toml)
    with pytest.raises(LookupError, match=named):
        import_module(f"{game.name}.sheet.keys")


class Tried(CombatantEvent, frozen=True, tag="tried"):
    works: bool
    text: str
    total: Total


LINES = """
[[tried]]
if = { works = true }
text = "{who} makes it {where}. {text}"
tone = "good"
sums = { Roll = "total" }

[[tried]]
text = "{who} fails."
audience = "gm"
"""


def test_an_event_is_told_by_the_first_line_that_matches_and_a_users_text_stays_text(game):
    (game / "data" / "lines.toml").write_text(LINES)
    tell, total = Phrases(game.name).tell, Total.of()
    text, sums = f"{mention('b')} makes it across. {{who}}", (Working("Roll", total),)
    made_it = Account(text, "b", tone="good", sums=sums)
    assert [*tell(Tried("b", True, "{who}", total), where="across")] == [made_it]
    assert [*tell(Tried("b", False, "", total), "c")] == [
        Account(f"{mention('c')} fails.", "c", "gm")
    ]
    assert [*tell(Began())] == []


CASES = """
[[tried]]
rule = "{rule}"
sums = { Roll = { total = "total", about = "foe", audience = "gm" }, Spare = "spare" }
cases = [
    { if = { text = true }, text = "{who} tells {@foe}: {text}", tone = "speech" },
    { text = "{who} gives in to {@combatant}.", about = "foe" },
]

[[mood]]
if = { works = true }
cases = [{ if = { is_loud = true }, text = "shouts {text}" }, { text = "says {text}" }]
"""


def test_cases_share_their_entrys_keys_and_can_name_whoever_a_field_holds(game):
    (game / "data" / "lines.toml").write_text(CASES)
    tell, total, b, c = Phrases(game.name).tell, Total.of(), mention("b"), mention("c")
    more, sums = {"foe": "c", "rule": "T-1", "spare": None}, (Working("Roll", total, "c", "gm"),)
    assert [*tell(Tried("b", True, "{@foe}", total), **more)] == [
        Account(f"{b} tells {c}: {{@foe}}", "b", tone="speech", sums=sums, rule="T-1")
    ]
    assert [*tell(Tried("b", True, "", total), **more)] == [
        Account(f"{c} gives in to {b}.", "c", sums=sums, rule="T-1")
    ]


def test_words_that_are_no_line_are_picked_in_the_same_way(game):
    (game / "data" / "lines.toml").write_text(CASES)
    say, tried = Phrases(game.name).say, Tried("b", True, "hello", Total.of())
    assert say("mood", tried, is_loud=True) == "shouts hello"
    assert say("mood", tried, is_loud=False) == "says hello"
    assert say("mood", works=False, is_loud=True) == ""
