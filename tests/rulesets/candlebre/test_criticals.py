import pytest

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import Declare, SpendToken
from fightlog_schemas.scene_commands import Remove
from tests.rulesets.candlebre.builders import BLADE, FIELD, Arena, acts, fighter, hero, ogre
from tests.table import TICK, Saw, loses


def outcome(fight, die, natural, ac=10, band=0, to_hit=5, **options):
    blade = BLADE | {"to_hit": to_hit, "damage": "1"}
    fight.still(
        [hero(primary_die=die, critical_band=band, weapons=[blade])], [ogre(ac=ac)], options=options
    )
    return fight.attack(natural).events(d20.Attacked)[0].outcome


@pytest.mark.parametrize(
    ("die", "band", "lowest"),
    [(20, 0, 20), (24, 0, 23), (30, 0, 27), (20, 1, 19), (24, 1, 22), (30, 1, 26)],
)
def test_each_die_has_its_band_and_a_bonus_widens_it(die, band, lowest):
    """CB-24"""
    outcomes = [outcome(Arena(), die, natural, band=band) for natural in (lowest - 1, lowest, die)]
    assert outcomes == ["hit", "critical", "critical"]


@pytest.mark.parametrize(("die", "natural"), [(16, 16), (24, 20), (30, 20)])
def test_no_critical_comes_of_a_small_die_or_a_twenty_on_a_big_one(fight, die, natural):
    """CB-24"""
    assert outcome(fight, die, natural, band=1) == "hit"


@pytest.mark.parametrize(
    ("die", "natural", "ac", "to_hit", "needs", "result"),
    [
        (20, 20, 20, 5, "natural", "hit"),
        (20, 20, 19, 5, "natural", "critical"),
        (24, 23, 20, 5, "natural", "critical"),
        (24, 23, 23, 0, "natural", "hit"),
        (24, 23, 22, -3, "natural", "miss"),
        (20, 20, 20, 5, "total", "critical"),
        (20, 20, 25, 5, "total", "hit"),
        (20, 20, 40, 0, "natural", "hit"),
        (16, 16, 40, 0, "natural", "miss"),
    ],
)
def test_a_critical_must_hit_and_be_above_the_ac(fight, die, natural, ac, to_hit, needs, result):
    """CB-25"""
    assert outcome(fight, die, natural, ac, to_hit=to_hit, critical_needs=needs) == result


@pytest.mark.parametrize("blade", [BLADE, BLADE | {"to_hit": 5, "damage": "1d8+3"}])
@pytest.mark.parametrize(
    ("twice", "dice", "lost"), [(True, [5], 19), (False, [5], 16), (True, [8, 8, 2], 32)]
)
def test_a_critical_is_the_maximum_and_a_normal_roll(fight, blade, twice, dice, lost):
    """CB-26, CB-27"""
    fight.still([hero(weapons=[blade])], options={"critical_modifier_twice": twice})
    assert fight.attack(20, *dice).gauge("Ogre") == 100 - lost


def winded(fight):
    spent = {"spirit_tokens": 2, "second_wind_left": 0}
    return fight.still([fighter(abilities=["second wind", "wild swing"], gauges=spent)]).attack(20)


def test_the_boon_is_chosen_before_damage_from_those_that_would_do_something(fight):
    """CB-27"""
    assert winded(fight).gauge("Ogre") == 100
    assert fight.replies("Bram")[1:] == [
        "Regain a Spirit Token",
        "Regain one of your Second Wind uses",
    ]


@pytest.mark.parametrize(
    ("reply", "gauge", "value"),
    [("token", "spirit_tokens", 3), ("use-second_wind_left", "second_wind_left", 1)],
)
def test_a_boon_can_bring_back_a_token_or_a_use_and_then_nothing_explodes(
    fight, reply, gauge, value
):
    """CB-27"""
    winded(fight).answer(reply, by="Bram", dice=[8])
    assert (fight.gauge("Bram", gauge), fight.gauge("Ogre")) == (value, 78)


def test_the_exploding_boon_gives_the_next_delay_alone_the_lower_of_two_dice(fight):
    """CB-27"""
    winded(fight).answer("explode", by="Bram", dice=[8, 1])
    fight.when(Declare("Bram", "Blade", "Ogre"), "Bram", [5, 2]).then(Saw(ev.Declared, delay=2))
    fight.plan("Bram", "Wild Swing", d6=1)


def test_the_gms_creatures_take_their_boon_unasked(fight):
    fight.still(foes=[ogre(spirit_tokens=3, gauges={"spirit_tokens": 0})])
    fight.attack(20, 5, who="Ogre", target="Bram").then(
        TICK,
        acts("Ogre"),
        Saw(d20.Attacked, "Ogre", "Bram", "critical"),
        Saw(ev.BoonTaken, "Ogre", "explode"),
        loses("Bram", 19),
    )


def test_a_boon_for_a_blow_at_someone_who_has_left_is_let_go(fight):
    winded(fight).when(Remove("Ogre")).answer("token", dice=[])
    assert fight.step().fight.now == 2


def test_a_spirit_token_is_spent_with_a_note(fight):
    """CB-27"""
    fight.still([fighter(gauges={"spirit_tokens": 1})]).when(
        SpendToken("Bram", "a leap"), by="Bram"
    )
    assert fight.story()[0] == "Bram spends a Spirit Token: a leap"
    fight.refuses(SpendToken("Bram"), "no Spirit Token", by="Bram")


def test_a_killing_critical_invites_a_description_that_the_clock_does_not_wait_for(fight):
    """CB-28"""
    fight.still(foes=[ogre(hp=5), ogre("Rat")]).attack(20, 5).step()
    fight.answer("tell", by="Bram", text="Clean through the helm.")
    assert fight.story("spectator") == ["Bram: Clean through the helm."]


@pytest.mark.parametrize("condition", ["Paralyzed", "Unconscious"])
@pytest.mark.parametrize(
    ("die", "at", "natural", "needs", "result"),
    [
        (20, 1, 16, "natural", "critical"),
        (20, 1, 15, "natural", "hit"),
        (20, 1, 11, "total", "critical"),
        (20, 1, 9, "total", "miss"),
        (20, 2, 19, "natural", "hit"),
        (16, 1, 16, "natural", "hit"),
    ],
)
def test_beside_the_helpless_any_face_is_in_the_band_but_the_die_and_the_ac_still_count(
    fight, condition, die, at, natural, needs, result
):
    """CB-17, CB-24, CB-25"""
    bram = hero(at=[0, 0], primary_die=die, weapons=[BLADE | {"damage": "1", "reach_ft": 10}])
    foe = ogre(at=[at, 0], conditions=[condition])
    fight.still([bram], [foe], grid=FIELD, options={"critical_needs": needs})
    aftermath = {
        "miss": (),
        "hit": loses("Ogre", 4),
        "critical": (Saw(ev.BoonTaken, "Bram", "explode"), loses("Ogre", 8)),
    }
    # From further off, lying prone cancels the advantage.
    second_die = [2] if at == 1 or condition != "Unconscious" else []
    fight.attack(natural, *second_die).then(
        TICK, acts("Bram"), Saw(d20.Attacked, outcome=result), aftermath[result]
    )


def test_a_fallen_foe_is_no_source_of_boons(fight):
    fight.still(foes=[ogre(), ogre("Rat")]).set("Ogre", 0)
    fight.refuses(Declare("Bram", "Blade", "Ogre"), "already fallen", by="Bram")


def test_tones_are_the_partys(fight):
    def tones(*dice, **who):
        return [
            line.tone for line in fight.attack(*dice, **who).lines() if " attacks " in line.text
        ]

    fight.still()
    foe = {"who": "Ogre", "target": "Bram"}
    assert tones(15, 1) + tones(20, 1) == ["good", "great"]
    assert tones(15, 1, **foe) + tones(1, **foe) + tones(20, 1, **foe) == ["bad", "good", "bad"]
