import pytest

from fightlog.rehearsal import Rehearsal
from fightlog.rulesets.notdnd import RULESET
from fightlog.rulesets.notdnd.options import Options
from fightlog.rulesets.notdnd.sheet.sheet import Attack, Save
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.creatures import Damage, PlainAttack, StatBlock, Trait
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, Open
from tests.files.importing import read_sample
from tests.rulesets.notdnd.builders import LONGSWORD, fighter, make_the_call, roll, scene


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ({"level": 3, "skills": ["Charge", "Resolve"]}, "Level 3 gives 1"),
        ({"background": ["melee weapon"]}, "listed twice"),
        ({"attacks": [LONGSWORD, LONGSWORD]}, "`Longsword` is listed twice"),
        ({"attacks": [{"name": "Axe", "damage": "lots"}]}, "Cannot roll"),
        ({"powers": [{"name": "Cure", "heals": "1d"}]}, "Cannot roll"),
        ({"powers": [{"name": "Drain", "heals": "1", "damage": "1"}]}, "not both"),
        ({"accepted": [{"skill": "Trip", "for": "defence"}]}, "not among its skills"),
        ({"multiattack": ["Bite"]}, "not among its attacks"),
        ({"class": "bard"}, "`bard` is not known"),
    ],
)
def test_a_flawed_sheet_is_refused_as_it_is_read(sheet, saying):
    with pytest.raises(Refusal, match=saying):
        scene(fighter(**sheet))


def test_a_power_of_any_name_gets_a_gauge_of_its_own():
    names = ["HP", "火球", "治癒", "Hunter's Mark"]
    fight = scene(fighter(powers=[{"name": name} for name in names]))
    assert [meter.label for meter in fight.card("Bram").meters] == ["HP", *names]


def test_someone_with_no_attack_can_still_hit():
    fight = scene(fighter(attacks=[])).take("attack/{Bram}/Unarmed", "Bram")
    assert roll(make_the_call(fight), 20).gauge("Ogre") == 29


def test_an_adopted_creature_keeps_its_attacks_and_listed_saves():
    """ND-9, ND-10"""
    claw = PlainAttack("Claw", 4, "1d4")
    sting = PlainAttack("Sting", 5, "1d6+2", extra_damage=(Damage("2d6"),))
    venom = "It deals 5 (1d6 + 2) piercing damage, then a DC 11 Constitution saving throw or sleep."
    fumes = (
        "Each creature near makes a DC 15 Dexterity saving throw or takes 9 (2d6 + 2) acid damage."
    )
    traits = Trait("Sting", venom), Trait("Fumes", fumes), Trait("Shy", "It hides.")
    sheet = RULESET.adopt(StatBlock("Wasp", 9, 12, (claw, sting), traits=traits), Options())
    sting = Attack("Sting", "1d6+2", bonus=5, extra_damage=(Damage("2d6"),))
    assert sheet.attacks == (sting, Attack("Claw", "1d4", bonus=4))
    assert sheet.saves == (
        Save("Sting (save)", "constitution", 11, "it takes effect"),
        Save("Fumes", "dexterity", 15, damage="2d6+2", everyone=True),
    )


def test_every_sample_monster_can_strike_and_be_struck_on_either_side(samples):
    creatures = read_sample(samples / "5e-database-monsters.json").creatures
    assert len(creatures) == 176
    for creature in creatures:
        sheet = RULESET.fill_in(RULESET.adopt(creature, Options()), Options())
        friend = Recruit("Friend", "party", sheet, definitions=creature.definitions)
        recruits = friend, Recruit("Foe", "foes", sheet, definitions=creature.definitions)
        fight = Rehearsal(RULESET, Open("notdnd", creature.name, Options(), None, recruits))
        fight.send(GM, Begin())
        for step in ("attack/", "call/1", "threaten/", "roll/", "roll/"):
            if not fight.fight.sides_down:
                offer = next(o for o in fight.view(GM).offers if o.key.startswith(step))
                fight.send(GM, fill(offer))
        assert any("against DC" in line.text for line in fight.lines(GM)), creature.name
