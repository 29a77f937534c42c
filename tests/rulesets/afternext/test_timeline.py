"""The timeline while a question is open."""

from tests.rulesets.afternext.builders import ASK, attack, fighter, ogre, order, set_to, wait


def test_a_turn_lasts_through_its_stamina_question(fight):
    fight.given([fighter(policy=ASK)], [ogre()]).when(attack(), by="Bram", dice=[3])
    assert fight.view("Bram").prompts
    assert order(fight, "Bram") == ["Bram", "Ogre"]
    assert fight.view("Bram").timeline.entries[0].text == "acts now"


def test_a_revealed_order_stays_through_its_stamina_question(fight):
    fight.given(
        [fighter(policy=ASK | {"own_dice": True})], [ogre()], options={"simultaneous": True}
    )
    fight.when(attack(), by="Bram").when(wait("Ogre")).answer("roll", by="Bram", dice=[3])
    assert "Stamina" in fight.view("Bram").prompts[0].text
    assert order(fight, "Bram") == ["Bram", "Ogre"]


def test_someone_felled_by_a_critical_stays_until_the_armor_check_is_settled(fight):
    fight.given([fighter(policy=ASK), fighter("Cade")], [ogre()])
    fight.when(set_to("Bram", "vitality", 1)).when(wait("Bram")).when(wait("Cade"))
    fight.when(attack("Ogre", "Bram"), dice=[20, 2])
    assert fight["Bram"].down
    assert order(fight, "Bram") == ["Bram", "Ogre", "Cade"]
