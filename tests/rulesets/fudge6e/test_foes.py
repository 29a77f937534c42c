import pytest

from fightlog.rulesets.fudge6e.commands import MarkOneOnOne, Recur, Run, Unleash
from fightlog.rulesets.fudge6e.events import Attacked, Scheduled, Unleashed
from fightlog_schemas.scene_commands import Put, SetSecrecy
from fightlog_schemas.scene_events import Placed, SecrecyChanged
from tests.rulesets.fudge6e.builders import (
    BLANK,
    BREATH,
    GRID,
    dragon,
    goblins,
    hero,
    last_roll,
    scene,
    stab,
    tick_to,
)
from tests.table import ASKED, RULING, Saw


def tn_of(fight, who="Bram"):
    fight.when(stab(who, "Horde"), who, [*BLANK, 1])
    return last_roll(fight, Attacked).tn.value


def test_a_hundred_goblins_share_one_card_with_a_head_count():
    """F6-15, F6-16"""
    fight = scene(foes=[goblins()]).when(
        stab("Bram", "Horde", "Greatsword"), "Bram", [*BLANK, 6, 5]
    )
    view, (meter,) = fight.view("Bram"), fight.card("Horde", "Bram").meters
    assert len(view.roster) == 2
    assert (meter.label, meter.value, meter.maximum) == ("goblins", 89, 100)
    assert [notice.text for notice in view.notices] == ["Horde: 89 of 100 goblins left."]
    assert "Horde loses 11 goblins." in fight.story("Bram")


def test_the_gm_marks_one_character_as_one_on_one():
    """F6-17"""
    fight = scene(hero(), hero("Wren"), foes=[goblins()])
    fight.refuses(MarkOneOnOne("Bram", "Horde"), "Only the GM", "Bram")
    fight.when(MarkOneOnOne("Bram", "Horde"))
    assert (tn_of(fight), tn_of(fight, "Wren")) == (5, 7)
    assert tn_of(tick_to(fight, 5).when(MarkOneOnOne("Bram", "Horde", False))) == 7


def test_the_last_goblin_is_always_one_on_one():
    """F6-17"""
    fight = scene(hero(), hero("Wren"), foes=[goblins(gauges={"boxes": 2})])
    assert (tn_of(fight), tn_of(fight, "Wren")) == (7, 5)


def test_a_count_that_is_kept_secret_shows_in_no_notice_and_no_odds():
    views = [
        scene(foes=[goblins(health="unshown", gauges={"boxes": left})]).view("Bram")
        for left in (1, 50)
    ]
    assert views[0] == views[1]


def test_players_see_what_they_roll_against_but_not_the_legendary_actions():
    """F6-15"""
    fight = scene(foes=[dragon(legendary=[BREATH | {"every_ticks": 9}])])
    (section,) = fight.card("Dragon", "Bram").sections
    assert [row.text for row in section.rows] == ["10", "5 ticks of delay", "3 wounds"]
    assert "Breath" in str(fight.view().timeline)
    assert "Breath" not in str(
        (fight.view("Bram"), fight.rehearsal.lines(fight.rehearsal.seats()[1]))
    )


def test_a_legendary_action_asks_everyone_at_once():
    """F6-18"""
    fight = scene(hero(), hero("Wren"), hero("Fallen", gauges={"hp": 0}))
    fight.refuses(Unleash("Dragon", "Breath"), "Only the GM", "Bram")
    fight.when(Unleash("Dragon", "breath")).then(
        Saw(Unleashed, targets=("Bram", "Wren")), ASKED, ASKED
    )
    fight.answer("roll", "Wren", BLANK).answer("roll", "Bram", BLANK)
    assert not fight.fight.prompts


def lair(**breath):
    party = hero(at=[2, 3]), hero("Wren", at=[1, 4]), hero("Odo", at=[7, 3])
    foe = dragon(at=[5, 3], legendary=[BREATH | {"reach_spaces": 4} | breath])
    return scene(*party, foes=[foe], grid=GRID)


@pytest.mark.parametrize(
    ("breath", "aim", "caught"),
    [
        ({"area": "cone"}, {}, ("Bram", "Wren")),
        ({"area": "cone"}, {"aim": "square", "towards": (9, 3)}, ("Odo",)),
        ({"area": "line"}, {"aim": "square", "towards": (0, 3)}, ("Bram",)),
        ({"area": "burst", "reach_spaces": 3}, {}, ("Bram", "Odo")),
        ({"area": "cone"}, {"aim": "chosen", "targets": ("Odo", "Wren")}, ("Wren", "Odo")),
    ],
)
def test_an_area_catches_those_in_it(breath, aim, caught):
    """F6-18"""
    lair(**breath).when(Unleash("Dragon", "Breath", **aim)).then(
        Saw(Unleashed, targets=caught), (ASKED,) * len(caught)
    )


def test_the_gm_sets_it_to_recur_and_stops_it_again():
    """F6-18"""
    fight = tick_to(scene(), 2).when(Recur("Dragon", "Breath", 6))
    for due in (8, 14):
        assert (fight.when(Run()).fight.now, len(fight.events(Unleashed))) == (due, 1)
        fight.answer("roll", "Bram", BLANK)
    assert not tick_to(fight.when(Recur("Dragon", "Breath", 0)), 30).fight.prompts


def test_one_that_is_due_is_held_until_somebody_is_in_the_way():
    fight = tick_to(lair(area="burst", reach_spaces=1, every_ticks=2), 5)
    fight.when(Put("Odo", (6, 3))).then(
        RULING,
        Saw(Placed, "Odo", (6, 3)),
        Saw(Unleashed, targets=("Odo",)),
        Saw(Scheduled, "Dragon", "Breath"),
        ASKED,
    )


def test_a_hidden_foe_holds_its_breath_until_it_is_revealed():
    foe = dragon(presence="hidden", legendary=[BREATH | {"every_ticks": 2}])
    fight = tick_to(scene(foes=[foe]), 5)
    fight.when(SetSecrecy("Dragon", "shown")).then(
        RULING,
        Saw(SecrecyChanged, "Dragon"),
        Saw(Unleashed, "Dragon"),
        Saw(Scheduled, "Dragon", "Breath"),
        ASKED,
    )


def test_a_hidden_foe_that_the_gm_fires_is_not_named():
    fight = scene(foes=[dragon(presence="hidden")]).when(Unleash("Dragon", "Breath"))
    assert fight.story("Bram") == ["Someone unleashes Breath, catching Bram."]


@pytest.mark.parametrize(
    ("foe", "damage", "loss"),
    [
        (dragon("Horde"), 1, "1 box"),
        (goblins(), 1, "1 goblin"),
        (goblins(horde="wolves", horde_member=None), 1, "1 of the wolves"),
        (goblins(gauges={"boxes": 2}), 4, "2 goblins"),
    ],
)
def test_the_log_counts_what_a_foe_loses_in_good_english_and_no_more_goblins_than_there_are(
    foe, damage, loss
):
    """F6-15, F6-16"""
    fight = scene(foes=[foe]).when(stab("Bram", "Horde"), "Bram", [*BLANK, damage])
    assert f"Horde loses {loss}." in fight.story("Bram")
