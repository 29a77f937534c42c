"""The GM's rulings that go by the rules (ALL-3)."""

import pytest

from fightlog_schemas.board import Grid, Zone
from fightlog_schemas.effects.events import RollSettled
from fightlog_schemas.effects.rulings import DealDamage, ForceSave, GiveEdge, RestoreHp
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import End, OrderGroup, SetGauge
from tests.effects.builders import one
from tests.table import RULING, loses

RULES = """
[[trait]]
name = "Fireproof"
modifiers = [{ resist = ["fire"] }]

[[feature]]
name = "Luck"
triggers = [{ on = ["would_fail_save"], optional = true, do = [{ change = "add", by = "10" }] }]
"""
RULINGS = [
    DealDamage("Ada", "3"),
    RestoreHp("Ada", "3"),
    GiveEdge("Ada"),
    ForceSave("wisdom", 10, targets=("Ada",)),
]


def test_damage_meets_defences_and_then_temporary_hp(fight):
    fight.start([one("Ada", "Fireproof")], [one("Orc")], RULES)
    fight.when(RestoreHp("Ada", "5", temporary=True)).when(RestoreHp("Ada", "2", temporary=True))
    fight.when(DealDamage("Ada", "2D6 + 3", " Fire"), dice=[6, 5])
    fight.then(RULING, loses("Ada", 5, "temporary_hp"), loses("Ada", 2))
    assert all("ruling" in line.marks for line in fight.lines())
    assert fight.when(RestoreHp("Ada", "1d4"), dice=[1]).gauge("Ada") == 29


@pytest.mark.parametrize("dice", ["4dF+5", "(1d6+1)*2", "4d6kh3", "1d6!", "1d%", "2d6/2", "1d4-9"])
def test_any_notation_will_do(fight, dice):
    fight.start([one("Ada", hp=500)], [one("Orc")]).when(DealDamage("Ada", dice))
    assert (fight.gauge("Ada") < 500) == (dice != "1d4-9")


@pytest.mark.parametrize("ruling", RULINGS, ids=lambda ruling: type(ruling).__name__)
def test_a_ruling_is_the_gms_alone_in_any_phase_and_in_a_group(fight, ruling):
    fight.start([one("Ada", player="Ada")], [one("Orc")], begin=False)
    assert fight.refuses(ruling, "GM", by="Ada").reason == "unauthorised"
    assert fight.when(OrderGroup((ruling, ruling))).events(RULING.kind)
    fight.when({"type": "begin"}).when(End())
    assert fight.when(ruling).events(RULING.kind)


@pytest.mark.parametrize(
    ("ruling", "saying"),
    [
        (DealDamage("Ada", "lots"), "Damage, `damage`"),
        (DealDamage("Ada", "6/(1d2-1)"), "divide by zero"),
        (RestoreHp("Orc", "5"), "Orc is past healing"),
        (ForceSave("wisdom", 10), "catches nobody"),
        (ForceSave("wisdom", 10, "cube"), "has an `aim`"),
        (ForceSave("wisdom", 10, "cube", aim=(1, 1)), "has no map"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_says_why(fight, ruling, saying):
    fight.start([one("Ada")], [one("Orc")]).when(SetGauge("Orc", "hp", 0)).refuses(ruling, saying)


def test_an_edge_lasts_for_one_roll_of_its_kind(fight):
    fight.start([one("Ada")], [one("Orc")]).when(GiveEdge("Ada", "disadvantage"))
    fight.when(ForceSave("wisdom", 10, targets=("Ada",)), dice=[5])
    assert fight.conditions("Ada") == ["At disadvantage on next attack"]
    fight.use("Ada", "Sword", "Orc", dice=[19, 2])
    assert (fight.events(RollSettled)[0].outcome, fight.conditions("Ada")) == ("miss", [])


def test_a_forced_save_rolls_its_damage_once_and_survives_a_restart_and_an_undo(fight):
    fight.start([one("Ada", "Luck", player="Ada"), one("Bo")], [one("Orc")], RULES)
    effect = {"damage": "2d6", "half": True, "condition": "Prone", "rounds": 1}
    fight.when(ForceSave("dexterity", 12, targets=("Bo", "Ada"), **effect), dice=[4, 5, 3, 4])
    fight.restart().answer("yes", "Ada")
    assert [fight.gauge(name) for name in ("Ada", "Bo", "Orc")] == [26, 21, 30]
    assert (fight.conditions("Ada"), fight.conditions("Bo")) == ([], ["Prone"])
    assert fight.when(Undo()).answer("no", "Ada").gauge("Ada") == 21
    assert fight.wait(6).conditions("Bo") == []


def test_a_forced_save_can_cover_an_area(fight):
    party = [one("Ada", at=[0, 0]), one("Bo", at=[4, 4])]
    fight.start(party, [one("Orc", at=[5, 5], presence="hidden")], grid=Grid(9, 9))
    fight.take("force_save", over="cube", size_ft=10, aim=(4, 4), damage="7", dc=30)
    assert [fight.gauge(name) for name in ("Ada", "Bo", "Orc")] == [30, 23, 23]
    assert "Orc" not in repr(fight.lines("spectator"))


def test_on_a_board_of_zones_an_area_is_one_zone(fight):
    zones = [Zone("Hall"), Zone("Yard")]
    fight.start([one("Ada", at="Hall")], [one("Orc", at="Yard")], zones=zones)
    fight.take("force_save", over="burst", aim="Yard", damage="7", dc=30)
    assert [fight.gauge(name) for name in ("Ada", "Orc")] == [30, 23]


def test_anyone_can_be_given_temporary_hp_as_a_gauge(fight):
    fight.start([one("Ada")], [one("Orc")])
    assert "temporary_hp" in [one.value for one in fight.offer("set_gauge").fields[1].choices]
    fight.take("set_gauge", combatant="Orc", gauge="temporary_hp", how="to", value=5)
    assert fight.gauge("Orc", "temporary_hp") == 5
