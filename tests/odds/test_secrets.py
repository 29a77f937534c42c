"""Twin fights that differ only in a secret give a player the same odds."""

from contextlib import suppress

import msgspec
import pytest

from fightlog.conformance import sample_opening
from fightlog.conformance.random_play import moves
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.rulesets import afternext
from fightlog.rulesets.afternext.commands import UsePower
from fightlog.rulesets.candlebre.commands import CallFor, Declare, SetHabits
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog_clients.choosing import fill
from fightlog_schemas.log import FreshDice
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import GrantBonus
from tests.odds.counting import weigh
from tests.rulesets.afternext import builders as an
from tests.rulesets.candlebre import builders as cb
from tests.rulesets.fudge6e import builders as f6
from tests.rulesets.notdnd import builders as nd
from tests.table import Table

GLARE = {"name": "Glare", "save": "will", "damage": 2}


def offered(fight, by="Bram", seen_by=None):
    """The odds of each of Bram's offers, as someone would be told them."""
    offers = (offer for offer in fight.view(by).offers if offer.combatant == fight.ids["Bram"])
    found = [weigh(fight, fill(offer), seen_by or by) for offer in offers]
    assert any(found)
    return found


def assert_secret(one, other):
    assert offered(one) == offered(other)
    assert offered(one, seen_by="GM") != offered(other, seen_by="GM")


def test_a_foes_ac_saves_and_skills_in_candlebre():
    spell = {"name": "Glare", "save": "wisdom", "damage": "4"}
    strong = {"ac": 19, "scores": {"strength": 20, "wisdom": 18}}
    party = [cb.caster(spell, name="Bram")]
    assert_secret(*(cb.Arena().still(party, [cb.ogre(**keys)]) for keys in ({}, strong)))


def test_a_hidden_foe_beside_an_archer_and_in_a_blast():
    blast = {"name": "Blast", "save": "dexterity", "damage": "4", "range_ft": 60}
    blast["area"] = {"shape": "burst", "size_ft": 30}
    party = [cb.caster(blast, name="Bram", weapons=[cb.BOW], places=[[0, 0]])]
    foes = [cb.ogre(places=[[4, 0]]), cb.ogre("Imp", places=[[1, 0]], presence="hidden")]
    alone, stalked = (cb.Arena().still(party, some, grid=cb.FIELD) for some in (foes[:1], foes))
    assert_secret(alone, stalked)
    assert weigh(stalked, Declare("Bram", "Bow", "Imp"), "Bram") == ()


def test_the_dc_of_a_called_check():
    twins = [cb.Arena().still().when(SetHabits("Bram", own_dice=True)) for _ in range(2)]
    assert_secret(
        *(t.when(CallFor("athletics", dc, True)) for t, dc in zip(twins, (5, 18), strict=True))
    )


@pytest.mark.parametrize("options", [{}, {"saves": "rolled"}, {"stamina_spend": "reroll"}])
def test_a_foes_defense_and_saves_in_afternext(options):
    party = [an.fighter(policy=an.ASK, powers=[GLARE])]
    twins = [
        Table(afternext.RULESET).given(party, [foe], options=options)
        for foe in (an.ogre(), an.ogre(shield=7, scores={"wisdom": 18}))
    ]
    assert_secret(*twins)
    glare = UsePower(combatant="Bram", power="Glare", targets=("Ogre",))
    assert weigh(twins[0], glare, "Bram") == weigh(twins[1], glare, "Bram") != ()
    assert_secret(*(twin.when(an.attack(), "Bram", [11]) for twin in twins))


def test_the_gms_bonus_to_a_foe_whose_defense_is_open():
    plain, favoured = (
        Table(afternext.RULESET).given([an.fighter()], [an.ogre()], options={"open_targets": True})
        for _ in range(2)
    )
    assert_secret(plain, favoured.when(GrantBonus("Ogre", "defense", "Fate", 4)))


def test_that_a_horde_is_down_to_one_in_fudge6e():
    hordes = (f6.goblins(boxes=left, health="unshown") for left in (1, 50))
    assert_secret(*(f6.scene(f6.hero(points=6), foes=[horde]) for horde in hordes))


def test_a_foes_ac_and_openings_in_notdnd():
    foes = (
        nd.ogre(ac=number, openings=[{"name": "Trip it", "ability": "strength", "dc": number}])
        for number in (11, 19)
    )
    assert_secret(*(nd.scene(foes=[foe]) for foe in foes))


def test_the_dice_to_come():
    fight = cb.Arena().still()
    assert offered(fight) == offered(fight.when(FreshDice()))


def test_a_player_has_no_odds_of_anothers_command():
    fight = cb.Arena().still()
    for command in Declare("Ogre", "Blade", "Bram"), CallFor("athletics", 10, combatant="Ogre"):
        assert weigh(fight, command)
        assert weigh(fight, command, "Bram") == ()


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_every_offer_of_a_fight_played_at_random_can_be_weighed(ruleset):
    """With its rulings, edits, fog and undoing. A fault in a ruleset would be a refusal."""
    fight, rolls = Rehearsal(ruleset, sample_opening(ruleset, next(iter(ruleset.samples))), 1), 0
    for actor, chosen, values in moves(fight, 1, 40):
        scales = OddsCalculator(ruleset, fight.history.head, actor)
        commands = [fill(chosen, values), *map(fill, fight.view(actor).offers)]
        rolls += sum(len(scales.weigh(msgspec.json.encode(command))) for command in commands)
        with suppress(Refusal):
            fight.send(actor, commands[0])
    assert rolls
