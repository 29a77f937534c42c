"""What each ruleset makes of a stat block, as docs/play/games/conversions.md states it."""

import msgspec
import pytest

from fightlog.files.rulesets import installed
from fightlog.rehearsal import simulate
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.creatures import Casting, PlainAttack, Scores, StatBlock
from fightlog_schemas.scene_commands import Open
from tests.files.importing import creatures, ours, read_sample

ZOE, ILSE, HOUND = creatures(ours("party.csv"))
DRAKE, MAUD = creatures(ours("improved-initiative.json"))
# Nothing is immune to force, so no fight with it is a stalemate.
CHAMPION = StatBlock(
    "Champion", 600, 12, (PlainAttack("Smite", 20, "6d10+60", "force"),), proficiency=10
)
BAND = 12
SAMPLES = {
    "5e-database-monsters.json": 176,
    "improved-initiative-creatures.json": 170,
    "improved-initiative-players.json": 4,
    "player-characters.tsv": 160,
}


def adopted(game, block, **options):
    ruleset = installed()[game]
    return ruleset.adopt(block, ruleset.options(**options))


def assert_all_can_fight(game, blocks):
    """Each band meets a champion, as its foes or as its party in turn."""
    ruleset, options = installed()[game], installed()[game].options()
    for number, start in enumerate(range(0, len(blocks), BAND)):
        sides = ("party", "foes")[:: -1 if number % 2 else 1]
        recruits = [Recruit("Champion", sides[0], adopted(game, CHAMPION))]
        for block in blocks[start : start + BAND]:
            sheet = adopted(game, block)
            assert msgspec.json.decode(msgspec.json.encode(sheet), type=ruleset.sheet) == sheet
            assert ruleset.vet(sheet, options) == sheet, block.name
            own = block.definitions
            recruits.append(Recruit(block.name, sides[1], sheet, size=block.size, definitions=own))
        played = simulate(ruleset, Open(game, "A band", options, None, tuple(recruits)), number)
        assert played.fight.sides_down


@pytest.mark.parametrize("game", installed())
def test_our_own_files_survive_a_bot_fight_on_either_side(game):
    assert_all_can_fight(game, [ZOE, ILSE, HOUND, DRAKE, MAUD] * 3)


@pytest.fixture(scope="module")
def sample_blocks(samples):
    found = {name: read_sample(samples / name).creatures for name in SAMPLES}
    assert {name: len(blocks) for name, blocks in found.items()} == SAMPLES
    return [block for blocks in found.values() for block in blocks]


@pytest.mark.slow
@pytest.mark.parametrize("game", installed())
def test_every_sample_creature_and_character_survives_a_bot_fight(sample_blocks, game):
    assert_all_can_fight(game, sample_blocks)


def test_candlebre():
    zoe, ilse, drake = (adopted("candlebre", one) for one in (ZOE, ILSE, DRAKE))
    assert (zoe.attacks, zoe.proficiency, zoe.secondary_die, zoe.armour) == (2, 3, 20, "heavy")
    sword = zoe.action("Longsword +1")
    assert (sword.imod, sword.bonus, sword.to_hit, sword.magical) == (4, 1, None, True)
    assert [(one.name, one.imod) for one in ilse.actions] == [
        ("Dagger", 2),
        ("Dagger (thrown)", 2),
        ("Katana", 6),
    ]
    assert "Fire Bolt" in ilse.features
    assert adopted("candlebre", ILSE, default_imod=9).action("Katana").imod == 9
    breath = drake.action("Fen Breath")
    assert (breath.dc, breath.uses, breath.recharge, breath.area.size_ft) == (13, 1, 5, 15)


def test_afternext():
    zoe, ilse, drake = (adopted("afternext", one) for one in (ZOE, ILSE, DRAKE))
    assert (zoe.character_class, zoe.base_attack, zoe.vitality, zoe.stamina) == (
        "Fighter",
        5,
        44,
        14,
    )
    assert [(one.damage, one.bonus, one.dc) for one in zoe.weapons] == [(6, 1, 18), (5, 0, 20)]
    assert (ilse.level, ilse.base_attack, ilse.hit_die) == (4, 1, 4)
    (breath,) = drake.powers
    assert (breath.save, breath.dc, breath.damage, breath.targets) == ("fortitude", 13, 14, 2)
    assert (drake.stamina, breath.stamina, adopted("afternext", HOUND).stamina) == (2, 1, 0)


def test_fudge6e():
    zoe, ilse, drake = (adopted("fudge6e", one) for one in (ZOE, ILSE, DRAKE))
    assert (zoe.hp, zoe.boxes, zoe.pools["strength"], zoe.skills["melee"].points) == (
        12,
        None,
        6,
        7,
    )
    assert (zoe.weapons[0].damage, zoe.weapons[0].recovery_ticks) == ("1d8+1", 8)
    assert adopted("fudge6e", ZOE, stats="modifiers").skills["melee"].points == 4
    assert [spell.name for spell in ilse.spells] == ["Fire bolt"]
    (breath,) = drake.legendary
    assert (breath.skill, breath.area, breath.reach_spaces) == ("endurance", "cone", 3)
    assert breath.every_ticks == 25


def test_notdnd():
    zoe, drake = adopted("notdnd", ZOE), adopted("notdnd", DRAKE)
    assert (zoe.character_class, zoe.level, zoe.skills) == (
        "fighter",
        5,
        ("Melee Weapon", "Ranged Weapon"),
    )
    assert [(one.damage, one.bonus) for one in zoe.attacks] == [("1d8+4", 4), ("1d8+1", None)]
    (breath,) = drake.saves
    assert (breath.name, breath.dc, breath.damage, breath.everyone) == (
        "Fen Breath",
        13,
        "4d6",
        True,
    )


@pytest.mark.parametrize("game", installed())
def test_what_a_game_cannot_play_stays_on_the_sheet_and_is_warned_of(game):
    inventor = msgspec.structs.replace(ILSE, spells=(*ILSE.spells, "Humming Lantern"))
    assert "Humming Lantern" in msgspec.json.encode(adopted(game, inventor)).decode()
    assert any("spells" in caveat for caveat in installed()[game].caveats(inventor))
    assert "from nonmagical attacks" in msgspec.json.encode(adopted(game, DRAKE)).decode()
    assert not list(installed()[game].caveats(HOUND))


@pytest.mark.parametrize("game", installed())
def test_a_monster_casts_with_its_own_ability_level_and_slots(game):
    scores, casting = Scores(wisdom=14, charisma=20), Casting("wisdom", 12, (4, 3))
    sphinx = StatBlock(
        "Sphinx",
        199,
        17,
        scores=scores,
        casting=casting,
        spells=("bless",),
        senses={"truesight": 120},
    )
    profile = installed()[game].effects.game.profile(adopted(game, sphinx))
    assert (profile.casting, profile.level) == ("wisdom", 12)
    assert profile.pools == {"1st-level slots": 4, "2nd-level slots": 3}
    assert profile.senses == {"truesight": 120}
    assert profile.senses == {"truesight": 120}
    assert "Bless" in profile.features
