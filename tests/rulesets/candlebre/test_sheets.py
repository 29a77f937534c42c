import msgspec
import pytest

from fightlog.d20 import events as d20
from fightlog.rehearsal import Rehearsal
from fightlog.rulesets.candlebre import RULESET
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import GiveOrder, Run, Step
from fightlog.rulesets.candlebre.events import Acted
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.library import IMODS, WEAPONS
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.prompts import Answer
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, Open
from tests.files.importing import read_sample
from tests.rulesets.candlebre.builders import BLADE, FIELD, Arena, caster, hero, ogre


def test_a_class_and_a_level_are_enough_for_a_sheet(fight):
    bram = {
        "name": "Bram",
        "class": "fighter",
        "level": 5,
        "hp": 44,
        "ac": 18,
        "weapons": ["longsword"],
    }
    hint = fight.still([bram]).offer("use/{Bram}/Longsword", by="Bram").hint
    assert hint == "in 2 to 7 ticks; 2 attacks, +6 to hit, 1d8+5 slashing", "with Dueling"


def test_the_gm_adds_a_weapon_a_spell_and_a_condition_as_data(fight):
    options = {
        "weapons": [{"name": "Longsword", "imod": 1, "damage": "3d4"}],
        "spells": [
            {"name": "Rust", "range_ft": 30, "effects": [{"condition": "Rusted", "ticks": 9}]}
        ],
        "conditions": [{"name": "Rusted", "ac": -4}],
    }
    fight.still([caster("rust", weapons=["longsword"])], options=options).act(
        "Isolde", "Rust", dice=[]
    )
    assert fight.act("Isolde", "Longsword", dice=[9, 1, 1, 1]).gauge("Ogre") == 97


@pytest.mark.parametrize(
    ("keys", "saying"),
    [
        ({"weapons": ["longsord"]}, "Did you mean `longsword`"),
        ({"weapons": [BLADE | {"damage": "1d"}]}, "Cannot roll"),
        ({"weapons": ["mace", "Mace"]}, "same name"),
        ({"weapons": [BLADE | {"aim": "self"}]}, "list it in `abilities`"),
        ({"abilities": [{"name": "Flurry", "sequence": ["Kick"]}]}, "names Kick"),
        ({"skills": ["stelth"]}, "Did you mean `stealth`"),
        ({"uses": {"fireball": 2}}, "no action or pool"),
        ({"primary_die": 9}, "primary_die"),
    ],
)
def test_a_slip_on_a_sheet_is_named(fight, keys, saying):
    with pytest.raises(Refusal, match=saying):
        fight.given([hero(**keys)], [ogre()])


@pytest.mark.parametrize(
    ("key", "names"),
    [("weapons", [one.name for one in WEAPONS]), ("features", [*IMODS, "feint", "wild swing"])],
)
def test_everything_that_we_ship_can_be_used_from_its_offer(key, names):
    for name in names:
        fight = Arena().still([hero(at=[0, 0], **{key: [name]})], [ogre(at=[1, 0])], grid=FIELD)
        spelt = name if key == "weapons" else fight["Bram"].sheet.features[0]
        fight.take(f"use/{{Bram}}/{spelt}", by="Bram").when(Run())
        assert [event.plan.action for event in fight.events(ev.Acted, ev.BonusTaken)] == [spelt]


@pytest.fixture(scope="module")
def creatures(samples):
    return {one.name: one for one in read_sample(samples / "5e-database-monsters.json").creatures}


def test_an_adopted_creature_keeps_its_numbers_and_takes_our_imods(creatures):
    oni, hobgoblin = (RULESET.adopt(creatures[name], Options()) for name in ("Oni", "Hobgoblin"))
    multiattack = oni.action("multiattack")
    assert (multiattack.sequence, multiattack.imod, multiattack.reach_ft) == (
        ("Glaive", "Glaive"),
        6,
        10,
    )
    assert [(action.name, action.imod) for action in hobgoblin.actions] == [
        ("Longsword", 4),
        ("Longsword (two hands)", 4),
        ("Longbow", 5),
    ]
    assert (hobgoblin.dexterity_in_ac, oni.expertise) == (0, ("deception",))


@pytest.mark.parametrize("side", ["party", "foes"])
def test_every_monster_of_the_bestiary_attacks_on_either_side(creatures, side):
    other = "foes" if side == "party" else "party"
    frog = RULESET.adopt(creatures["Frog"], Options())
    # Once it was banished, the rest would have nobody to attack.
    post = msgspec.structs.replace(frog, hp=10**6, condition_immunities=("Banished",))
    recruits = [
        Recruit(name, side, RULESET.adopt(one, Options()), definitions=one.definitions)
        for name, one in creatures.items()
    ]
    rehearsal = Rehearsal(
        RULESET,
        Open(
            "candlebre",
            "All",
            Options(reaction_triggers="movement"),
            None,
            (Recruit("Post", other, post), *recruits),
        ),
    )
    rehearsal.send(GM, GiveOrder((next(iter(rehearsal.fight.combatants)),), "hold"))
    rehearsal.send(GM, Begin())
    steps = []
    for _ in range(12):
        pages = rehearsal.send(GM, Step())
        while rehearsal.fight.awaits_answer:
            key, prompt = next(iter(rehearsal.fight.prompts.items()))
            pages += rehearsal.send(GM, Answer(key, prompt.replies[0].key))
        steps += (step for page in pages for step in page.steps)
    attackers = {step.event.combatant for step in steps if isinstance(step.event, d20.Attacked)}
    # One whose best attack is a breath makes no attack roll.
    attackers |= {step.event.combatant for step in steps if isinstance(step.event, Acted)}
    assert len(attackers) == len(creatures) == 176
    assert len(rehearsal.view(GM).cards) == 177
