"""One pack, unchanged, in each of the games."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from fightlog.cli import build_app
from fightlog.core.history import History
from fightlog.files.rulesets import installed
from fightlog.scene.decider import decider_for
from fightlog.verify import verify
from fightlog_schemas.scene_events import ConditionAdded, GaugeChanged

PACK = """
[[house_rule]]
name = "Brittle ice"
triggers = [{ on = "hit", do = [{ apply = "Cracked", lasts = "1 minute" }] }]

[[condition]]
name = "Cracked"
modifiers = [{ roll = "damage_taken", add = 1 }]
"""
FIGHT = """
ruleset = "{}"
packs = ["ice.toml"]
party = [{{ creature = "ogre", name = "Bram" }}]
foes = [{{ creature = "ogre" }}]
"""


@pytest.mark.parametrize("game", ["candlebre", "afternext", "fudge6e", "notdnd"])
def test_a_house_rule_brings_a_condition_whose_modifier_counts(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ice.toml").write_text(PACK)
    Path("fight.toml").write_text(FIGHT.format(game))
    played = CliRunner().invoke(
        build_app(), ["simulate", "fight.toml", "--seed", "1", "--out", "log"]
    )
    assert played.exit_code == 0, played.exception

    ruleset, commits = installed()[game], Path("log").read_bytes().splitlines()
    read = History(decider_for(ruleset)).read_log(commits)
    events = [step.event for applied in read for step in applied.steps]
    assert "Cracked" in {one.condition.name for one in events if isinstance(one, ConditionAdded)}
    wounds = (one.amount.terms for one in events if isinstance(one, GaugeChanged))
    assert ("Cracked", 1) in {(term.label, term.value) for terms in wounds for term in terms}
    assert verify(ruleset, commits).warnings == []
