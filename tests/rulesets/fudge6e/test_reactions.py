import pytest

from fightlog.rulesets.fudge6e.commands import BreakAway, Cast, Go, Unleash
from fightlog.rulesets.fudge6e.events import Attacked, CooldownStarted, Reacted
from fightlog_schemas.log import Rewind
from fightlog_schemas.scene_commands import AddCondition, GrantBonus, Put, Remove, SetSecrecy
from tests.rulesets.fudge6e.builders import (
    BLANK,
    GRID,
    ROLLS,
    dragon,
    hero,
    ready_at,
    scene,
    stab,
    tick_to,
)
from tests.table import ANSWERED, Saw, loses

HIT = [*BLANK, 2]
HOOK = stab(weapon="Halberd")


def toe_to_toe(bram=None, foe=None, **options):
    bram, foe = (bram or hero()) | {"at": [0, 0]}, (foe or dragon()) | {"at": [1, 0]}
    return scene(bram, foes=[foe], grid=GRID, **options)


def flee(fight):
    return tick_to(fight.when(Go("Dragon", (9, 0))), fight.fight.now + 1)


def test_a_shared_reaction_uses_the_main_cooldown():
    """F6-13"""
    fight = flee(toe_to_toe()).answer("strike/0", "Bram", HIT)
    fight.then(
        ANSWERED,
        Saw(Reacted, "Bram"),
        Saw(Attacked, "Bram", "Dragon", "Dagger"),
        loses("Dragon", 2, "boxes"),
        Saw(CooldownStarted, "Bram", "main", 5, 6),
    )


def test_with_shared_reactions_a_foe_walks_safely_away_from_one_who_has_just_attacked():
    """F6-13"""
    assert not flee(toe_to_toe().when(stab(), "Bram", HIT)).fight.prompts


@pytest.mark.parametrize(("options", "ticks"), [({}, 5), ({"reaction_ticks": 2}, 2)])
def test_a_separate_reaction_has_its_own_cooldown(options, ticks):
    """F6-13"""
    fight = scene(reactions="separate", **options).when(stab(), "Bram", HIT)
    fight.when(BreakAway("Dragon")).answer("strike/1", "Bram", [*HIT, 2])
    fight.then(
        ANSWERED,
        Saw(Reacted, "Bram"),
        Saw(Attacked, "Bram", "Dragon"),
        loses("Dragon", 4, "boxes"),
        Saw(CooldownStarted, "Bram", "reaction", ticks),
    )
    assert ready_at(fight) == 5
    assert not tick_to(fight, ticks - 1).when(BreakAway("Dragon")).fight.prompts
    assert tick_to(fight, ticks).when(BreakAway("Dragon")).fight.prompts


def test_letting_it_go_is_the_default_and_costs_nothing():
    fight = flee(toe_to_toe())
    assert fight.view("Bram").prompts[0].default == "pass"
    assert ready_at(fight.answer("pass", "Bram", dice=[])) == 0


@pytest.mark.parametrize(
    "leave",
    [
        lambda: flee(toe_to_toe(hero(weapons=["shortbow"]))),
        lambda: flee(toe_to_toe(hero(weapons=["halberd"]))),
        lambda: flee(toe_to_toe(foe=dragon(presence="hidden"))),
        lambda: flee(toe_to_toe().when(Go("Bram", (1, 1)), "Bram")),
        lambda: toe_to_toe().when(Put("Dragon", (9, 0))),
        lambda: tick_to(toe_to_toe().when(Go("Bram", (0, 5)), "Bram"), 3),
    ],
    ids=["a bow", "still in reach", "hidden", "kept up with", "put by the GM", "walked off"],
)
def test_only_a_foe_seen_to_step_out_of_melee_reach_draws_one(leave):
    assert not leave().fight.prompts


def test_with_no_map_the_gm_says_whose_reach_a_foe_leaves():
    """ALL-7"""
    fight = scene(hero(), hero("Wren")).when(BreakAway("Dragon", ("Wren",)))
    assert [p.combatant for p in fight.view().prompts] == [fight.ids["Wren"]]


def test_one_reaction_withdraws_the_offer_of_a_second():
    fight = scene(foes=[dragon(), dragon("Wyrm")]).when(BreakAway("Dragon")).when(BreakAway("Wyrm"))
    assert len(fight.fight.prompts) == 2
    assert not fight.answer("strike/0", "Bram", HIT).fight.prompts


@pytest.mark.parametrize("ruling", [Remove("Dragon"), SetSecrecy("Dragon", "hidden")])
def test_a_reaction_to_a_foe_that_has_gone_does_nothing_even_after_a_rewind(ruling):
    fight = scene().when(BreakAway("Dragon")).when(ruling)
    assert not fight.fight.prompts
    fight.when(Rewind(fight.pages[0].commit.seq)).answer("strike/0", "Bram", dice=[])
    assert ready_at(fight) == 0


def test_an_ability_marked_as_a_reaction_can_answer_a_save():
    """F6-13"""
    fight = scene(hero(points=9, spells=["ward"]), reactions="separate")
    ward = Cast("Bram", "Bram", "Ward")
    fight.when(Unleash("Dragon", "Breath")).when(ward, "Bram").refuses(ward, "cannot react", "Bram")
    fight.answer("roll", "Bram", BLANK)
    assert (fight.gauge("Bram"), ready_at(fight)) == (10, 0)


@pytest.mark.parametrize(
    ("tier", "until"), [("strong", 11), ("moderate", 16), ("weak", None), ("failure", None)]
)
def test_a_moderate_or_strong_success_roots_until_the_attacker_is_ready(tier, until):
    """F6-14"""
    points, faces = ROLLS[tier]
    fight = scene(hero(points=points, weapons=["halberd"]))
    root = fight.when(HOOK, "Bram", faces + [1] * (tier != "failure"))["Dragon"].condition("Rooted")
    assert (root and root.ends_at) == until


def test_a_rooted_foe_stays_where_it_is_and_then_goes_on():
    """F6-14"""
    fight = toe_to_toe(hero(weapons=["halberd"])).when(Go("Dragon", (9, 0))).when(HOOK, "Bram", HIT)
    fight.refuses(Go("Dragon", (5, 5)), "rooted")
    fight.refuses(BreakAway("Dragon"), "rooted")
    assert tick_to(fight, 10)["Dragon"].place == (1, 0)
    assert tick_to(fight, 11)["Dragon"].place == (2, 0)


@pytest.mark.parametrize(("options", "until"), [({}, 16), ({"root_ticks": 3}, 3)])
def test_a_later_delay_lengthens_a_root_unless_roots_have_a_fixed_length(options, until):
    fight = scene(hero(weapons=["halberd"]), **options).when(HOOK, "Bram", HIT)
    fight.when(Unleash("Dragon", "Breath")).answer("roll", "Bram", [-1, 0, 0, 0])
    assert fight["Dragon"].condition("Rooted").ends_at == until


def test_a_root_does_not_cut_a_longer_one_short():
    fight = scene(hero(weapons=["halberd"])).when(AddCondition("Dragon", "rooted"))
    assert fight.when(HOOK, "Bram", HIT)["Dragon"].condition("Rooted").ends_at is None


def test_a_foe_roots_through_its_penalty():
    """F6-14"""
    fight = toe_to_toe(foe=dragon(minor={"condition": "Rooted", "condition_ticks": 4}))
    fight.when(stab(), "Bram", [-1, 0, 0, 0, 1]).refuses(Go("Bram", (0, 3)), "rooted", "Bram")


def pikemen(to=(9, 0), *others):
    """The dragon has just stepped out of the reach of two halberds."""
    party = [hero(name, at=[0, y], weapons=["halberd"]) for y, name in enumerate(("Bram", "Wren"))]
    fight = scene(*party, foes=[dragon(at=[2, 0]), *others], grid=GRID | {"height": 2})
    tick_to(fight.when(Go("Dragon", to)), 1)
    assert (fight["Dragon"].place[0], len(fight.fight.prompts)) == (3, 2)
    return fight


@pytest.mark.parametrize("to", [(9, 0), (3, 0)])
def test_a_rooting_reaction_stops_the_foe_where_it_stood_until_the_root_ends(to):
    """F6-13, F6-14"""
    fight = pikemen(to).answer("strike/0", "Bram", HIT)
    assert "Dragon is stopped where it stood." in fight.story("Wren")
    assert not fight.fight.prompts
    assert tick_to(fight, 11)["Dragon"].place == (2, 0)
    assert tick_to(fight, 12)["Dragon"].place[0] == 3


def test_a_reaction_too_weak_to_root_lets_the_foe_go():
    fight = pikemen().when(GrantBonus("Bram", "attack", "Mud", -1))
    fight.answer("strike/0", "Bram", [1, 0, 0, 0, 2])
    assert (fight["Dragon"].place[0], len(fight.fight.prompts)) == (3, 1)


def test_a_foe_whose_square_has_been_taken_is_rooted_where_it_got_to():
    fight = pikemen((9, 0), dragon("Wyrm", at=[12, 1])).when(Put("Wyrm", (2, 0)))
    fight.answer("strike/0", "Bram", HIT)
    assert (fight["Dragon"].place[0], fight.conditions("Dragon")) == (3, ["Rooted"])


def test_a_foe_that_the_gm_puts_elsewhere_can_no_longer_be_struck_as_it_leaves():
    assert not pikemen().when(Put("Dragon", (12, 0))).fight.prompts


def test_with_no_map_one_root_stops_a_foe_breaking_away_from_the_others():
    """F6-14, ALL-7"""
    fight = scene(hero(weapons=["halberd"]), hero("Wren")).when(BreakAway("Dragon"))
    assert not fight.answer("strike/0", "Bram", HIT).fight.prompts


def test_a_player_who_lets_every_foe_go_is_not_asked():
    """F6-13"""
    fight = scene(hero(), hero("Wren")).take("policy/{Bram}", "Bram", reacts=False)

    prompts = fight.when(BreakAway("Dragon")).view().prompts

    assert [prompt.combatant for prompt in prompts] == [fight.ids["Wren"]]
