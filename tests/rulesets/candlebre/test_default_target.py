from fightlog_clients.choosing import fill
from tests.rulesets.candlebre.builders import FIELD, hero, ogre


def test_a_first_attack_is_aimed_at_the_foe_beside_you_and_not_one_a_step_away(fight):
    foes = [ogre(at=[2, 0]), ogre(at=[0, 1]) | {"name": "Orc"}]
    fight.still([hero(at=[0, 0])], foes, grid=FIELD)
    attack = next(one for one in fight.view("Bram").offers if one.key.startswith("use/"))
    assert fill(attack, {})["target"] == fight["Orc"].id
