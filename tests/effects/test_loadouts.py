"""What is worked out about a creature is kept for exactly as long as it holds."""

from copy import copy

import pytest
from msgspec.structs import replace

from fightlog import effects
from fightlog.conformance import sample_opening
from fightlog.effects.play import zones
from fightlog.files.rulesets import installed
from fightlog.rehearsal import simulate
from fightlog_schemas.effects.events import RollSettled
from fightlog_schemas.effects.pack_commands import AddRules, DropRule
from fightlog_schemas.effects.rulings import DealDamage, ForceSave
from fightlog_schemas.scene_commands import AddCondition, EditSheet
from tests.effects.builders import EffectsTable, one

RULES = """
[[action]]
name = "Last Stand"
attack_bonus = "30 - hp"
do = [{ attack = "melee", hit = [{ apply = "Deafened" }] }]

[[action]]
name = "Glare"
do = [{ save = "wisdom", fail = [{ apply = "Deafened" }] }]

[[condition]]
name = "Fearsome"
modifiers = [{ stat = "dc", add = 3 }]

[[condition]]
name = "Clever"
modifiers = [{ stat = "intelligence", add = 4 }]

[[condition]]
name = "Jinxed"
modifiers = [{ cannot = "speak" }]

[[trait]]
name = "Cursed"
includes = ["Jinxed"]
"""
FIRST_SAMPLES = [(game, next(iter(game.samples))) for game in installed().values()]


@pytest.fixture
def duel(fight):
    return fight.start([one("Ada", "Last Stand", "Glare")], [one("Orc", "Cursed")], RULES)


def held_by(table, name):
    return effects.loadout(table.fight, table[name])


def test_a_wound_costs_no_loadout_and_a_condition_no_features(duel):
    before = held_by(duel, "Ada")
    assert held_by(duel.when(DealDamage("Ada", "3")), "Ada") is before
    assert held_by(duel.when(AddCondition("Orc", "Poisoned")), "Ada") is before
    after = held_by(duel.when(AddCondition("Ada", "Poisoned")), "Ada")
    assert "poisoned" in after.names - before.names
    assert after.actions["sword"] is before.actions["sword"]


def test_it_follows_the_sheet_and_the_rules(duel):
    ada = duel["Ada"]
    duel.when(EditSheet("Ada", replace(ada.sheet, features=("Glare",)), ada.revision))
    assert [*held_by(duel, "Ada").actions] == ["glare"]
    duel.when(AddRules(text='[[house_rule]]\nname = "Mud"\nmodifiers = [{ cannot = "move" }]'))
    assert held_by(duel, "Ada").cannot == {"move"}
    assert held_by(duel.when(DropRule("Mud")), "Ada").cannot == set()


def test_a_feature_follows_a_condition_that_it_includes(duel):
    assert held_by(duel, "Orc").cannot == {"speak"}
    duel.when(AddRules(text='[[condition]]\nname = "Jinxed"\nmodifiers = [{ cannot = "react" }]'))
    assert held_by(duel, "Orc").cannot == {"react"}


def test_a_bonus_that_turns_on_the_fight_is_worked_out_for_each_use(duel):
    def total():
        return duel.use("Ada", "Last Stand", "Orc", dice=[10]).events(RollSettled)[0].total.value

    assert total() == 10
    duel.when(DealDamage("Ada", "4"))
    assert total() == 14


@pytest.mark.parametrize(("condition", "raised"), [("Fearsome", 13), ("Clever", 12)])
def test_a_dc_follows_what_changes_it(duel, condition, raised):
    def dc():
        return duel.use("Ada", "Glare", "Orc", dice=[10]).events(RollSettled)[0].against.value

    assert dc() == 10
    duel.when(AddCondition("Ada", condition))
    assert dc() == raised


@pytest.mark.parametrize(("game", "sample"), FIRST_SAMPLES, ids=[*installed()])
def test_all_through_a_fight_it_is_what_would_be_worked_out_afresh(game, sample):
    history = simulate(game, sample_opening(game, sample), seed=1).history
    for seq in range(1, history.head.seq, 3):
        fight = history.at(seq).state
        for who in fight.combatants.values():
            stranger = replace(who, id="stranger", sheet=copy(who.sheet))
            kept, fresh = effects.loadout(fight, who), effects.loadout(fight, stranger)
            assert kept is not fresh
            for part in ("sources", "modifiers", "triggers", "actions", "names", "cannot", "can"):
                assert getattr(kept, part) == getattr(fresh, part)


BANNER = """
[[condition]]
name = "Rallied"
modifiers = [{ roll = "save", add = 1 }]

[[trait]]
name = "Banner"
zone = { shape = "burst", size_ft = 10, follows = true, affects = %s, gives = "Rallied" }
"""


def blast(table, affects):
    """The first, who is poisoned last, is in the middle of a row."""
    names = [f"Page {letter}" for letter in "ABCDEFGH"]
    party = [one(name, "Banner", at=[(3 + n) % 8, 0]) for n, name in enumerate(names)]
    table.start(party, [one("Orc", at=[0, 7])], BANNER % affects, grid={"width": 8, "height": 8})
    save = {"ability": "wisdom", "dc": 30, "condition": "Poisoned"}
    return table.when(ForceSave(targets=tuple(reversed(names)), **save)).rehearsal.history.stored


@pytest.mark.parametrize(
    "affects",
    ['{ side = "ally" }', '{ lacks = "Poisoned" }', '{ has = "Poisoned" }', "{ seen = true }"],
)
def test_auras_come_and_go_as_if_each_were_tested_after_every_event(fight, affects, monkeypatch):
    quickly = blast(fight, affects)
    monkeypatch.setattr(zones, "_since_last_time", lambda *_: (set(), {}))
    assert blast(EffectsTable(fight.ruleset), affects) == quickly


def test_a_victim_of_a_blast_is_the_only_one_tested_against_each_aura(fight, monkeypatch):
    tested, inside = [], zones.inside
    monkeypatch.setattr(
        zones, "inside", lambda *given: tested.append(len(given[2])) or inside(*given)
    )
    blast(fight, '{ side = "ally" }')
    assert tested[-8:] == [1] * 8
