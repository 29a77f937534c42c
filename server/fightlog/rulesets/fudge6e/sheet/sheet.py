"""A combatant's sheet: a character's or a foe's."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from fightlog import effects
from fightlog_schemas.base import Count, Id, Label, Name, Notation, Record
from fightlog_schemas.captions import caption
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import ABILITIES, Ability, Positive, Scores, Trait

T = TypeVar("T")
Few = Annotated[tuple[T, ...], Meta(max_length=100)]
Small = Annotated[int, Meta(ge=0, le=1000)]
Signed = Annotated[int, Meta(ge=-1000, le=1000)]
Length = Annotated[int, Meta(ge=1, le=1000)]
Hands = Literal[1, 2]
Advance = Literal["invocation", "stat", "skill", "hp"]

ROOTED = "Rooted"
TICKS_A_ROUND = 6
LONGEST_NAME = 120


class Penalty(Record, frozen=True):
    """Any mixture of these (F6-4). A condition with no length lasts until it is removed."""

    delay_ticks: Annotated[
        Small, caption("Delay (ticks)", "How much later the character is ready.")
    ] = 0
    wounds: Annotated[Small, caption("Wounds", "Each takes 1 HP, unless the table says more.")] = 0
    loses: Annotated[
        dict[Id, Small],
        Meta(max_length=20),
        caption("Loses", "How much is taken from each named resource."),
    ] = {}
    condition: Annotated[Name | None, caption("Condition", "Such as Rooted or Prone.")] = None
    condition_ticks: Annotated[
        Length | None, caption("Condition lasts (ticks)", "If empty, until it is removed.")
    ] = None
    incident: Annotated[
        Label, caption("Incident", "Words for the log, kept secret until it happens.")
    ] = ""


class Skill(Record, frozen=True):
    stat: Annotated[Ability | None, caption("Stat", "The stat whose pool can be spent on it.")] = (
        None
    )
    points: Annotated[
        Signed, caption("Points", "The modifier on its rolls. 6 to 9 suits the samples.")
    ] = 0


class Weapon(Record, frozen=True):
    """F6-9. The features `rooting` and `ranged` have rules; any other is the GM's to play."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    damage: Annotated[Notation, caption("Damage", "Dice, such as 1d4.", common=True)]
    recovery_ticks: Annotated[
        Length, caption("Recovery (ticks)", "How long until you are ready again.", common=True)
    ]
    skill: Annotated[Name, caption("Skill", "The skill that it is rolled with.", common=True)] = (
        "melee"
    )
    reach_spaces: Annotated[
        Length, caption("Reach (spaces)", "1 is the next square.", common=True)
    ] = 1
    damage_type: Annotated[Label, caption("Damage type", "Such as fire, for resistances.")] = ""
    hands: Annotated[
        Hands, caption("Hands", "Some features are only for one- or two-handed weapons.")
    ] = 1
    features: Annotated[
        Few[Name], caption("Features", "rooting, ranged, or any word for the GM to play.")
    ] = ()

    def has(self, feature: str) -> bool:
        return any(own.casefold() == feature for own in self.features)


class Spell(Record, frozen=True):
    """F6-11. One cast on a foe is an attack, which may be made `with_weapon`.

    Its `condition` lasts for the duration, and adds `bonus` to the rolls of whoever has it.
    """

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    casting_ticks: Annotated[
        Length | None,
        caption(
            "Casting time (ticks)",
            "Time taken before it lands. Give this or a recovery.",
            common=True,
        ),
    ] = None
    recovery_ticks: Annotated[
        Length | None,
        caption(
            "Recovery (ticks)",
            "Time taken after it lands. Give this or a casting time.",
            common=True,
        ),
    ] = None
    duration_ticks: Annotated[
        Length, caption("Duration (ticks)", "How long its condition lasts.")
    ] = 1
    target: Annotated[
        Literal["foe", "ally", "self"],
        caption("Cast on", "A spell on a foe is an attack, and needs a roll.", common=True),
    ] = "foe"
    skill: Annotated[Name, caption("Skill", "The skill that it is rolled with.", common=True)] = (
        "sorcery"
    )
    reach_spaces: Annotated[
        Length, caption("Reach (spaces)", "1 is the next square.", common=True)
    ] = 1
    damage: Annotated[
        Notation | None, caption("Damage", "Dice, for a spell on a foe.", common=True)
    ] = None
    damage_type: Annotated[Label, caption("Damage type", "Such as fire, for resistances.")] = ""
    with_weapon: Annotated[
        bool, caption("With a weapon", "It strikes with your best weapon, and adds its own damage.")
    ] = False
    condition: Annotated[
        Name | None, caption("Condition", "What its target has for the duration.")
    ] = None
    bonus: Annotated[
        Signed, caption("Bonus", "Added to the rolls of whoever has its condition.")
    ] = 0
    reaction: Annotated[
        bool, caption("A reaction", "It is cast as a reaction, with no casting time.")
    ] = False


class Feature(Record, frozen=True):
    """A class feature or an invocation (F6-12), for weapons of these `hands` or for all.

    It takes `ticks_off` their recovery: once, or once for each `every_levels`.
    """

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    hands: Annotated[
        Hands | None, caption("For weapons of", "One hand or two. If empty, all weapons.")
    ] = None
    ticks_off: Annotated[
        Small, caption("Ticks off", "Taken off the recovery of those weapons.")
    ] = 0
    every_levels: Annotated[
        Length | None, caption("For every (levels)", "Take them off once for each so many levels.")
    ] = None
    minimum_ticks: Annotated[
        Length, caption("Down to (ticks)", "The shortest recovery that it can give.")
    ] = 1
    extra_attacks: Annotated[
        int, Meta(ge=0, le=10), caption("Extra attacks", "More attacks in one action, as a flurry.")
    ] = 0


class Legendary(Record, frozen=True):
    """F6-18. With no TN of its own it has the foe's."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    minor: Annotated[Penalty, caption("Minor effect", "On a moderate save, and on a failed one.")]
    major: Annotated[Penalty, caption("Major effect", "On a weak save, and on a failed one.")]
    skill: Annotated[Name, caption("Saving skill", "Such as dodge, endurance or will.")] = "dodge"
    tn: Annotated[
        Signed | None, caption("TN", "The target number of the save. If empty, the foe's own.")
    ] = None
    area: Annotated[
        Literal["everyone", "burst", "cone", "line"],
        caption("Area", "Who must save. A burst is centred on the foe."),
    ] = "everyone"
    reach_spaces: Annotated[
        int,
        Meta(ge=1, le=60),
        caption("Size (spaces)", "A burst's radius, or the length of a cone or line."),
    ] = 6
    every_ticks: Annotated[
        Small, caption("Recurs every (ticks)", "0 is only when the GM says.")
    ] = 0


class SheetBase(effects.Sheet, frozen=True, kw_only=True):
    """The keys that are stored just as they are written.

    Every sheet can play either side: a foe uses those from `boxes` on (F6-15).
    """

    hp: Annotated[
        Positive, caption("HP", "A character's health. A foe has boxes instead.", common=True)
    ] = 10
    level: Annotated[Length, caption("Level", "Some features grow with it.", common=True)] = 1
    speed_spaces: Annotated[
        Literal[0, 1, 2], caption("Speed", "Spaces moved in a tick.", common=True)
    ] = 1
    scores: Annotated[Scores, caption("Ability scores", "Used only when stats are modifiers.")] = (
        Scores()
    )
    pools: Annotated[
        dict[Ability, Small],
        caption("Pools", "Points of each stat, spent for +1 on its rolls.", common=True),
    ] = {}
    resources: Annotated[
        dict[Id, Count],
        Meta(max_length=20),
        caption("Resources", "Things for penalties to take, such as torches."),
    ] = {}
    untrained: Annotated[
        Signed, caption("Untrained", "Its points in any skill that is not listed.", common=True)
    ] = 0
    bought: Annotated[
        dict[Advance, Count],
        caption("Advances bought", "How many of each kind so far, which sets their price."),
    ] = {}
    traits: Annotated[Few[Trait], caption("Traits", "Anything that is played by hand.")] = ()

    reacts: Annotated[
        bool, caption("Reacts", "Its player is asked whenever a foe leaves its reach.")
    ] = True
    boxes: Annotated[
        Positive | None, caption("Boxes", "A foe's health. Leave it empty for a character.")
    ] = None
    horde: Annotated[
        Name | None,
        caption("Horde of", "The word for its members, such as goblins, with a box each."),
    ] = None
    horde_member: Annotated[
        Name | None, caption("One of the horde", "The word for one of them, such as goblin.")
    ] = None
    tn: Annotated[Signed, caption("TN", "The target number for attacks on this foe.")] = 7
    one_on_one_tn: Annotated[
        Signed | None, caption("One-on-one TN", "A horde's TN for whoever faces just one of it.")
    ] = None
    damage_tn: Annotated[Signed, caption("Damage TN", "Used only with Fudge damage.")] = 2
    minor: Annotated[
        Penalty, caption("Minor penalty", "What a moderate success against this foe costs.")
    ] = field(default_factory=lambda: Penalty(delay_ticks=3))
    major: Annotated[
        Penalty, caption("Major penalty", "What a weak success or a failure against it costs.")
    ] = field(default_factory=lambda: Penalty(wounds=1))
    legendary: Annotated[
        Few[Legendary],
        caption("Legendary actions", "What this foe can make the party save against."),
    ] = ()


class Sheet(SheetBase, frozen=True, kw_only=True):
    skills: Annotated[
        dict[Name, Skill],
        Meta(max_length=100),
        caption("Skills", "By name, such as melee, dodge or sorcery.", common=True),
    ] = {}
    weapons: Annotated[
        Few[Weapon], caption("Weapons", "With none, it has its fists.", common=True)
    ] = ()
    spells: Annotated[
        Few[Spell], caption("Spells", "They share the weapons' cooldown.", common=True)
    ] = ()
    features: Annotated[
        Few[Name | Feature],
        caption("Features and invocations", "Definitions by name, and what quickens its weapons."),
    ] = ()

    @property
    def invocations(self) -> list[Feature]:
        return [one for one in self.features if isinstance(one, Feature)]

    @property
    def health(self) -> str:
        """The key of its vital gauge."""
        return "hp" if self.boxes is None else "boxes"


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    stocks = {
        key.casefold(): Gauge(key, size, size, singular=_one_of_the(key))
        for key, size in sheet.resources.items()
    }
    return {
        sheet.health: _health(sheet),
        **{stat: Gauge(stat.title(), size, size) for stat, size in sheet.pools.items()},
        **{key: stock for key, stock in stocks.items() if not is_reserved(key)},
        **({"xp": Gauge("XP", 0, None)} if sheet.boxes is None else {}),
    }


def _health(sheet: Sheet) -> Gauge:
    if sheet.boxes is None:
        return Gauge("HP", sheet.hp, sheet.hp, vital=True)
    one = (sheet.horde_member or _one_of_the(sheet.horde)) if sheet.horde else "box"
    return Gauge(sheet.horde or "boxes", sheet.boxes, sheet.boxes, vital=True, singular=one)


def _one_of_the(things: str) -> str | None:
    """What can follow "1" without a guess at a singular, which would make a "wolve"."""
    return f"of the {things}"[:LONGEST_NAME] if things.endswith("s") else None


def is_reserved(resource: str) -> bool:
    return resource.casefold() in ("hp", "boxes", "xp", *ABILITIES)
