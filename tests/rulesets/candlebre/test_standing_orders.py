import msgspec

from fightlog.d20 import events as d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.commands import GiveOrder
from fightlog_schemas.scene_commands import HandOver, Remove
from fightlog_schemas.scene_events import GaugeSet, Left
from tests.rulesets.candlebre.builders import CALM, FIELD, Arena, hero, ogre, room
from tests.table import RULING, Saw


def test_after_acting_a_character_needs_a_plan_and_one_tap_repeats_the_last(fight):
    """CB-5"""
    fight.still().attack(2)
    assert fight.view("Bram").waiting == (fight.ids["Bram"],)
    again = fight.offer("again/{Bram}", by="Bram")
    assert (again.label, [field.name for field in again.fields]) == (
        "Again: Blade on Ogre",
        ["faces"],
    )
    assert fight.take("again/{Bram}", by="Bram", dice=[2]).due("Bram") == 3


def test_a_standing_order_repeats_and_turns_on_the_nearest_when_the_target_falls(fight):
    """CB-5"""
    foes = [ogre("Far", at=[9, 0]), ogre(at=[1, 0], hp=10), ogre("Near", at=[3, 3])]
    fight.still([hero(at=[0, 0])], foes, grid=FIELD).plan("Bram")
    fight.when(GiveOrder(("Bram",), "repeat"), by="Bram")
    assert fight.step([15, 4, 1]).status("Bram").plan.target == fight.ids["Ogre"]
    assert fight.step([15, 4, 1]).status("Bram").plan.target == fight.ids["Near"]


def test_a_plan_lapses_when_its_target_falls_or_leaves(fight):
    fight.still([hero(), hero("Wren")], [ogre(), ogre("Rat"), ogre("Bat")])
    fight.plan("Bram").plan("Wren", target="Rat")
    fight.set("Ogre", 0).then(
        RULING,
        Saw(GaugeSet, "Ogre", "hp"),
        Saw(d20.Collapsed, "Ogre"),
        Saw(ev.PlanDropped, "Bram", "target_down"),
    )
    fight.when(Remove("Rat")).then(
        RULING, Saw(Left, "Rat"), Saw(ev.PlanDropped, "Wren", "target_lost")
    )


def test_a_gm_running_ten_monsters_gives_no_order_at_all(fight):
    """CB-5"""
    foes = [ogre(count=10, weapons=["longsword", "shortbow"], at=[25, 5])]
    fight.given([hero(count=4, hp=60, reactions=CALM)], foes, grid=FIELD)
    acted = set()
    while not fight.fight.sides_down:
        assert fight.view().prompts == ()
        acted |= {event.combatant for event in fight.step().events(ev.Acted)}
    assert fight.fight.sides_down == ("party",)
    assert len(acted) == 10


def test_a_creature_shoots_from_afar_and_draws_its_blade_up_close(fight):
    foes = [
        ogre(at=[1, 0], weapons=["longbow", "longsword"]),
        ogre("Far", at=[20, 0], weapons=["longsword", "longbow"]),
    ]
    fight.given([hero(at=[0, 0])], foes, grid=FIELD)
    assert [fight.status(name).plan.action for name in ("Ogre", "Far")] == ["Longsword", "Longbow"]


def test_three_creatures_take_their_orders_in_one_commit(fight):
    """CB-5"""
    fight.still([hero(), hero("Wren")], [ogre(count=3)])
    fight.take("order_kind/Ogre", dice=[1, 2, 3], order="attack", target="Wren")
    assert len(fight.pages) == 1
    assert fight.timeline() == [(f"Ogre {n}", n, "Blade on Wren") for n in (1, 2, 3)]


def test_an_order_that_changes_nothing_rolls_nothing(fight):
    fight.given([hero()], [ogre()]).when(GiveOrder(("Ogre",), "attack", target="Bram"), dice=[])


def test_a_group_sent_to_a_square_holds_there(fight):
    fight.given([hero(at=[0, 0])], [ogre(count=2, at=[20, 5])], grid=FIELD)
    fight.when(GiveOrder(("Ogre 1", "Ogre 2"), "go", to=(20, 10), manner=("dash",))).until(8)
    assert all(abs(fight[name].place[1] - 10) <= 1 for name in ("Ogre 1", "Ogre 2"))
    assert fight.timeline() == []


def test_a_creature_barred_from_its_target_turns_on_whoever_bars_it(fight):
    party = [hero(at=[9, 5], reactions=CALM), hero("Wren", at=[0, 5])]
    fight.still(party, [ogre(at=[10, 5])], grid=room(open=True))
    fight.when(GiveOrder(("Ogre",), "attack", target="Wren")).step()
    assert fight.status("Ogre").plan.target == fight.ids["Bram"]


def test_creatures_stay_behind_a_door_until_they_are_sent_in(fight):
    fight.given([hero(at=[2, 5], reactions=CALM)], [ogre(at=[15, 2])], grid=room()).until(10)
    assert fight["Ogre"].place == (15, 2)
    assert fight.offer("send_in").weight > 0
    assert fight.take("send_in").until(25)["Ogre"].place[0] == 3


def test_a_player_commands_only_their_own(fight):
    fight.still().refuses(GiveOrder(("Bram", "Ogre"), "fight"), "not yours", by="Bram")
    fight.refuses(GiveOrder(("Bram",), "attack"), "Only the GM", by="Bram")


def test_a_character_handed_to_the_gm_fights_by_itself(fight):
    fight.still().when(HandOver("Bram", ""), dice=[2])
    assert (fight.due("Bram"), fight.view().waiting) == (2, ())


def test_the_gms_offers_grow_no_faster_than_the_fight():
    def size(count):
        fight = Arena().given(
            [hero(count=4)], [ogre(count=count)], grid={"width": 60, "height": 60}
        )
        return len(msgspec.json.encode(fight.view().offers))

    assert size(120) < 3 * size(40)


def test_the_usual_attack_says_no_more_than_its_target_and_boxes_change_it(fight):
    fight.still([hero(at=[0, 0])], [ogre(count=2)], grid=FIELD)
    blade = fight.offer("use/{Bram}/Blade", by="Bram")
    assert [field.name for field in blade.fields if field.default] == ["target"]
    attack = fight.offer("order_kind/Ogre").fields[0].choices[0]
    assert [field.name for field in attack.fields if field.default] == ["target"]
    fight.take(blade.key, by="Bram", manner=["dash", "from_square"], to=[3, 3])
    assert (fight.status("Bram").plan.to, fight.status("Bram").plan.dash) == ((3, 3), True)
