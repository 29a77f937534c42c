"""A trap goes by each game's own rules (ALL-3)."""

import msgspec
import pytest

from fightlog.files.rulesets import installed
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM
from fightlog_schemas.effects.rulings import DealDamage, ForceSave, GiveEdge, RestoreHp
from fightlog_schemas.scene_commands import AddCondition, Improvise, SetGauge
from tests.table import Table, seat

GAMES = {key: ruleset for key, ruleset in installed().items() if ruleset.effects}


@pytest.fixture(params=GAMES)
def fight(request):
    """Ada and an orc, each with 500 of whatever its game calls health."""
    table = Table(GAMES[request.param]).given(begin=False)
    for name, side in ("Ada", "party"), ("Orc", "foes"):
        table.when(Improvise(name, 30, 12, side=side))
        key = next(iter(table[name].gauges))
        table.when(SetGauge(name, key, 500, "maximum")).when(SetGauge(name, key, 500))
    return table.when({"type": "begin"})


def health(fight, name):
    return next(iter(fight[name].gauges.values())).value


def rule(fight, ruling):
    """With any roll that it leaves to a person."""
    fight.when(ruling)
    while due := [
        o for o in fight.view().offers if o.group == "prompt" or o.key.startswith("roll/")
    ]:
        fight.when(fill(due[0]))
    return fight


@pytest.mark.parametrize("name", ["Ada", "Orc"])
def test_anyone_can_have_temporary_hp_and_a_trap_takes_them_first(fight, name):
    fight.when(SetGauge(name, "temporary_hp", 5)).when(RestoreHp(name, "3", temporary=True))
    assert fight.gauge(name, "temporary_hp") == 5
    rule(fight, DealDamage(name, "7"))
    assert (fight.gauge(name, "temporary_hp"), health(fight, name)) == (0, 498)
    assert health(rule(fight, RestoreHp(name, "1")), name) == 499


@pytest.mark.parametrize("name", ["Ada", "Orc"])
def test_a_trap_breaks_concentration_and_changing_a_gauge_does_not(fight, name):
    fight.when(AddCondition(name, "Concentrating"))
    rule(fight, SetGauge(name, next(iter(fight[name].gauges)), 200, "subtract"))
    assert fight.conditions(name) == ["Concentrating"]
    assert rule(fight, DealDamage(name, "200")).conditions(name) == []


def test_those_who_fail_a_forced_save_take_its_damage_and_its_condition(fight):
    trap = ForceSave("dexterity", 100, targets=("Ada", "Orc"), damage="6", condition="Prone")
    rule(fight.when(GiveEdge("Ada", "disadvantage", "save")), trap)
    for name in "Ada", "Orc":
        assert (health(fight, name), fight.conditions(name)) == (494, ["Prone"])


def test_a_trap_fails_a_death_save_for_the_dying():
    fight = Table(GAMES["candlebre"]).given([{"name": "Ada", "hp": 30, "ac": 12}])
    fight.when(DealDamage("Ada", "30"))
    for _ in range(3):
        assert "Dead" not in fight.conditions("Ada")
        fight.when(DealDamage("Ada", "1"))
    assert "Dead" in fight.conditions("Ada")
    fight.refuses(RestoreHp("Ada", "5"), "past healing")


def test_only_the_gm_has_the_odds_of_a_forced_save(fight):
    command = msgspec.json.encode(fill(fight.offer("force_save")))
    head = fight.rehearsal.history.head
    (odds,) = OddsCalculator(fight.ruleset, head, GM).weigh(command)
    assert odds.about == fight.ids["Ada"]
    assert OddsCalculator(fight.ruleset, head, seat("Ada")).weigh(command) == ()
