"""A definition's rule text, its summary, and how much of it runs."""

import tomllib
from functools import cache
from typing import get_args

import pytest
from msgspec import inspect
from msgspec.structs import replace

from fightlog.effects import COMMON_PACKS, Aim, Library, action_named
from fightlog.effects.content import checks
from fightlog.effects.content.reading import KINDS, read_pack
from fightlog.effects.display.summary import summary
from fightlog.effects.display.text import runs, text_of
from fightlog.effects.display.wording import glossary, modifiers
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects import words
from fightlog_schemas.effects.parts import Alteration, Modifier, Targets
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.space import Area

LIBRARY = Library(*COMMON_PACKS)
HURT = (d.Damage("1d4"),)
BURST = Area("burst", 10)


def doing(step):
    return d.Definition("It", do=(step,))


def standing(modifier):
    return d.Definition("It", modifiers=(modifier,))


def provided(test):
    return doing(d.Damage("1", if_=test))


SETTINGS = {
    d.Definition: (
        lambda one: one,
        [d.Definition("It", do=HURT, uses="2", choices=ways) for ways in ((), (d.Choice("Hard"),))],
    ),
    Modifier: (standing, [Modifier(("attack",), add="1"), Modifier(stat="ac", add="1")]),
    If: (provided, [If()]),
    Who: (lambda who: provided(If(target=who)), [Who()]),
    Area: (lambda area: d.Definition("It", do=HURT, area=area), [replace(BURST, count=2)]),
    Alteration: (lambda how: d.Definition("It", alters=(how,)), [Alteration(tags=("odd",))]),
    Targets: (lambda some: d.Definition("It", do=HURT, targets=some), [Targets()]),
    d.Trigger: (lambda one: d.Definition("It", triggers=(one,)), [d.Trigger(("hit",), HURT)]),
    d.Zone: (
        lambda zone: d.Definition("It", zone=zone),
        [d.Zone("burst", 10, gives="Wet", count=2, cost=2, thing="solid")],
    ),
    d.Move: (doing, [d.Move("away"), d.Move("zone")]),
    d.Choice: (lambda one: d.Definition("It", do=HURT, choices=(one,)), [d.Choice("Hard")]),
    d.Option: (lambda one: doing(d.Ask("Which?", (one,))), [d.Option("This")]),
    d.Group: (doing, [d.Group(HURT)]),
    d.Change: (doing, [*map(d.Change, ("add_damage", "reroll_damage", "outcome", "redirect"))]),
    d.Apply: (doing, [d.Apply("Wet"), d.Apply("Wet", "1 minute")]),
    d.Pick: (doing, [d.Pick(Who(), HURT), d.Pick(Who(), near_target_ft=5)]),
    d.PickWeapon: (doing, [d.PickWeapon(If(), HURT)]),
    d.Prerequisites: (lambda needs: d.Definition("It", requires=needs), [d.Prerequisites()]),
}
"""For a type: how it is put in a definition, and ones in which each of its keys would matter."""

AS_VALUES = {
    If: [If(("melee",))],
    Who: [Who(hurt=True)],
    Targets: [Targets("2")],
    d.Prerequisites: [d.Prerequisites(5)],
    d.Option: [d.Option("This"), d.Option("That")],
}
"""What stands for a type where it is the value of another's key."""

UNWORDED = {
    d.Definition: {"name", "kind", "rule", "icon", "quiet"},  # Its title, and how it is shown.
    d.ActAgain: {"act_again"},  # Always true.
    d.Stabilise: {"stabilise"},
    d.Reveal: {"reveal"},
    d.Leave: {"leave"},
    **{step: {"to"} for step in (d.Summon, d.RollValue, d.Ask, d.Gm)},  # Done to nobody.
    d.Tally: {"to"},
    d.PickKind: {"to"},
}


def examples(kind):
    """Some values of a type, of which at least one is not the default."""
    match kind:
        case inspect.Metadata():
            return examples(kind.type)
        case inspect.UnionType():
            return [value for one in kind.types for value in examples(one)]
        case inspect.BoolType():
            return [True, False]
        case inspect.IntType():
            return [(kind.ge or 0) + 2, (kind.ge or 0) + 3]
        case inspect.StrType():
            return ["3 rounds"] if "round" in (kind.pattern or "") else ["7", "8"]
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.VarTupleType():
            return [(one,) * (kind.min_length or 1) for one in examples(kind.item_type)]
        case inspect.FloatType():
            return [0.5]
        case inspect.DictType(key_type=inspect.IntType()):
            return [{3: one} for one in examples(kind.value_type)]
        case inspect.DictType(value_type=inspect.DictType()):
            return [{"style": one} for one in examples(kind.value_type)]
        case inspect.DictType():
            return [{"size": "7"}]
        case inspect.StructType(cls=cls):
            return AS_VALUES.get(cls) or (SETTINGS[cls][1] if cls in SETTINGS else [least(cls)])
    return []


@cache
def least(cls):
    needed = [field for field in inspect.type_info(cls).fields if field.required]
    return cls(**{field.name: examples(field.type)[0] for field in needed})


@pytest.mark.parametrize("cls", dict.fromkeys([*SETTINGS, *get_args(d.Step)]))
def test_every_key_changes_the_text(cls):
    place, bases = SETTINGS.get(cls) or (doing, [least(cls)])
    unworded = set()
    for field in inspect.type_info(cls).fields:
        values = examples(field.type)
        texts = [
            {text_of(place(replace(base, **{field.name: value}))) for value in values}
            | {text_of(place(base))}
            for base in bases
        ]
        if all(len(some) == 1 for some in texts):
            unworded.add(field.name)
    assert unworded == UNWORDED.get(cls, set())


def test_every_word_of_the_closed_sets_is_explained():
    assert {*glossary.HOOKS} == {*get_args(words.Hook)}
    assert {*modifiers.ROLLS} == {*get_args(words.RollName)}
    assert {*modifiers.STATS} == {*get_args(words.Stat)}
    assert {*glossary.OF_A_CREATURE} == {*checks.OF_A_CREATURE}
    assert {*glossary.OF_THE_MOMENT} == {*checks.OF_A_USE, *checks.OF_A_MOMENT}


def test_all_that_ships_has_a_text_with_no_marks_left_in_it():
    for kind in KINDS:
        for name in LIBRARY.names(kind):
            text = text_of(LIBRARY.find(name, condition=kind == "condition"))
            assert not {*"[]|{}_"} & {*text}, text


def written(toml):
    return read_pack(
        tomllib.loads(f'[[feature]]\nname = "It"\n{toml}'), "Pack", "pack"
    ).definitions[0]


@pytest.mark.parametrize(
    ("toml", "text"),
    [
        (
            'triggers = [{ on = "critical_hit", do = [{ apply = "Prone" }] }]',
            "When you land a critical hit, the target is Prone.",
        ),
        (
            'triggers = [{ on = "was_hit", reaction = true, do = [{ damage = "level" }] }]',
            "When you are hit by an attack, you may react: "
            "the attacker takes damage equal to your level.",
        ),
        (
            'modifiers = [{ roll = "attacked", disadvantage = true, if = { is = "ranged" } }]',
            "Attacks against you have disadvantage if the attack is ranged.",
        ),
        (
            'modifiers = [{ roll = "save", advantage = true, if = { ability = "dexterity" } }]',
            "You have advantage on Dexterity saves.",
        ),
        (
            "targets = { count = 3 }\n"
            'do = [{ attack = "ranged", times = 3, hit = [{ damage = 2 }] }, '
            '{ apply = "Prone", to = "self" }]',
            "It takes an action. Choose a foe within 5 ft. It can have up to 3 targets. You make 3 "
            "ranged attacks, shared among the targets. On a hit, it takes 2 damage. In any case, "
            "you are Prone.",
        ),
        (
            'do = [{ attack = "melee", hit = [{ damage = "1d6", type = "piercing" }, '
            '{ save = "strength", dc = 11, fail = [{ apply = "Prone" }] }] }]',
            "It takes an action. Choose a foe within 5 ft. You make a melee attack against the "
            "target. On a hit, the target takes 1d6 piercing damage and makes a DC 11 Strength "
            "save (on a failure, the target is Prone).",
        ),
    ],
)
def test_a_rule_reads_as_english(toml, text):
    assert text_of(written(toml)) == text


def test_a_guarded_text_has_no_number_to_meet_and_no_note():
    rule = written(
        'dc = 17\nattack_bonus = 19\nuses = 13\nnote = "Secret"\n'
        'do = [{ save = "wisdom", dc = 18, fail = [{ apply = "Prone" }] }]'
    )
    for secret in ("17", "18", "19", "13", "Secret"):
        assert secret in text_of(rule)
        assert secret not in text_of(rule, guarded=True)


@pytest.mark.parametrize(
    ("toml", "label"),
    [
        ('do = [{ damage = "1d6" }]', "rules"),
        ('modifiers = [{ stat = "ac", add = 1 }]', "rules"),
        ('do = [{ save = "wisdom", fail = [{ gm = "It obeys." }] }]', "part"),
        ('do = [{ do = [{ gm = "It obeys." }] }]', "gm"),
        ('do = [{ apply = { note = "It glows." } }]', "gm"),
        ('note = "It glows."', "gm"),
        ('no_effect = "It is only for swimming."', "none"),
    ],
)
def test_how_much_of_it_runs_follows_from_its_steps(toml, label):
    assert runs(written(toml)) == label


def test_a_summary_has_the_creatures_own_numbers(fight):
    rules = """
    [[action]]
    name = "Sword"
    ability = "strength"
    do = [{ attack = "melee", hit = [{ damage = "1d8 + modifier", type = "slashing" }] }]
    """
    scores = {"strength": 16, "intelligence": 18}
    ada = {"name": "Ada", "features": ["Sword", "Hold Person"], "scores": scores}
    who = fight.given([ada], rules=rules)["Ada"]

    def of(name, aim=None):
        return summary(fight.fight, who, action_named(fight.fight, who, name), aim)

    assert of("Sword") == "+5 to hit, 1d8+3 slashing"
    assert of("Hold Person", Aim(slot=3)) == (
        "up to 2 targets, DC 14 Wisdom save or Paralyzed, 1 minute, concentration"
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Animate Dead", "If it is not used as Some of each, you summon a chosen creature (2 more"),
        ("Animate Dead", "once (2 more for each slot level above 3), you are asked"),
        ("Animate Dead", "It can be used as Skeleton, Zombie or Some of each."),
        ("Harm", "1 HP; if any is taken and it is not halved by a save, you note the lower of"),
        ("Harm", "the target's HP maximum falls by that number"),
        ("Scorching Ray", "You make 3 ranged attacks (1 more for each slot level above 2)"),
        ("Prismatic Spray", "For each of them in turn, you roll 1d8"),
        ("Prismatic Spray", "if “ray” is 2, it takes 10d6 acid damage"),
    ],
)
def test_counts_and_sums_are_told_as_a_rulebook_would(name, words):
    assert words in text_of(LIBRARY.find(name))
