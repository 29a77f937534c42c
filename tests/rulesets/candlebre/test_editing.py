from msgspec.structs import replace

from fightlog.d20.events import Attacked
from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre.commands import Provoke
from fightlog.rulesets.candlebre.events import PlanDropped, Reacted
from fightlog_schemas.offers import Area
from fightlog_schemas.scene_commands import EditSheet, GrantBonus
from fightlog_schemas.scene_events import SheetEdited
from tests.rulesets.candlebre.builders import (
    BLADE,
    BOW,
    FIELD,
    Arena,
    caster,
    hero,
    ogre,
)
from tests.table import ANSWERED, Saw

KNOWN = {action.name.casefold(): action for action in RULESET.known(RULESET.options())["actions"]}
BREATH = {"name": "Breath", "save": "dexterity", "damage": "6", "uses": 1, "recharge": 5}


def with_actions(fight, name, *actions):
    who = fight[name]
    return fight.when(EditSheet(name, replace(who.sheet, actions=actions), who.revision), name)


def learn(fight, name, *known):
    return with_actions(fight, name, *fight[name].sheet.actions, *(KNOWN[one] for one in known))


def test_a_new_spell_shares_its_pool_and_shows_its_area():
    wizard = caster("magic missile", uses={"1st-level slots": 4}, at=[0, 0])
    fight = Arena().still([wizard], [ogre(at=[3, 0])], grid=FIELD)

    who = fight["Isolde"]
    features = *who.sheet.features, "Burning Hands", "Fireball"
    fight.when(EditSheet("Isolde", replace(who.sheet, features=features), who.revision), "Isolde")

    assert fight.gauge("Isolde", "1st_level_slots_left") == 4
    assert fight.gauge("Isolde", "3rd_level_slots_left") == 1
    aim = fight.offer("use/{Isolde}/Burning Hands", "Isolde").fields[0]
    assert [choice.fields[0].area for choice in aim.choices] == [
        Area("cone", 15, fight.ids["Isolde"])
    ] * 2


def test_a_new_weapon_that_can_be_thrown_is_listed_both_ways():
    fight = learn(Arena().still(), "Bram", "dagger")

    assert [one.name for one in fight["Bram"].sheet.actions][1:] == ["Dagger", "Dagger (thrown)"]


def test_a_plan_goes_with_its_action():
    fight = Arena().still().plan("Bram", d6=6)

    with_actions(fight, "Bram", KNOWN["mace"]).then(
        Saw(SheetEdited, "Bram"), Saw(PlanDropped, "Bram", "edited")
    )


def test_a_reaction_is_the_one_asked_about_though_the_sheet_has_changed():
    fight = Arena().still([hero(weapons=[BOW, BLADE])])
    fight.when(GrantBonus("Bram", "reaction", "Alert", 20)).when(Provoke("Bram", "Ogre"))

    with_actions(fight, "Bram", fight["Bram"].sheet.action("Blade")).answer("use-1", "Bram", [2])

    fight.then(ANSWERED, Saw(Reacted, "Bram", "Ogre", "Blade"), Saw(Attacked, action="Blade"))


def test_a_spent_breath_is_rolled_for_as_each_round_ends():
    """CB-17"""
    fight = Arena().still(foes=[ogre(abilities=[BREATH])]).act("Ogre", "Breath", "Bram")

    assert fight.until(5).step([4]).gauge("Ogre", "breath_left") == 0
    assert fight.until(11).step([5]).gauge("Ogre", "breath_left") == 1
    assert "Ogre's Breath recharges." in fight.story()
    assert fight.story("Bram") == []
    fight.until(17).step([])
