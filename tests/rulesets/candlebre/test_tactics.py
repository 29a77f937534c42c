"""How creatures fight when nobody tells them what to do, by standing order and by bot (CB-5)."""

from collections import Counter

import pytest

from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import GiveOrder
from fightlog_clients.choosing import fill
from fightlog_schemas.scene_commands import Begin, Put
from tests.rulesets.candlebre.builders import CALM, FIELD, Arena, caster, hero, ogre, room

BREATH = {"name": "Breath", "imod": 4, "area": {"shape": "cone", "size_ft": 30}, "uses": 1}
BREATH |= {"save": "dexterity", "half_on_save": True, "damage": "6d6"}


class Unattended(Arena):
    """`who` decides for itself once `decide` is called: on a standing order, or as a bot would."""

    def __init__(self, by_bot):
        super().__init__()
        self.by_bot = by_bot

    def decide(self, who):
        """Gives its plan."""
        if not self.by_bot:
            self.when(GiveOrder((who,), "fight"))
        else:
            self.when(GiveOrder((who,), "ask"))
            while self.status(who).plan is None:
                offers = self.view(self[who].player or "GM").offers
                own = [one for one in offers if one.combatant == self.ids[who]]
                self.when(fill(max(own, key=lambda one: one.weight)))
        return self.status(who).plan

    def targets(self, *names):
        return Counter(self.fight.combatants[self.decide(name).target].name for name in names)


@pytest.fixture(params=["standing order", "bot"])
def fight(request):
    return Unattended(request.param == "bot")


def heroes(*places):
    names = ("Bram", "Wren", "Odo")
    return [hero(name, at=at, reactions=CALM) for name, at in zip(names, places, strict=False)]


def dragon():
    return ogre("Dragon", at=[10, 5], abilities=[BREATH], reactions=CALM)


def test_a_dragon_breathes_when_it_catches_two(fight):
    fight.still(heroes([7, 5], [6, 5]), [dragon()], grid=FIELD)
    assert fight.decide("Dragon").action == "Breath"


def test_a_dragon_keeps_its_breath_when_it_would_catch_one_of_two(fight):
    fight.still(heroes([9, 5], [12, 5]), [dragon()], grid=FIELD)
    assert fight.decide("Dragon").action == "Blade"


def test_a_dragon_breathes_on_its_only_foe(fight):
    assert fight.still(heroes([9, 5]), [dragon()], grid=FIELD).decide("Dragon").action == "Breath"


def test_a_dragon_does_not_breathe_through_a_friend(fight):
    fight.still(heroes([7, 5], [6, 5]), [dragon(), ogre(at=[8, 5])], grid=FIELD)
    assert fight.decide("Dragon").action == "Blade"


def test_a_breath_is_held_back_unasked_when_a_friend_has_walked_in():
    fight = Unattended(by_bot=False)
    fight.still(heroes([7, 5], [6, 5]), [dragon(), ogre(at=[20, 5])], grid=FIELD).decide("Dragon")
    fight.when(Put("Ogre", (8, 5))).until(fight.due("Dragon"))
    assert [event.why for event in fight.events(ev.PlanDropped)] == ["held_back"]
    assert (fight.gauge("Ogre"), fight.view().prompts) == (100, ())


def test_an_area_is_not_laid_where_a_friend_is_heading(fight):
    mage = caster("fireball", "fire bolt", name="Mage", level=5, at=[25, 5])
    fight.still(heroes([2, 5], [2, 6]), [mage, ogre(at=[9, 5])], grid=FIELD)
    fight.when(GiveOrder(("Ogre",), "attack", target="Bram"))
    plan = fight.decide("Mage")
    assert (plan.action, plan.target) != ("Fireball", fight.ids["Bram"])
    fight.until(fight.due("Mage"))
    assert fight.gauge("Ogre") == 100


def test_a_caster_casts_from_where_it_stands_and_backs_away_from_a_foe_who_nears(fight):
    fight.still(heroes([2, 5]), [caster("fire bolt", level=5, at=[15, 5])], grid=FIELD)
    plan = fight.decide("Isolde")
    assert (plan.action, plan.to) == ("Fire Bolt", None)
    fight.when(GiveOrder(("Isolde",), "hold")).when(Put("Bram", (12, 5)))
    assert fight.decide("Isolde").action == "Fire Bolt"
    assert fight.until(5)["Isolde"].place[0] >= 18


def test_a_cornered_caster_teleports_away(fight):
    mage = caster("fire bolt", "misty step", level=5, at=[10, 5])
    fight.still(heroes([9, 5]), [mage], grid=FIELD).decide("Isolde")
    assert fight.until(fight.status("Isolde").bonus.due_at)["Isolde"].place[0] == 16


@pytest.mark.parametrize(("hp", "action"), [(90, "Blade"), (20, "Cure Wounds")])
def test_a_healer_heals_the_badly_hurt(fight, hp, action):
    priest = caster("cure wounds", name="Priest", level=5)
    plan = fight.still([hero()], [priest, ogre()]).set("Ogre", hp).decide("Priest")
    assert (plan.action, plan.target) == (action, fight.ids["Bram" if hp == 90 else "Ogre"])


def test_a_bonus_action_raises_the_fallen_beside_an_attack(fight):
    fight.still([caster("healing word", name="Odo"), hero()], [ogre()]).set("Bram", 0)
    assert fight.decide("Odo").action == "Blade"
    assert not fight.until(fight.status("Odo").bonus.due_at)["Bram"].down


def test_a_caster_keeps_the_spell_that_it_is_concentrating_on(fight):
    fight.still([caster("bless", "hold person", level=5), hero()], [ogre()])
    fight.act("Isolde", "Bless", "Bram")
    assert fight.decide("Isolde").action == "Blade"
    assert fight.status("Isolde").bonus is None


def test_a_paralysing_spell_is_preferred_to_a_blade(fight):
    fight.still([caster("hold person", level=5)], [ogre()])
    assert fight.decide("Isolde").action == "Hold Person"


@pytest.mark.parametrize("grid", [None, FIELD])
def test_six_foes_spread_over_the_party(fight, grid):
    party = heroes([2, 4], [2, 5], [2, 6]) if grid else [hero(), hero("Wren"), hero("Odo")]
    fight.still(party, [ogre(count=6, **{"at": [15, 5]} if grid else {})], grid=grid)
    picked = fight.targets(*(f"Ogre {number}" for number in range(1, 7)))
    assert picked == {"Bram": 2, "Wren": 2, "Odo": 2}


def test_wolves_gang_up(fight):
    wolves = ogre("Wolf", count=3, features=["Pack Tactics"], places=[[12, 1], [12, 5], [12, 10]])
    fight.still(heroes([8, 1], [8, 5], [8, 9]), [wolves], grid=FIELD)
    assert fight.targets("Wolf 1", "Wolf 2") == {"Bram": 2}


def test_nobody_spends_a_slot_with_no_foe_in_sight():
    mage = caster("mage armor", "magic missile", name="Mage", at=[15, 2])
    fight = Arena().given(heroes([2, 5]), [mage], begin=False, grid=room()).when(Begin())
    assert fight.status("Mage").plan.action == "Blade"


@pytest.mark.parametrize(
    "secret",
    [{"hp": 1}, {"ac": 30}, {"immunities": ["fire"]}, {"scores": {"dexterity": 30}}],
    ids=str,
)
def test_a_foes_secrets_change_no_plan(fight, secret):
    def plan(**keys):
        foes = [ogre(at=[15, 5], **keys), ogre("Rat", at=[15, 7])]
        wizard = caster("fireball", "magic missile", "hold person", level=5, at=[2, 5])
        return fight.still([wizard], foes, grid=FIELD).decide("Isolde")

    assert plan(**secret) == plan()


def test_a_hidden_foe_does_not_count_towards_an_area(fight):
    foes = [ogre(at=[15, 0]), ogre("Rat", at=[15, 11]), ogre("Imp", at=[16, 0], presence="hidden")]
    fight.still([caster("fireball", "fire bolt", level=5, at=[2, 5])], foes, grid=FIELD)
    assert fight.decide("Isolde").action == "Fire Bolt"


def test_the_gm_takes_over_a_creature_and_hands_it_back():
    fight = Arena().given(heroes([7, 5], [6, 5]), [dragon()], grid=FIELD)
    fight.take("order/{Dragon}", order="ask").take("use/{Dragon}/Blade", target="Wren")
    while not fight.step().events(ev.Acted):
        assert fight.status("Dragon").plan.action == "Blade"
    assert fight.ids["Dragon"] in fight.view().waiting
    assert fight.take("order/{Dragon}", order="fight").status("Dragon").plan


def test_the_gm_alone_sees_how_a_bosses_pools_come_back():
    spit = '[[action]]\nname = "Spit"\nuses = 1\nrecharge = 5\ndo = [{ damage = "1d6" }]'
    boss = ogre(features=["Spit", "Wing Attack", "Legendary Resistance"], health="exact")
    fight = Arena().still([hero()], [boss], rules=spit)

    def notes(seat):
        return {one.label: one.note for one in fight.view(seat).cards[fight.ids["Ogre"]].meters}

    assert notes("GM") == {
        "HP": "",
        "Spit uses": "recharge 5-6",
        "Legendary actions": "each round",
        "Legendary Resistance uses": "",
    }
    assert not any(notes("Bram").values())


def test_a_zone_is_laid_beside_a_foe_to_spare_the_friend_who_holds_it(fight):
    party = [caster("spike growth", level=5, weapons=[], at=[2, 5]), hero(at=[14, 5])]
    plan = fight.still(party, [ogre(at=[15, 5])], grid=FIELD).decide("Isolde")
    assert plan.action == "Spike Growth"
    assert plan.aim[0] > 18 or abs(plan.aim[1] - 5) > 4


def test_a_charmed_creature_turns_on_somebody_else(fight):
    charm = '[[action]]\nname = "Charm"\ndo = [{ apply = "Charmed" }]'
    party = [hero(at=[9, 5], features=["Charm"]), hero("Wren", at=[0, 5])]
    fight.still(party, [ogre(at=[10, 5])], grid=FIELD, rules=charm).act("Bram", "Charm")
    assert fight.targets("Ogre") == {"Wren": 1}


def test_one_who_is_lost_in_a_maze_seeks_the_way_out(fight):
    fight.still([caster("maze", level=17, at=[2, 5])], [ogre(at=[8, 5])], grid=FIELD)
    assert fight.act("Isolde", "Maze", "Ogre").decide("Ogre").action == "Seek the way out"


def test_a_healer_does_not_give_away_a_hidden_friend(fight):
    foes = [caster("cure wounds", name="Priest", level=5), ogre(presence="hidden")]
    assert fight.still([hero()], foes).set("Ogre", 20).decide("Priest").action == "Blade"


def test_a_dragon_does_not_ready_a_breath_that_a_friend_is_running_into(fight):
    fight.still(heroes([6, 5], [5, 5]), [dragon(), ogre(at=[12, 5])], grid=FIELD)
    fight.when(GiveOrder(("Ogre",), "attack", target="Bram"))
    assert fight.decide("Dragon").action == "Blade"
