"""Adding and dropping rules in a fight that is under way."""

import pytest
from msgspec.structs import replace

from fightlog.effects.commands import house_rules
from fightlog.effects.content.optional_packs import optional_pack
from fightlog.verify import verify
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.pack_commands import AddRules, DropRule
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import SetGauge
from tests.effects.builders import one
from tests.packs.homebrew import OURS

PRONE = "criticals-knock-prone"


@pytest.fixture
def duel(fight):
    return fight.start([one("Bram")], [one("Ogre", hp=99)])


def after_a_critical(duel):
    return duel.use("Bram", "Sword", "Ogre", dice=[20, 1, 1]).conditions("Ogre")


def test_a_rule_that_is_added_binds_from_then_on_and_outlasts_a_restart(duel):
    assert after_a_critical(duel) == []
    duel.take("add_rules", name="Criticals knock prone")
    assert "The house rule Criticals knock prone is now in force." in duel.story("Bram")
    assert after_a_critical(duel.restart()) == ["Prone"]


def test_a_rule_that_is_dropped_binds_no_more_until_that_is_undone(duel):
    duel.when(AddRules(PRONE)).take("drop_rule")
    assert after_a_critical(duel) == []
    assert "drop_rule" not in [offer.key for offer in duel.view().offers]
    assert after_a_critical(duel.when(Undo()).when(Undo())) == ["Prone"]


def test_undo_takes_back_all_that_a_pack_brought(duel):
    before = duel.fight.effects
    assert duel.take("paste_rules", text=OURS).fight.effects != before
    assert duel.when(Undo()).fight.effects == before


def test_players_learn_of_a_packs_house_rules_and_of_nothing_else_in_it(duel):
    duel.when(AddRules(text=OURS))
    assert "Ice imp" in " ".join(duel.story())
    told = str((duel.story("Bram"), duel.view("Bram")))
    assert "Bitter cold" in told
    assert "Ice imp" not in told
    assert "Frost Lance" not in told


def test_a_corrected_rule_replaces_the_one_that_the_party_brought(fight):
    brought = [{"name": "Zap", "uses": 2, "do": {"damage": 1}}]
    fight.start([one("Bram", "Zap", definitions=brought)], [one("Ogre")]).use("Bram", "Zap", "Ogre")
    fight.when(AddRules(text='feature = [{ name = "Zap", uses = 5, do = { damage = 10 } }]'))
    fight.use("Bram", "Zap", "Ogre")
    assert (fight.gauge("Ogre"), fight.gauge("Bram", "zap_left")) == (19, 3)


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (AddRules("flankin"), "no pack called `flankin`. Did you mean `flanking`"),
        (AddRules("../core"), "no pack called"),
        (AddRules(), "Give one pack"),
        (AddRules("flanking", OURS), "Give one pack"),
        (AddRules(text=OURS.replace('"cold" }]\n', '"colt" }]\n')), "Ice imp, trait Rime: resist"),
        (AddRules(text="[[spell"), "not valid TOML"),
        (DropRule("Flanking"), "This fight has none"),
    ],
)
def test_a_bad_ruling_is_refused_with_its_reason(duel, command, saying):
    duel.refuses(command, saying)


def test_only_the_gm_changes_the_rules(duel):
    duel.when(AddRules("flanking"))
    for command in (AddRules(PRONE), DropRule("Flanking")):
        assert duel.refuses(command, "GM", by="Bram").reason == "unauthorised"
    assert not [offer for offer in duel.view("Bram").offers if "rule" in offer.key]


def nested(depth):
    steps = (d.Heal("1"),)
    for _ in range(depth):
        steps = (d.Group(steps),)
    return d.Definition("Deep", do=steps)


DOUBLING = {"aa": "1d6"} | {
    f"a{b}": f"a{a} + a{a}" for a, b in zip("abcdefghijklmnop", "bcdefghijklmnopq", strict=True)
}


@pytest.mark.parametrize(
    ("definition", "saying"),
    [
        (nested(100), "nested over 20 deep"),
        (d.Definition("Wide", do=(d.Group((d.Heal("1"),) * 50),) * 50), "over 2,000 steps"),
        (d.Definition("Growing", values=DOUBLING), "over 2,000 characters"),
    ],
)
def test_a_definition_that_comes_as_json_is_held_to_the_limits(duel, definition, saying):
    assert duel.refuses(AddRules(pack=Pack("Big", "", (definition,))), saying).reason == "too_large"


@pytest.mark.parametrize("is_gone", [False, True])
def test_verify_uses_the_logged_rules_though_the_shipped_pack_has_changed(
    duel, monkeypatch, is_gone
):
    duel.when(AddRules("bloodied")).when(AddRules(PRONE)).when(SetGauge("Ogre", "hp", 50))
    assert after_a_critical(duel) == ["Prone", "Bloodied"]
    changed = None if is_gone else replace(optional_pack("flanking"), name=PRONE)
    monkeypatch.setattr(house_rules, "optional_pack", lambda name: changed)
    assert verify(duel.ruleset, duel.rehearsal.history.stored).warnings == []
