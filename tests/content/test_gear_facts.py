"""Each weapon and armour against the SRD's own figures, and each item in play."""

import json
import re

import pytest

from fightlog.d20.sheet import items, weapons
from fightlog.effects import COMMON_PACKS, Library
from fightlog.effects.content.walk import parts
from fightlog.effects.display.text import runs
from fightlog.rulesets.candlebre.combat.attacks import armour_class
from fightlog.rulesets.candlebre.commands import Declare
from fightlog_schemas.effects.definitions import Gm
from fightlog_schemas.refusals import Refusal
from tests.rulesets.candlebre.builders import FIELD, Arena, hero, ogre

LIBRARY = Library(*COMMON_PACKS)


@pytest.fixture
def equipment(samples):
    return json.loads((samples / "srd-5.1" / "equipment.json").read_bytes())


def test_every_weapon_has_the_srds_numbers(equipment):
    ours = {frozenset(one.name.casefold().split()): one for one in weapons.USUAL}
    theirs = [one for one in equipment if "weapon_category" in one and one["index"] != "net"]
    assert len(theirs) == 36
    for fact in theirs:
        weapon = ours[frozenset(fact["index"].split("-"))]
        has = {one["index"] for one in fact["properties"]}
        far = fact.get("throw_range") or (fact["range"] if "ammunition" in has else {})
        assert weapon.damage == fact["damage"]["damage_dice"]
        assert weapon.damage_type == fact["damage"]["damage_type"]["index"]
        assert weapon.versatile == fact.get("two_handed_damage", {}).get("damage_dice")
        assert (weapon.range_ft, weapon.long_range_ft) == (far.get("normal"), far.get("long"))
        assert (weapon.score == "finesse", weapon.reach_ft > 5) == (
            "finesse" in has,
            "reach" in has,
        )
        assert fact["weapon_category"].casefold() in weapon.tags
        assert has & {"light", "heavy", "loading"} == {*weapon.tags} & {"light", "heavy", "loading"}


def test_every_armour_gives_the_srds_ac(equipment):
    for fact in (one for one in equipment if "armor_class" in one):
        given, sheet = fact["armor_class"], hero(items=[fact["name"]], scores={"dexterity": 20})
        del sheet["ac"]
        fight = Arena().still([sheet])
        own = 15 if fact["index"] == "shield" else given.get("max_bonus", 5) * given["dex_bonus"]
        assert armour_class(fight.fight, fight["Bram"]).value == given["base"] + own


def test_every_magic_item_can_be_named_on_a_sheet_or_says_how(samples):
    facts = json.loads((samples / "srd-5.1" / "magic-items.json").read_bytes())
    assert len(facts) == 362  # The 239, and their kinds.
    for name in (one["name"] for one in facts if not items.among(items.spelt(one["name"]))):
        with pytest.raises(Refusal, match="needs its kind") as refused:
            items.carried([name], LIBRARY.find, has_ac=True)
        example = str(refused.value).split("`")[3]
        key = "weapons" if name.startswith("Weapon") else "items"
        Arena().still([hero(**{key: [example]})])


def test_every_item_has_the_srds_charges_and_regains_its_dice(samples):
    facts = json.loads((samples / "srd-5.1" / "magic-items.json").read_bytes())
    compared = 0
    for fact in facts:
        text, item = " ".join(fact["desc"]), LIBRARY.find(fact["name"])
        dice = re.search(r"regains (\d+d\d+(?: \+ \d+)?) expended", text)
        if dice and item and item.uses:
            assert (item.uses, item.regains) == (re.search(r"(\d+) charges", text)[1], dice[1])
            compared += 1
    assert compared == 37


@pytest.mark.parametrize("name", items.names())
def test_an_item_can_be_carried_and_used(name):
    item = LIBRARY.find(name)
    name += f" ({item.one_of[0]})" if item.one_of else ""
    assert runs(item) != "gm" or any(parts(item, Gm))
    actions = [*filter(_needs_nothing_more, (item, *item.grants))]
    assert actions or name in _carrying(name)["Bram"].sheet.features
    for action in actions:
        wanted = action.targets.if_
        fight = _carrying(name, *(wanted.creature_type[:1] if wanted else ()))
        assert name in fight["Bram"].sheet.features
        fight.set("Tam", 0 if wanted and wanted.down else 1)
        target = {"foe": "Ogre", "ally": "Tam"}.get(action.aim)
        aim = (9, 2) if action.range_ft > 30 else (1, 1)
        aim = aim if action.aim == "place" else None
        fight.when(Declare("Bram", action.name, target, aim=aim, imod=-20)).step()
        assert fight.view("GM").prompts or fight.status("Bram").last.action == action.name


def _needs_nothing_more(action):
    wanted = action.targets.if_
    return action.do and action.takes == "action" and not (action.if_ or (wanted and wanted.has))


def _carrying(name, kind="humanoid"):
    party = [hero(items=[name], level=20, at=[2, 2]), hero("Tam", at=[2, 3])]
    fight = Arena().still(party, [ogre(at=[3, 2], creature_type=kind)], grid=FIELD)
    while prompts := fight.view("GM").prompts:
        fight.answer(prompts[0].default)
    return fight
