"""A definition and the steps that hold others. They refer to each other, so they share a module."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, field

from fightlog_schemas.base import Id, Label, Name, Text
from fightlog_schemas.board import Size
from fightlog_schemas.effects.base_step import BaseStep as BaseStep
from fightlog_schemas.effects.parts import Alteration, Higher, Modifier, Targets
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.simple_steps import ActAgain as ActAgain
from fightlog_schemas.effects.simple_steps import Change as Change
from fightlog_schemas.effects.simple_steps import Deed as Deed
from fightlog_schemas.effects.simple_steps import Delay as Delay
from fightlog_schemas.effects.simple_steps import Drop as Drop
from fightlog_schemas.effects.simple_steps import End as End
from fightlog_schemas.effects.simple_steps import Gm as Gm
from fightlog_schemas.effects.simple_steps import Heal as Heal
from fightlog_schemas.effects.simple_steps import Leave as Leave
from fightlog_schemas.effects.simple_steps import MaxHp as MaxHp
from fightlog_schemas.effects.simple_steps import Regain as Regain
from fightlog_schemas.effects.simple_steps import Reveal as Reveal
from fightlog_schemas.effects.simple_steps import RollValue as RollValue
from fightlog_schemas.effects.simple_steps import Spend as Spend
from fightlog_schemas.effects.simple_steps import Stabilise as Stabilise
from fightlog_schemas.effects.simple_steps import Tally as Tally
from fightlog_schemas.effects.simple_steps import UseAction as UseAction
from fightlog_schemas.effects.space import Area, Ground, Motion
from fightlog_schemas.effects.words import (
    Ability,
    Amount,
    Data,
    Feet,
    Hook,
    Kind,
    Lasts,
    Names,
    Plane,
    Refill,
    Takes,
    Until,
    says,
)

Values = Annotated[dict[Id, Amount | dict[int, Amount]], Meta(max_length=20)]
Level = Annotated[int, Meta(ge=1, le=100)]
ByLevel = Annotated[dict[Level, Names], Meta(max_length=100)]
Slots = Annotated[tuple[Annotated[int, Meta(ge=0, le=100)], ...], Meta(max_length=9)]


class Attack(BaseStep, frozen=True, tag="attack"):
    """An attack roll, settled in the game's own way."""

    attack: Annotated[Literal["melee", "ranged"], says("Its kind.")]
    times: Annotated[
        Amount | None, says("How many, shared out among the targets. If empty, one at each.")
    ] = None
    hit: Annotated[Steps, says("What a hit does.")] = ()
    miss: Annotated[Steps, says("What a miss does.")] = ()
    advantage_if: Annotated[If | None, says("It has advantage where this holds.")] = None
    disadvantage_if: Annotated[If | None, says("It has disadvantage where this holds.")] = None


class Save(BaseStep, frozen=True, tag="save"):
    """A saving throw by each target. Its damage is rolled once for them all."""

    save: Annotated[Ability, says("The ability.")]
    dc: Annotated[Amount | None, says("If empty, the definition's.")] = None
    fail: Annotated[Steps, says("What a failure brings.")] = ()
    half: Annotated[bool, says("A success still takes half of a failure's damage.")] = False
    succeed: Annotated[Steps, says("What a success brings.")] = ()
    advantage_if: Annotated[If | None, says("It has advantage where this holds.")] = None
    disadvantage_if: Annotated[If | None, says("It has disadvantage where this holds.")] = None


class Check(BaseStep, frozen=True, tag="check"):
    """An ability check by each target."""

    check: Annotated[Name, says("An ability, a skill, or `casting`.")]
    dc: Annotated[Amount | None, says("If empty, the definition's.")] = None
    succeed: Annotated[Steps, says("What a success brings.")] = ()
    fail: Annotated[Steps, says("What a failure brings.")] = ()
    by_you: Annotated[bool, says("You make it, and what follows is done to the target.")] = False


class Damage(BaseStep, frozen=True, tag="damage"):
    """Several of these in a row are one blow."""

    damage: Annotated[Amount, says("How much.")]
    type: Annotated[Name | None, says("Such as fire.")] = None
    then: Annotated[Steps, says("What follows if any is taken. `damage` is how much.")] = ()
    spares: Annotated[bool, says("It leaves at least 1 HP.")] = False


class Apply(BaseStep, frozen=True, tag="apply"):
    """A condition. With no end of its own it lasts as the definition does, or until removed."""

    apply: Annotated[Name | Definition, says("Its name, or one written out on the spot.")]
    lasts: Annotated[Lasts | None, says("Such as `1 minute`, `3 rounds` or `12 ticks`.")] = None
    until: Annotated[Until | None, says("It ends at the next such moment.")] = None
    save_ends: Annotated[
        tuple[Hook, ...], says("When its bearer repeats the save, to be rid of it.")
    ] = ()
    outlasts: Annotated[bool, says("It does not end with whatever brought it.")] = False
    lasts_times: Annotated[Amount, says("What that length is multiplied by.")] = "1"
    while_down: Annotated[bool, says("It comes even to the dead, as all do to the dying.")] = False
    then: Annotated[
        Steps, says("What follows if it takes hold. Any condition from these ends with it.")
    ] = ()


class Move(Motion, frozen=True, tag="move", kw_only=True):
    """Movement on the map. In its steps, `feet` is how far it went."""

    then: Annotated[Steps, says("What follows for it, if it has moved.")] = ()
    stopped: Annotated[Steps, says("What is done to it, if a wall stops it short.")] = ()
    struck: Annotated[Steps, says("What is done to each whom it runs into or `through`.")] = ()


class Summon(BaseStep, frozen=True, tag="summon"):
    """Creatures that join your side where you aimed, and leave when the effect ends."""

    summon: Annotated[Name, says("A creature of a pack, or `choice` for the one picked.")]
    count: Annotated[Amount, says("How many.")] = "1"
    hp: Annotated[Amount | None, says("The HP of each, if not the creature's usual.")] = None
    turns_hostile: Annotated[
        bool, says("If your concentration breaks, they stay and join the other side.")
    ] = False
    at_most: Annotated[Amount | None, says("How many of that kind you can have at once.")] = None
    anchors: Annotated[
        bool, says("If one falls, the condition that brought it ends, as when a web is cut.")
    ] = False
    then: Annotated[Steps, says("What is done to each as it arrives.")] = ()


class Transform(BaseStep, frozen=True, tag="transform"):
    """Another creature's shape and HP, until those run out or `shape` is ended."""

    transform: Annotated[Name, says("A creature of a pack, or `choice` for the one picked.")]
    keeps_mind: Annotated[
        bool,
        says(
            "It keeps its features, training and mental scores, "
            "and gains no spells or legendary actions."
        ),
    ] = False
    keeps_scores: Annotated[bool, says("It keeps its mental scores, and nothing else.")] = False
    keeps_hp: Annotated[bool, says("It has its own HP and uses in both shapes.")] = False
    hp_at_most: Annotated[Amount | None, says("It starts with no more HP than this.")] = None
    then: Annotated[
        Steps, says("What follows in that shape. Any condition from these ends with it.")
    ] = ()


class Group(BaseStep, frozen=True, tag="do"):
    """Steps that share an `if`, or that have other targets."""

    do: Annotated[Steps, says("The steps.")]
    else_: Annotated[Steps, says("What is done where the `if` does not hold.")] = field(
        name="else", default=()
    )
    around: Annotated[
        Area | None, says("They are done to all in this burst, round whoever `to` names.")
    ] = None
    with_centre: Annotated[bool, says("Whoever the burst is `around` is caught too.")] = False
    over: Annotated[
        Area | None, says("They are done to all in this area, where this or its zone was aimed.")
    ] = None
    at_random: Annotated[bool, says("They are done to just one of those, picked by a die.")] = False
    times: Annotated[
        Amount | None, says("They are done this often to each target, with dice of its own.")
    ] = None
    up_to_hp: Annotated[
        Amount | None, says("They are done to the weakest, for as long as their HP add up to this.")
    ] = None
    shares: Annotated[
        Id | None, says("A value that is divided among the targets. The first get any extra.")
    ] = None


class Option(Data, frozen=True):
    """One answer to a question."""

    name: Annotated[Name, says("The words on its button.")]
    do: Annotated[Steps, says("What it does.")] = ()
    if_: Annotated[If | None, says("It is offered only if this holds.")] = field(
        name="if", default=None
    )


class Ask(BaseStep, frozen=True, tag="ask"):
    """A question. The first option is the default."""

    ask: Annotated[Name, says("The question.")]
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=20), says("The answers.")]
    of: Annotated[
        Literal["self", "target", "gm"], says("Who answers: you, each target, or the GM.")
    ] = "self"


class Pick(BaseStep, frozen=True, tag="pick"):
    """You pick creatures, and steps are done to them."""

    pick: Annotated[Who, says("Who may be picked.")]
    do: Annotated[Steps, says("What is done to those picked.")] = ()
    else_: Annotated[
        Steps, says("What is done to the targets who are not, or if nobody is picked.")
    ] = field(name="else", default=())
    count: Annotated[Amount, says("How many, at most.")] = "1"
    among_targets: Annotated[bool, says("Only the targets may be picked.")] = False
    near_target_ft: Annotated[Feet | None, says("Only others this near to the target.")] = None
    nearest: Annotated[bool, says("Only the nearest to you.")] = False
    optional: Annotated[bool, says("You may pick nobody.")] = False


class PickNumber(BaseStep, frozen=True, tag="pick_number"):
    """You pick a number for each target in turn."""

    pick_number: Annotated[Name, says("The question.")]
    up_to: Annotated[Amount, says("The most that it can be, which is also the default.")]
    do: Annotated[Steps, says("What is done, unless it is 0. `picked` is the number.")] = ()
    in_all: Annotated[Amount | None, says("The most that they can all add up to.")] = None


class PickWeapon(BaseStep, frozen=True, tag="pick_weapon"):
    """You pick one of the target's weapons, which `chosen_weapon` then tests for."""

    pick_weapon: Annotated[If, says("A test of an attack with it.")]
    do: Annotated[Steps, says("What is done, if there is one.")] = ()


class PickKind(BaseStep, frozen=True, tag="pick_kind"):
    """You pick a kind of creature that ships, to `summon` or `transform` into as `choice`."""

    pick_kind: Annotated[Names, says("Its types, such as beast. If empty, any.")]
    do: Annotated[
        Steps, says("What is done. `picked` is how many of that kind there are to be.")
    ] = ()
    challenge: Annotated[Amount, says("Its highest challenge, such as `target.challenge`.")] = "30"
    divided_by: Annotated[Level, says("What that is divided by, to make a fraction.")] = 1
    count: Annotated[Amount, says("How many creatures there are, of one kind or several.")] = "1"
    splits: Annotated[
        bool, says("There are twice as many for each halving of the challenge, down to 1/4.")
    ] = False
    size_at_most: Annotated[Size | None, says("Its width in squares.")] = None
    lacks: Annotated[
        Names, says("Types, features or speeds that it must not have, such as `fly speed`.")
    ] = ()
    usually: Annotated[Names, says("The default is the first of these that will do.")] = ()


Step = (
    Attack
    | Save
    | Check
    | Damage
    | Heal
    | Drop
    | Leave
    | Tally
    | Stabilise
    | Reveal
    | Deed
    | MaxHp
    | Apply
    | End
    | Move
    | Summon
    | Transform
    | Spend
    | Regain
    | Delay
    | ActAgain
    | UseAction
    | RollValue
    | Change
    | Ask
    | Pick
    | PickNumber
    | PickWeapon
    | PickKind
    | Gm
    | Group  # Last, since other steps have a `do` too.
)
Steps = Annotated[tuple[Step, ...], Meta(max_length=50)]


class Trigger(Data, frozen=True):
    """Steps that are done when something happens. Their target is the other creature in it."""

    on: Annotated[tuple[Hook, ...], Meta(min_length=1), says("When.")]
    do: Annotated[Steps, says("The steps.")]
    of: Annotated[
        Literal["self", "ally", "foe", "anyone"],
        says("To whom it must happen. If not to you, that creature is the target."),
    ] = "self"
    if_: Annotated[If | None, says("It fires only if this holds.")] = field(name="if", default=None)
    optional: Annotated[bool, says("You are asked first.")] = False
    reaction: Annotated[bool, says("It is optional, and takes your reaction.")] = False
    bonus: Annotated[bool, says("It is optional, and takes your bonus action.")] = False
    once_a_turn: Annotated[bool, says("It fires at most once a turn.")] = False
    first_chance: Annotated[bool, says("It is offered only once a turn, even if you decline.")] = (
        False
    )
    once_a_casting: Annotated[
        bool, says("It fires once, and not again until you cast a spell.")
    ] = False
    free: Annotated[bool, says("It spends none of the definition's uses.")] = False
    while_down: Annotated[
        bool,
        says("It fires even when you have fallen. Another's condition on the dying always does."),
    ] = False


class Zone(Ground, frozen=True, kw_only=True):
    """An area that lasts. Whoever is in it has a condition for as long as they stay."""

    gives: Annotated[
        Name | Definition | None, says("The condition's name, or one written out.")
    ] = None
    each_square: Annotated[
        Steps, says("What is done to a creature for each 5 ft that it goes in it.")
    ] = ()


class Choice(Data, frozen=True):
    """A way to use an action, picked when it is declared."""

    name: Annotated[Name, says("What it is called.")]
    values: Annotated[Values, says("Values in place of the definition's.")] = {}
    do: Annotated[Steps, says("More steps, after the definition's.")] = ()
    imod: Annotated[int, Meta(ge=-100, le=100), says("Ticks added to its delay.")] = 0
    cost: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None,
        says("The uses that it spends, in place of the definition's."),
    ] = None
    if_: Annotated[If | None, says("It is offered only while this holds.")] = field(
        name="if", default=None
    )


class Prerequisites(Data, frozen=True):
    """What a sheet needs in order to name a feature."""

    level: Annotated[Level, says("The lowest level.")] = 1
    has: Annotated[Names, says("Features or spells, all of which it must have.")] = ()
    classes: Annotated[Names, says("If it has a class, that must be one of these.")] = ()


class Definition(Data, frozen=True):
    """A condition, spell, feature, trait, action, item or house rule."""

    name: Annotated[Name, says("What the story calls it.")]
    kind: Annotated[Kind, says("In a pack, the heading that it is under.")] = "feature"
    note: Annotated[Text, says("Words for people. They change nothing.")] = ""
    icon: Annotated[Label, says("What its icon shows, such as flame. If empty, by its name.")] = ""
    not_offered: Annotated[
        Text, says("Choices that its rule allows and it lacks. It then counts as running in part.")
    ] = ""
    no_effect: Annotated[Label, says("Why it has no effect on a fight, if it has none.")] = ""
    rule: Annotated[Label, says("The id of a game's rule that it stands for.")] = ""
    tags: Annotated[Names, says("Words that tests can look for, such as weapon or silvered.")] = ()
    values: Annotated[
        Values, says("Named amounts. A table of levels gives the last one that you have reached.")
    ] = {}
    quiet: Annotated[bool, says("The story tells what it does, but not that it fires.")] = False

    brings: Annotated[ByLevel, says("The features and spells that come with it, by level.")] = {}
    picks: Annotated[
        Annotated[dict[Name, ByLevel], Meta(max_length=20)],
        says("By tag and level, the usual picks. Each on the sheet with that tag replaces one."),
    ] = {}
    requires: Annotated[
        Prerequisites | None, says("A sheet that names it without these is refused.")
    ] = None
    one_of: Annotated[
        Names,
        says(
            "A sheet names it with one of these in brackets, which then stands for the word "
            "`choice` in it. `level 1 spell` takes any such spell, and makes it that spell with "
            "these `uses`, `cost` and `refill`."
        ),
    ] = ()
    slots: Annotated[
        Annotated[dict[Level, Slots], Meta(max_length=100)],
        says("By your level, your spell slots from the 1st upwards. `refill` brings them back."),
    ] = {}
    alters: Annotated[
        tuple[Alteration, ...], Meta(max_length=20), says("What it changes in your spells.")
    ] = ()

    includes: Annotated[Names, says("Conditions that come with it.")] = ()
    suppresses: Annotated[
        Names, says("Conditions that do nothing while it lasts, or tags of conditions and items.")
    ] = ()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=100), says("What stands.")] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=20), says("What fires.")] = ()
    zone: Annotated[Zone | None, says("An aura, or a zone where it was aimed.")] = None
    grants: Annotated[
        tuple[Definition, ...], Meta(max_length=20), says("Actions that its bearer gains.")
    ] = ()
    stacks: Annotated[bool, says("Two of it do twice as much. Otherwise they count once.")] = False
    outlasts: Annotated[bool, says("As a condition, it never ends with what brought it.")] = False
    inside: Annotated[
        bool,
        says("As a condition, its bearer is carried inside its giver, cut off from all others."),
    ] = False
    undispellable: Annotated[bool, says("As a condition, it is no `spell` to be ended.")] = False
    plane: Annotated[
        Plane | None,
        says(
            "As a condition, it puts its bearer out of reach of all on other planes. "
            "The `ethereal` stay on the map, and the `far` leave it until this ends."
        ),
    ] = None
    controls: Annotated[
        bool, says("As a condition, its bearer joins its giver's side and is played by their seat.")
    ] = False
    worsens_to: Annotated[
        Name | None, says("As a condition, what it turns into if it comes again.")
    ] = None
    medium: Annotated[
        Literal["swim", "climb"] | None,
        says("As a condition, its bearer moves at this speed, or at half its walking speed."),
    ] = None
    ends_on: Annotated[tuple[Hook, ...], says("As a condition, it ends at any of these.")] = ()
    ends_if: Annotated[If | None, says("As a condition, it ends once this holds.")] = None

    do: Annotated[Steps, says("With steps, it is an action that can be chosen.")] = ()
    rides_on: Annotated[
        Names,
        says(
            "It is no action: `do` follows each hit with these, which `if` and `targets` limit. "
            "Damage that comes first is part of the blow. `choice` is the weapon that was picked."
        ),
    ] = ()
    takes: Annotated[Takes, says("What using it takes.")] = "action"
    if_: Annotated[If | None, says("It can be used only while this holds.")] = field(
        name="if", default=None
    )
    aim: Annotated[Literal["foe", "ally", "self", "place"], says("What it is aimed at.")] = "foe"
    either_side: Annotated[bool, says("Friends and foes can both be its targets.")] = False
    range_ft: Annotated[Feet, says("How far off that may be.")] = 5
    long_range_ft: Annotated[Feet | None, says("How far an attack goes with disadvantage.")] = None
    through_walls: Annotated[bool, says("The place that it is aimed at may be behind a wall.")] = (
        False
    )
    must_see: Annotated[bool, says("You must see the place that it is aimed at.")] = False
    targets: Annotated[Targets, says("How many, and which.")] = Targets()
    area: Annotated[Area | None, says("Its targets are those in this.")] = None
    choices: Annotated[tuple[Choice, ...], Meta(max_length=20), says("Ways to use it.")] = ()
    must_choose: Annotated[bool, says("If no choice is picked, the first one is.")] = False
    concentration: Annotated[bool, says("What it brings ends with your concentration.")] = False
    lasts: Annotated[Lasts | None, says("How long what it brings lasts, at most.")] = None
    dismiss: Annotated[Takes | None, says("What it takes for you to end it early.")] = None
    higher: Annotated[
        tuple[Higher, ...], Meta(max_length=9), says("What higher slots change.")
    ] = ()
    ability: Annotated[
        Ability | None, says("The ability behind `modifier`. If empty, your casting ability.")
    ] = None
    attack_bonus: Annotated[Amount | None, says("If empty, `modifier` and `proficiency`.")] = None
    dc: Annotated[Amount | None, says("If empty, 8 more than that.")] = None
    imod: Annotated[
        Annotated[int, Meta(ge=-100, le=100)] | None,
        says("How slow it is, in a game that counts ticks."),
    ] = None
    casting_time: Annotated[Lasts | None, says("If it takes longer than an action.")] = None

    level: Annotated[
        Annotated[int, Meta(ge=0, le=9)] | None,
        says("A spell's level. Unless it has `uses`, it takes a slot that high or higher."),
    ] = None
    uses: Annotated[Amount | None, says("How many there are. If empty, it is at will.")] = None
    pool: Annotated[Name | None, says("The name of uses that several definitions share.")] = None
    cost: Annotated[int, Meta(ge=0, le=1000), says("How many of them it spends.")] = 1
    refill: Annotated[Refill, says("When they all come back.")] = "long_rest"
    regains: Annotated[
        Amount | None, says("How many come back then, if not all. It may be dice.")
    ] = None
    recharge: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | None,
        says("A d6 this high, rolled each round, brings one back."),
    ] = None

    @property
    def identity(self) -> tuple[bool, str]:
        """Two with the same one are namesakes. A condition may share its name with a feature."""
        return self.kind == "condition", self.name.casefold()
