import msgspec
import pytest
from msgspec.structs import replace

from fightlog.rehearsal import simulate
from fightlog.rulesets.afternext import RULESET
from fightlog.rulesets.afternext.events import Attacked
from fightlog.rulesets.afternext.sheet.sheet import Sheet
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Add, Improvise, Open
from tests.files.importing import read_sample
from tests.rulesets.afternext.builders import (
    acts,
    attack,
    fighter,
    health,
    new_round,
    ogre,
    rows,
    wait,
)
from tests.table import Saw, loses


@pytest.fixture(scope="module")
def monsters(samples):
    blocks = read_sample(samples / "5e-database-monsters.json").creatures
    return {
        block.name: Recruit(
            block.name,
            "foes",
            RULESET.adopt(block, RULESET.options()),
            definitions=block.definitions,
        )
        for block in blocks
    }


@pytest.mark.parametrize(
    ("role", "shown", "base_attack"),
    [("BARBARIAN", "Barbarian 8, d12", "+8"), ("rogue", "Rogue 8, d6", "+6")],
)
def test_a_class_gives_a_hit_die_and_a_base_attack(fight, role, shown, base_attack):
    """AN-13"""
    card = rows(fight.given([fighter(level=8, **{"class": role})], begin=False), "Bram")
    assert (card["Class"], card["Base attack"]) == (shown, base_attack)


def test_a_sheet_can_bring_its_own_class_weapon_and_armor(fight):
    """AN-13"""
    own = {
        "class": "Witch",
        "hit_die": 6,
        "progression": "half",
        "weapons": [{"name": "Sickle", "damage": 2, "dc": 13, "crit_die": 12, "bonus": 1}],
        "armor": {"name": "Bark", "bonus": 3, "soak": 4},
    }
    card = rows(fight.given([fighter(**own)]), "Bram")
    assert card["Class"] == "Witch 1, d6"
    assert card["Sickle"] == "+4 to hit, 5 damage, critical DC 13, d12"
    assert card["Armor"] == "Bark: check +5, soak 4"


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"class": "jester"}, "no class called jester"),
        ({"class": None}, "give it a `class`"),
        ({"weapons": ["lance"]}, "no weapon called lance"),
        ({"armor": "silk"}, "no armor called silk"),
        ({"hit_rolls": [11]}, "which no d10 shows"),
        ({"hit_rolls": [1, 2]}, "1 at most"),
        ({"vitality": 9}, "not both"),
        ({"routine": ["dagger"]}, "does not carry"),
        ({"skills": {"stelth": 2}}, "Did you mean `stealth`"),
        ({"level": 21}, "level"),
        ({"powers": [{"name": "Zap", "damage": 3}]}, "needs a `save`"),
        ({"powers": [{"name": "Zap", "save": "will", "heals": 3}]}, "not both"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(fight, wrong, why):
    with pytest.raises(Refusal, match=why):
        fight.given([fighter(**wrong)])


def test_an_improvised_creature_hits_as_often_and_as_hard_as_the_gm_said(fight):
    """AN-8"""
    fight.given([fighter()]).when(Improvise("Troll", 40, 15, attack_bonus=6, damage="2d6+2"))
    assert (*health(fight, "Troll"), fight.gauge("Troll", "stamina")) == (40, 10, 0)
    fight.when(wait("Bram")).when(attack("Troll", "Bram"), dice=[6]).then(
        acts("Troll"), Saw(Attacked, attack=12), loses("Bram", 9, "vitality"), new_round("Bram")
    )
    assert health(fight, "Bram") == (9, 14)


def test_the_largest_numbers_that_a_gm_can_improvise_still_play(fight):
    huge = Improvise("Titan", 1_000_000, 1_000_000, -1_000_000, "1000d1000")
    fight.given([fighter()]).when(huge).when(wait("Bram"))
    assert fight.when(attack("Titan", "Bram"), dice=[20, 19])["Bram"].down


def test_an_imported_monsters_ac_is_split_into_defense_and_armor(fight, monsters):
    """AN-8: the hobgoblin has AC 18, from chain mail and a shield."""
    fight.given([fighter()], [ogre()]).when(Add((replace(monsters["Hobgoblin"], name="Hob"),)))
    card = rows(fight, "Hob")
    assert (card["Defense"], card["Armor"]) == ("15", "Chain mail: check +6, soak 1")
    assert card["Longsword"].startswith("+3 to hit, 5 damage")
    assert health(fight, "Hob") == (11, 12)


def test_every_sample_monster_gets_a_sheet_that_reads_back(monsters):
    assert len(monsters) == 176
    for sheet in (one.sheet for one in monsters.values()):
        assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet


@pytest.mark.slow
def test_every_sample_monster_fights_to_a_finish_on_either_side(monsters):
    """Their weapons are magical, since two werebeasts could not otherwise hurt each other."""

    def enchanted(sheet):
        return replace(sheet, weapons=tuple(replace(w, tags=("magical",)) for w in sheet.weapons))

    recruits = [replace(one, sheet=enchanted(one.sheet)) for one in monsters.values()]
    for foe, other in zip(recruits, recruits[1:] + recruits[:1], strict=True):
        pair = foe, replace(other, side="party", player="Player")
        duel = Open("afternext", "Duel", RULESET.options(), None, pair)
        assert simulate(RULESET, duel, seed=1).fight.phase == "ended"
