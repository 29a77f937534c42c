import pytest
from msgspec.structs import replace

from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext.commands import CloseRound, OrderBatch
from fightlog.rulesets.afternext.events import (
    ArmorChecked,
    Attacked,
    Declared,
    StaminaOffered,
    Waited,
)
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.creatures import Scores
from fightlog_schemas.log import Rewind, Undo
from fightlog_schemas.scene_commands import Add, AddCondition, Begin, Remove, SetSecrecy
from tests.rulesets.afternext.builders import (
    ASK,
    acts,
    attack,
    due,
    fighter,
    new_round,
    ogre,
    order,
    set_to,
    spends_stamina,
    turn_of,
    wait,
)
from tests.table import ANSWERED, ASKED, RULING, Saw, Table, loses


def quick(build, name, dexterity, **more):
    return build(name, scores={"dexterity": dexterity}, **more)


@pytest.fixture
def abc(fight):
    """Ann, Boar and Cora in that order, with Boar due."""
    party = [quick(fighter, "Cora", 8), quick(fighter, "Ann", 16)]
    return fight.given(party, [quick(ogre, "Boar", 12)]).when(wait("Ann"))


def test_the_order_is_by_dexterity_with_no_roll(fight):
    """AN-20"""
    fight.given([quick(fighter, "Cora", 8), quick(fighter, "Ann", 16)], [ogre()], begin=False)
    assert order(fight.when(Begin(), dice=[])) == ["Ann", "Ogre", "Cora"]


def test_ties_fall_the_same_way_for_every_seat_after_a_restart_and_in_replay(fight):
    """ALL-5"""
    fight.given([fighter("Cora"), fighter()], [ogre(), ogre("Boar")])
    began = fight.seq
    fight.when(wait("Cora")).rehearsal.restart()
    for seat in ("GM", "Bram", "spectator"):
        assert order(fight, seat) == ["Bram", "Ogre", "Boar", "Cora"]
    replayed = [entry.combatant for entry in fight.view(at=began).timeline.entries]
    assert replayed == [fight.ids[name] for name in ("Cora", "Bram", "Ogre", "Boar")]


@pytest.mark.parametrize("leaver", ["Ann", "Cora"])
def test_removing_another_leaves_the_same_combatant_due(abc, leaver):
    """ALL-5"""
    abc.when(AddCondition("Boar", "Dazed", "until_acts")).when(Remove(leaver))
    assert [type(event).__name__ for event in abc.events()] == ["Ruled", "Left"]
    assert due(abc) == ["Boar"]


def test_removing_whoever_is_due_passes_the_turn_on(abc):
    """ALL-5"""
    assert due(abc.when(Remove("Boar"))) == ["Cora"]
    assert abc.fight.now == 1


@pytest.mark.parametrize(
    ("dexterity", "expected"),
    [(20, ["Boar", "Cora", "Imp", "Ann"]), (10, ["Boar", "Imp", "Cora", "Ann"])],
)
def test_a_newcomer_takes_its_place_without_changing_who_is_due(abc, dexterity, expected):
    """ALL-5"""
    sheet = replace(abc["Boar"].sheet, scores=Scores(dexterity=dexterity))
    abc.when(Add((Recruit("Imp", "foes", sheet),)))
    assert order(abc) == expected
    assert due(abc.when(wait("Boar"))) == [expected[1]]


def test_the_fallen_are_skipped(abc):
    """ALL-5"""
    abc.when(set_to("Cora", "vitality", 0)).when(wait("Boar"))
    assert (due(abc), abc.fight.now) == (["Ann"], 2)


def test_a_condition_until_someone_acts_outlasts_other_turns_and_the_round(abc):
    """ALL-4"""
    abc.when(AddCondition("Cora", "Guarded", "until_acts", until_acts="Ann"))
    assert abc.when(wait("Boar")).when(wait("Cora")).conditions("Cora") == ["Guarded"]
    assert abc.when(wait("Ann")).conditions("Cora") == []


def test_a_condition_that_has_run_out_is_back_after_a_rewind(abc):
    """ALL-4"""
    abc.when(AddCondition("Ann", "Dazed", "rounds", 1)).when(wait("Boar"))
    before, held = abc.seq, abc["Ann"].conditions
    assert abc.when(wait("Cora")).conditions("Ann") == []
    assert abc.when(Rewind(before))["Ann"].conditions == held


def test_a_condition_given_before_the_fight_lasts_its_full_length(fight):
    """ALL-4"""
    fight.given([fighter()], [ogre()], begin=False).when(AddCondition("Bram", "Blessed", "rounds"))
    assert fight.when(Begin()).when(wait("Bram")).conditions("Bram") == ["Blessed"]
    assert fight.when(wait("Ogre")).conditions("Bram") == []


def test_undoing_a_removal_brings_back_the_place_in_the_order(abc):
    was = order(abc)
    assert order(abc.when(Remove("Boar")).when(Undo())) == was
    assert due(abc) == ["Boar"]


def test_the_gms_creatures_act_as_a_batch_up_to_the_next_player(fight):
    """AN-20"""
    foes = [ogre(count=3), quick(ogre, "Slug", 2)]
    fight.given([quick(fighter, "Bram", 10, vitality=99, hit_rolls=[])], foes)
    fight.take("batch", dice=[2, 3, 12])
    fight.then(
        Saw(Declared),
        acts("Ogre 1"),
        Saw(Attacked, "Ogre 1", "Bram"),
        turn_of("Ogre 2"),
        acts("Ogre 2"),
        Saw(Attacked, "Ogre 2", "Bram"),
        turn_of("Ogre 3"),
        acts("Ogre 3"),
        Saw(Attacked, "Ogre 3", "Bram"),
        loses("Bram", 10, "vitality"),
        turn_of("Bram"),
    )
    assert due(fight) == ["Bram"]


def test_a_batch_waits_for_a_players_choice_and_survives_a_restart(fight):
    """AN-6, AN-20"""
    fight.given([fighter(policy=ASK)], [ogre(count=2)]).when(wait("Bram"))
    fight.take("batch", dice=[20, 13]).then(
        Saw(Declared),
        acts("Ogre 1"),
        Saw(Attacked, "Ogre 1"),
        loses("Bram", 12, "vitality"),
        Saw(StaminaOffered, "Bram", "armor"),
        ASKED,
    )
    fight.rehearsal.restart()
    fight.answer("spend", dice=[1, 2]).then(
        RULING,
        ANSWERED,
        spends_stamina("Bram"),
        Saw(ArmorChecked, "Bram"),
        loses("Bram", 4, "wounds"),
        turn_of("Ogre 2"),
        acts("Ogre 2"),
        Saw(Attacked, "Ogre 2"),
        new_round("Bram"),
    )


def test_a_batch_turns_to_another_when_its_target_falls(fight):
    party = [fighter(), fighter("Cora", gauges={"vitality": 1})]
    fight.given(party, [ogre(count=2)]).when(wait("Bram")).when(wait("Cora"))
    fight.take("batch", dice=[10, 2], target=fight.ids["Cora"])
    fight.then(
        Saw(Declared),
        acts("Ogre 1"),
        Saw(Attacked, "Ogre 1", "Cora"),
        loses("Cora", 8, "vitality"),
        turn_of("Ogre 2"),
        acts("Ogre 2"),
        Saw(Attacked, "Ogre 2", "Bram"),
        new_round("Bram"),
    )


def test_a_batch_cannot_jump_a_players_turn(abc):
    abc.refuses(OrderBatch(("Boar",)), "Only the GM", "Ann")
    abc.refuses(OrderBatch(()), "at least one")
    abc.refuses(OrderBatch(("Boar", "Cora")), "Cora cannot act")
    abc.when(wait("Boar")).refuses(OrderBatch(("Boar",)), "Boar cannot act")
    abc.refuses(CloseRound(), "when everyone has had their turn")


def test_a_hidden_foes_place_in_the_order_does_not_show():
    seen = []
    for lurkers in ([], *([quick(ogre, "Imp", n, presence="hidden")] for n in (20, 12, 2))):
        fight = Table(RULESET).given([fighter(), quick(fighter, "Cora", 8)], [ogre(), *lurkers])
        views = [fight.view("Bram")]
        views += [fight.when(wait(name)).view("Bram") for name in ("Bram", "Ogre", "Cora", "Bram")]
        seen.append(views)
    assert all(views == seen[0] for views in seen)


def test_a_hidden_foe_takes_its_one_turn_at_any_time_and_is_seen_as_it_attacks(fight):
    fight.given([fighter()], [ogre(presence="hidden")]).when(attack("Ogre", "Bram"), dice=[2])
    assert fight.story("Bram") == ["Ogre comes into view.", "Ogre misses Bram (Longsword)."]
    assert due(fight) == ["Bram"]
    fight.when(wait("Bram"), "Bram").then(acts("Bram"), Saw(Waited, "Bram"), new_round("Bram"))


def test_hiding_whoever_is_due_does_not_hold_up_the_table(abc):
    assert due(abc.when(SetSecrecy("Boar", "hidden"))) == ["Cora"]
    abc.when(wait("Boar")).refuses(wait("Boar"), "not due")


def test_the_gm_moves_the_round_on_when_nobody_in_view_is_standing(fight):
    """ALL-9"""
    fight.given([fighter(gauges={"vitality": 0, "wounds": 3})], [ogre(presence="hidden")])
    assert fight.fight.sides_down == ("party",)
    assert fight.take("close_round").gauge("Bram", "wounds") == 2


def test_a_horde_gives_the_gm_no_more_offers_than_a_handful(fight):
    counts = []
    for count in (10, 200):
        fight.given([fighter()], [ogre(count=count)], options={"simultaneous": True})
        counts.append(len(fight.view().offers))
    assert counts[0] == counts[1]


def test_the_round_ends_when_a_foe_comes_out_of_hiding_with_nobody_else_standing(fight):
    """AN-20"""
    fight.given([fighter(gauges={"vitality": 0})], [ogre(presence="hidden")])
    fight.when(attack("Ogre", "Bram"), dice=[2])
    assert (due(fight), fight.fight.now) == (["Ogre"], 2)
