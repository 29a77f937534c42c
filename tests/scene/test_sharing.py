from fightlog import scene
from fightlog_schemas.base import Actor
from fightlog_schemas.scene_commands import HandOver
from tests.scene.brawls import OGRE, brawl
from tests.table import seat


def test_latest_works_again_only_for_another_object():
    asked = []
    total = scene.latest(lambda numbers: asked.append(numbers) or sum(numbers))
    first, equal, other = [1, 2], [1, 2], [5]
    assert [total(one) for one in (first, first, equal, other, other, first)] == [3, 3, 3, 5, 5, 3]
    assert asked == [first, equal, other, first]


def test_creatures_of_a_kind_share_a_sheet_and_others_keep_their_own():
    fight = brawl(OGRE, OGRE | {"name": "Twin"}, {"name": "Imp", "hp": 9}).fight
    ogre, twin, imp = fight.standing("foes")
    assert twin.sheet is ogre.sheet
    assert (ogre.sheet.hp, imp.sheet.hp) == (24, 9)


def test_a_seat_is_told_of_just_those_whom_it_controls():
    table = brawl(OGRE)
    table.when(HandOver("Ogre", player="Wren"))

    def controlled(actor):
        return [who.name for who in scene.controlled(table.fight, actor)]

    assert controlled(seat("GM")) == ["Bram", "Wren", "Ogre"]
    assert controlled(seat("Wren")) == ["Wren", "Ogre"]
    assert controlled(Actor("spectator", "Wren")) == []
