"""The number in a creature's name does not count namesakes whom the players have not met."""

import pytest
from msgspec.json import encode

from fightlog_schemas.combatants import Recruit, Secrecy
from fightlog_schemas.log import Undo
from fightlog_schemas.map_commands import PaintFog
from fightlog_schemas.scene_commands import (
    Add,
    Begin,
    CallWave,
    HandOver,
    HoldWave,
    OrderGroup,
    Rename,
    SetSecrecy,
)
from tests.rulesets.notdnd import builders as not_dnd
from tests.scene.brawls import brawl
from tests.toy import Sheet


def wolves(count, **keys):
    return {"name": "Wolf", "hp": 9, "count": count} | keys


def wolf(name, presence="shown"):
    return Recruit(name, "foes", Sheet(9), secrecy=Secrecy(presence, None, "words"))


def foes(table, by="Bram"):
    return [card.name for card in table.view(by).cards.values() if card.side == "foes"]


def reveal(*numbers):
    return OrderGroup(tuple(SetSecrecy(f"Wolf {n}", presence="shown") for n in numbers))


def test_each_that_is_revealed_takes_the_next_number_and_the_gm_is_shown_it():
    table = brawl(wolves(4, presence="hidden"))
    assert table.when(reveal(3)).story("Bram") == ["Wolf comes into view."]
    assert table.story() == ["Wolf 3 comes into view."]
    table.when(reveal(2)).when(reveal(4)).when(reveal(1))
    assert foes(table) == foes(table, "spectator") == ["Wolf 4", "Wolf 2", "Wolf", "Wolf 3"]
    known_as = [table.card(f"Wolf {n}").known_as for n in (1, 2, 3, 4)]
    assert known_as == ["Wolf 4", None, "Wolf", "Wolf 3"]
    assert table.card("Wolf 3", "Bram").known_as is None


def test_those_met_together_are_numbered_together():
    table = brawl(wolves(4, presence="hidden")).when(reveal(2, 4))
    assert table.story("Bram") == ["Wolf 1 comes into view.", "Wolf 2 comes into view."]
    assert table.view().seen_as[table.ids["Wolf 2"]] == ("Wolf 1",)


def test_numbers_close_up_until_begin_and_last_from_then_on():
    table = brawl(wolves(4), begin=False).when(SetSecrecy("Wolf 1", presence="hidden"))
    assert foes(table.when(Begin())) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert foes(table.when(SetSecrecy("Wolf 2", presence="hidden"))) == ["Wolf 2", "Wolf 3"]
    assert table.when(reveal(2)).story("Bram") == ["Wolf 1 comes into view."]


def test_an_undone_reveal_leaves_no_gap():
    table = brawl(wolves(3, presence="hidden")).when(reveal(1)).when(reveal(2)).when(Undo())
    assert foes(table.when(reveal(3))) == ["Wolf", "Wolf 2"]


def test_fog_leaves_no_gap():
    pack = wolves(3, places=[[9, 0], [8, 0], [2, 0]])
    table = brawl(pack, grid={"width": 10, "height": 4}, fog={"rows": ["....."] * 4})
    assert foes(table) == ["Wolf"]
    assert table.when(PaintFog(False, ((9, 0, 1, 1),))).card("Wolf 1", "Bram").name == "Wolf 2"


def test_nor_does_an_alias_or_a_wave():
    table = brawl(wolves(4), begin=False).when(SetSecrecy("Wolf 1", alias="A stranger"))
    table.when(HoldWave("Later", (), ("Wolf 2",))).when(Begin())
    assert foes(table) == ["A stranger", "Wolf 1", "Wolf 2"]
    assert table.when(CallWave("Later")).story("Bram") == ["Wolf 3 joins."]
    assert table.when(SetSecrecy("Wolf 1", alias="")).card("Wolf 1", "Bram").name == "Wolf 4"


@pytest.mark.parametrize(
    ("plain", "ambush"),
    [
        ([wolf("Wolf")], [wolf("Wolf 1"), wolf("Wolf 2", "hidden")]),
        (
            [wolf("Wolf 1"), wolf("Wolf 2")],
            [wolf("Wolf 2"), wolf("Wolf 3"), wolf("Wolf 1", "hidden")],
        ),
    ],
)
def test_newcomers_look_the_same_with_or_without_hidden_namesakes(plain, ambush):
    twins = [brawl().when(Add(tuple(recruits))) for recruits in (plain, ambush)]
    one, other = (encode((twin.view("Bram"), twin.story("Bram"))) for twin in twins)
    assert one == other


def test_neither_a_new_name_nor_a_new_player_tells_the_true_number():
    table = brawl(wolves(3, presence="hidden")).when(reveal(3)).when(HandOver("Wolf 3", "Bram"))
    assert "Wolf 3" not in encode(table.view("Bram")).decode()
    assert table.when(Rename("Wolf 3", "Fang")).story("Wren") == ["Wolf is now called Fang."]
    assert table.view().seen_as[table.ids["Fang"]] == ("Wolf", "Fang")


def test_a_number_stays_as_written_when_no_namesake_is_secret():
    imp = {"name": "Imp", "hp": 4, "presence": "hidden"}
    table = brawl({"name": "Agent 47", "hp": 9}, {"name": "Agent 86", "hp": 9}, imp)
    assert foes(table) == ["Agent 47", "Agent 86"]


def test_nor_does_a_price_that_the_gm_sends_back_as_it_was_offered():
    pack = [not_dnd.ogre(name="Ogre 1", presence="hidden"), not_dnd.ogre(name="Ogre 2")]
    fight = not_dnd.scene(foes=pack).take("attack/{Bram}/Longsword", "Bram")
    [notice] = not_dnd.make_the_call(fight).view("Bram").notices
    assert "attack Ogre with Longsword. On a failure: left open to Ogre's Club" in notice.text
