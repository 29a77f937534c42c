"""The parts of a definition that hold no steps: modifiers, targets and changes to spells."""

from typing import Annotated, Literal

from msgspec import Meta, field

from fightlog_schemas.base import Name
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.space import Passage
from fightlog_schemas.effects.words import (
    Amount,
    Capability,
    Data,
    Feet,
    Lasts,
    Names,
    RollName,
    Stat,
    Takes,
    says,
)


class Modifier(Data, frozen=True):
    """Something that is so for as long as a creature has the definition."""

    roll: Annotated[tuple[RollName, ...], says("The rolls that it changes.")] = ()
    stat: Annotated[Stat | None, says("The number that it changes.")] = None
    add: Annotated[Amount | None, says("Added to the roll or the number.")] = None
    type: Annotated[Name | None, says("The type of added damage. If empty, the blow's own.")] = None
    percent: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None, says("The share of the number that is left.")
    ] = None
    at_least: Annotated[Amount | None, says("First of all, the number is raised to this.")] = None
    at_most: Annotated[Amount | None, says("Last of all, the number is lowered to this.")] = None
    never_below: Annotated[
        Amount | None, says("After all that is added, it is raised to this.")
    ] = None
    down_to: Annotated[Amount | None, says("`add` takes the number no lower than this.")] = None
    up_to: Annotated[Amount | None, says("`add` takes the number no higher than this.")] = None
    counts_as: Annotated[Names, says("Tags that its attacks gain, such as magical.")] = ()
    advantage: Annotated[bool, says("The roll has advantage.")] = False
    disadvantage: Annotated[bool, says("The roll has disadvantage.")] = False
    no_advantage: Annotated[bool, says("Nothing gives the roll advantage.")] = False
    maximum: Annotated[bool, says("Each die of the damage or healing shows its most.")] = False
    die_at_least: Annotated[
        Amount | None, says("The sides of a die that replaces a smaller damage die, or a flat 1.")
    ] = None
    dice: Annotated[
        Amount | None, says("What is rolled in place of a blow's own first damage.")
    ] = None
    fails: Annotated[bool, says("The save or check fails with no roll.")] = False
    critical: Annotated[bool, says("An attack that hits is a critical.")] = False
    evades: Annotated[
        bool, says("A save for half damage takes none if it passes, and half if it fails.")
    ] = False
    resist: Annotated[Names, says("Types of damage that are halved, `all`, or `choice`.")] = ()
    immune: Annotated[Names, says("Types of damage that are ignored, or `all`.")] = ()
    vulnerable: Annotated[Names, says("Types of damage that are doubled, or `all`.")] = ()
    immune_to: Annotated[Names, says("Conditions that no rule can bring, by name or tag.")] = ()
    ignores: Annotated[
        bool, says("Actions and zones pass over it. `spell_level` is a spell's own, at any slot.")
    ] = False
    cannot: Annotated[tuple[Capability, ...], says("What it is unable to do.")] = ()
    can: Annotated[
        tuple[
            Literal[
                "hide",
                "hide_behind_creatures",
                "go_unseen",
                "see_the_unseen",
                "see_without_eyes",
                "heal_fully",
                "see_in_magical_darkness",
                "leave_safely",
                "ignore_difficult_ground",
                "hover",
                "keep_speed",
                "be_a_proxy",
                "sense_by_proxy",
                Passage,
            ],
            ...,
        ],
        says("What it is able to do."),
    ] = ()
    if_: Annotated[If | None, says("It applies only while this holds.")] = field(
        name="if", default=None
    )


class Targets(Data, frozen=True):
    """Whom an action may be aimed at."""

    count: Annotated[Amount, says("How many, at most.")] = "1"
    apart_ft: Annotated[Feet | None, says("How far any two of them may be from each other.")] = None
    from_first_ft: Annotated[Feet | None, says("How far each may be from the first.")] = None
    if_: Annotated[Who | None, says("What each must be.")] = field(name="if", default=None)


class Alteration(Data, frozen=True):
    """A change to the spells that a creature has. It passes over those that it could not change."""

    named: Annotated[Names, says("Only these spells.")] = ()
    tagged: Annotated[Names, says("Only what has one of these tags, be it a spell or not.")] = ()
    levels: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=9)], ...], says("Only spells of these levels.")
    ] = ()
    up_to_level: Annotated[Amount | None, says("Only spells up to this level.")] = None
    takes: Annotated[Takes | None, says("What one that took an action now takes.")] = None
    range_ft: Annotated[Feet | None, says("Its new range.")] = None
    doubles: Annotated[
        Literal["range", "duration", "target"] | None,
        says("Its range, and touch becomes 30 ft. A minute or more, up to a day. Its one target."),
    ] = None
    half: Annotated[bool, says("A successful save still takes half its damage.")] = False
    uses: Annotated[Amount | None, says("It has these uses, and takes no slot.")] = None
    tags: Annotated[Names, says("Tags that it gains.")] = ()
    if_: Annotated[If | None, says("It can be cast only while this holds.")] = field(
        name="if", default=None
    )


class Higher(Data, frozen=True):
    """How long a spell lasts with a higher slot."""

    slot: Annotated[int, Meta(ge=1, le=9), says("From this level of slot upwards.")]
    lasts: Annotated[Lasts | None, says("If empty, until something ends it.")] = None
    concentration: Annotated[bool, says("It needs concentration.")] = False
