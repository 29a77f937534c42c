import pytest
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.conformance.random_play import moves, play
from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rulesets.fudge6e import RULESET, events
from fightlog.rulesets.fudge6e.commands import Cast, Unleash
from fightlog.rulesets.fudge6e.options import Options
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.creatures import PlainAttack, StatBlock
from fightlog_schemas.log import DiceDrawn
from fightlog_schemas.scene_commands import HandOver, Improvise, RollFreely
from fightlog_schemas.scene_events import Ruled
from tests.rulesets.fudge6e.builders import BLANK, hero, last_roll, scene, stab

WOLF = StatBlock("Wolf", 11, 13, (PlainAttack("Bite", 4, "2d4+2"),))


def mixed_company(sample, **options):
    """A sample in which one character has no player, and an imported wolf has joined the party."""
    opening = sample_opening(RULESET, sample)
    first, *rest = opening.recruits
    wolf = Recruit("Wolf", "party", RULESET.adopt(WOLF, Options()))
    recruits = replace(first, player=None), wolf, *rest
    return replace(opening, options=Options(**options), recruits=recruits)


def rolls_in(rehearsal):
    """Each die of the whole log, undone or not: its commit, and its roller at the time."""
    for page in rehearsal.history.replay(1, rehearsal.history.head.seq):
        for step in page.steps:
            for draw in step.event.draws if isinstance(step.event, DiceDrawn) else ():
                yield page.commit, step.after.combatants.get(draw.roller), draw.roller


@pytest.mark.parametrize("damage", ["dice", "fudge"])
@pytest.mark.parametrize("sample", RULESET.samples)
def test_in_a_bot_fight_every_die_is_thrown_by_a_player_for_their_own_character(sample, damage):
    """F6-19"""
    for seed in (1, 2):
        rolls = list(rolls_in(simulate(RULESET, mixed_company(sample, damage=damage), seed)))
        assert len(rolls) > 40
        for commit, who, _ in rolls:
            assert (commit.by.role, commit.by.seat, who.side) == ("player", who.player, "party")


@pytest.mark.parametrize("seed", range(6))
def test_in_random_play_every_die_is_a_players(seed):
    """F6-19: the GM may stand in for a player, and then the commit is marked as a ruling."""
    opening = mixed_company("dragon", reactions="separate")
    rehearsal = Rehearsal(RULESET, opening, seed)
    for move in moves(rehearsal, seed):
        play(rehearsal, move)
    rolls = list(rolls_in(rehearsal))
    assert rolls
    for commit, who, roller in rolls:
        if who is None:
            assert (commit.by.role, commit.by.seat) == ("player", roller)
        else:
            assert (who.side, who.player is not None) == ("party", True)
            assert commit.by.seat == who.player or Ruled() in commit.events


def test_the_gm_has_no_dice_and_a_foe_no_attack_even_in_a_players_hands():
    """F6-19"""
    fight = scene().when(HandOver("Dragon", "Wren"))
    for secret in (False, True):
        fight.refuses(RollFreely("4dF", secret), "never rolls")
    for command in stab("Dragon", "Bram", "Fists"), Cast("Dragon", "Bram", "Fire bolt"):
        for seat in ("GM", "Wren"):
            fight.refuses(command, "Foes take no turns", seat)


@pytest.mark.parametrize(
    ("points", "tier", "boxes"),
    [(11, "strong", 93), (10, "moderate", 93), (9, "weak", 93), (8, "failure", 100)],
)
def test_a_character_with_no_player_takes_a_steady_roll_and_average_damage(points, tier, boxes):
    """F6-19"""
    fight = scene(hero(points=points, player=""))
    attack = stab(weapon="Greatsword")
    fight.refuses(attack, "rolls none of yours", dice=BLANK)
    fight.when(attack, dice=[])
    assert (last_roll(fight, events.Attacked).tier, fight.gauge("Dragon", "boxes")) == (tier, boxes)
    assert fight.story()[0].endswith(", with no roll.")


def test_an_imported_ally_saves_without_dice_or_a_question_until_a_player_takes_it():
    """F6-19"""
    fight = scene().when(Improvise("Wolf", 50, 13, side="party"))
    breathe = Unleash("Dragon", "Breath", "chosen", targets=("Wolf",))
    fight.when(breathe, dice=[])
    assert (fight.gauge("Wolf", "boxes"), fight.fight.prompts) == (17, {})
    fight.when(HandOver("Wolf", "Wren")).when(breathe).answer("roll", "Wren", BLANK)
    assert len(last_roll(fight, events.Tested).dice) == 4


def test_a_save_left_open_when_its_player_leaves_is_not_rolled_by_the_gm():
    fight = scene().when(Unleash("Dragon", "Breath")).when(HandOver("Bram", ""))
    assert last_roll(fight.answer("roll", dice=[]), events.Tested).dice == ()
