"""How the story tells what rules do by themselves."""

from fightlog.files.rulesets import installed
from fightlog_schemas.effects.rulings import DealDamage, ForceSave, RestoreHp
from tests.effects.builders import one
from tests.table import Table

RULES = """
[[house_rule]]
name = "Mud"
triggers = [{ on = "damaged", do = [{ apply = "Muddy", to = "self" }] }]

[[condition]]
name = "Muddy"
triggers = [{ on = "healed", do = [{ apply = "Prone", to = "self" }] }]

[[trait]]
name = "Temper"
triggers = [{ on = "damaged", do = [{ apply = "Deafened", to = "self" }] }]
"""


def test_a_trigger_is_told_as_a_sentence_and_not_as_somebody_talking(fight):
    fight.start([one("Ada", "Temper")], [one("Orc")], RULES).when(DealDamage("Ada", "3"))
    assert fight.story("Ada") == [
        "Ada loses 3 HP.",
        "Ada's Temper takes effect.",
        "Ada is Deafened.",
        "The house rule Mud applies to Ada.",
        "Ada is Muddy.",
    ]
    assert "Muddy takes effect on Ada." in fight.when(RestoreHp("Ada", "1")).story("Ada")


def test_a_blow_that_temporary_hp_take_whole_is_told_as_that(fight):
    fight.start([one("Ada")], [one("Orc")]).when(RestoreHp("Orc", "5", temporary=True))
    fight.when(DealDamage("Orc", "3"))
    assert fight.story("Ada") == ["Orc's temporary HP take all of the damage."]


def test_a_hazard_is_named_and_the_dice_of_the_damage_avoided_are_nobodys():
    stats = {"hp": 30, "ac": 12}
    fight = Table(installed()["candlebre"]).given(
        [{"name": "Ada", **stats}], [{"name": "Orc", **stats}]
    )
    fight.when(ForceSave("dexterity", 0, targets=("Ada",), damage="2d6", name="Gas trap"))
    [line] = fight.lines()
    assert line.text == "Ada passes the Dexterity save for Gas trap."
    assert (line.sums[-1].label, line.sums[-1].roller) == ("Damage avoided", None)


def test_a_standing_answer_is_not_labelled_like_the_question(fight):
    rules = """
    [[feature]]
    name = "Luck"
    triggers = [{ on = "would_fail_save", optional = true, do = [{ change = "add", by = "10" }] }]
    """
    fight.start([one("Ada", "Luck")], [one("Orc")], rules)
    assert fight.offer("standing/{Ada}/Luck", "Ada").label == "When to use Luck"


def test_a_second_source_that_ends_sooner_is_not_told_as_the_end(fight):
    def blind(rounds):
        ruling = ForceSave("wisdom", 99, targets=("Ada",), condition="Blinded", rounds=rounds)
        return fight.when(ruling).story()[-1]

    fight.start([one("Ada")], [one("Orc")])
    assert blind(5).startswith("Ada is Blinded until")
    assert blind(1) == "Ada is already Blinded, for longer."
    assert blind(9).startswith("Ada is Blinded until")
    assert blind(0) == "Ada is Blinded."
    assert blind(20) == "Ada is already Blinded, for longer."
