"""The GM's controls say whom the players have already seen."""

from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Begin, SetSecrecy
from tests.scene.brawls import OGRE, brawl

IMP = {"name": "Imp", "hp": 4}


def seen_as(table, name):
    return table.view().seen_as.get(table.ids[name], ())


def test_players_have_seen_a_foe_only_as_it_has_stood_since_begin():
    table = brawl(OGRE, IMP, begin=False)
    table.when(SetSecrecy("Ogre", alias="A shape")).when(SetSecrecy("Imp", presence="hidden"))
    assert table.offer("set_alias").hint == ""
    table.when(Begin())
    assert (seen_as(table, "Ogre"), seen_as(table, "Imp")) == (("A shape",), ())
    table.when(SetSecrecy("Ogre", alias="")).when(SetSecrecy("Ogre", presence="hidden"))
    for control in "set_alias", "set_presence":
        assert table.offer(control).hint.startswith("Players have already seen A shape and Ogre.")
    assert table.view("Bram").seen_as == {}


def test_no_undo_takes_back_a_sighting():
    table = brawl(IMP | {"presence": "hidden"})
    table.when(SetSecrecy("Imp", presence="shown")).when(Undo())
    assert seen_as(table, "Imp") == ("Imp",)
