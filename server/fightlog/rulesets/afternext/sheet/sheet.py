"""A character or a monster, with everything that it names copied in."""

from typing import Annotated, Literal

from msgspec import Meta, field

from fightlog import effects
from fightlog.scene import named
from fightlog_schemas.base import Label, Name, Record, Text
from fightlog_schemas.captions import caption
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import Ability, Positive, Scores, Trait
from fightlog_schemas.effects.words import Names

TOP_LEVEL = 20
MOST_LISTED = 20
"""Weapons, powers, blows in a routine, or targets of a power."""

Modifier = Annotated[int, Meta(ge=-1000, le=1000)]
Amount = Annotated[int, Meta(ge=0, le=1000)]
Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
Face = Annotated[int, Meta(ge=1, le=20)]
DieSize = Literal[4, 6, 8, 10, 12]
Progression = Literal["full", "three_quarters", "half"]

Save = Literal["fortitude", "reflex", "will", "perception"]
SAVES: dict[Save, Ability] = {
    "fortitude": "constitution",
    "reflex": "dexterity",
    "will": "wisdom",
    "perception": "wisdom",
}

Skill = Literal[
    "acrobatics",
    "arcana",
    "athletics",
    "deception",
    "healing",
    "history",
    "insight",
    "intimidation",
    "nature",
    "persuasion",
    "religion",
    "stealth",
    "survival",
    "thievery",
]
SKILLS: dict[Skill, Ability] = {
    "acrobatics": "dexterity",
    "arcana": "intelligence",
    "athletics": "strength",
    "deception": "charisma",
    "healing": "wisdom",
    "history": "intelligence",
    "insight": "wisdom",
    "intimidation": "charisma",
    "nature": "intelligence",
    "persuasion": "charisma",
    "religion": "intelligence",
    "stealth": "dexterity",
    "survival": "wisdom",
    "thievery": "dexterity",
}


class Weapon(Record, frozen=True):
    """One with a range is thrown if it is also `melee`. `reach_ft` counts only on a grid."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    damage: Annotated[
        Modifier, caption("Damage", "A fixed number, to which Strength is added.", common=True)
    ]
    dc: Annotated[
        Amount, caption("Critical DC", "The DC of the target's Armor check after a critical.")
    ]
    crit_die: Annotated[
        DieSize, caption("Crit die", "The sides of the die for Wounds, if that check fails.")
    ]
    bonus: Annotated[
        Modifier, caption("Attack bonus", "On top of base attack and the ability.")
    ] = 0
    melee: Annotated[
        bool, caption("Melee", "It strikes within a zone. With a range too, it is thrown.")
    ] = True
    range_zones: Annotated[
        Amount, caption("Range (zones)", "How many borders it can cross.", common=True)
    ] = 0
    reach_ft: Annotated[Amount, caption("Reach (ft)", "Used only on a grid.")] = 5
    damage_type: Annotated[Label, caption("Damage type", "Such as slashing.")] = ""
    tags: Annotated[Names, caption("Tags", "Such as finesse, magical or silvered.")] = ()


class Armor(Record, frozen=True):
    name: Annotated[Name, caption("Name", "What the log calls it.")]
    bonus: Annotated[
        Amount, caption("Armor bonus", "Added to the Armor check after a critical.")
    ] = 0
    soak: Annotated[Amount, caption("Soak", "Taken off the damage of each hit.")] = 0


UNARMORED = Armor("No armor")


class Power(Record, frozen=True):
    """An ability that Stamina fuels (AN-7). It forces a `save`, or it `heals`, or it is told."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    stamina: Annotated[Amount, caption("Stamina", "What one use costs.", common=True)] = 1
    text: Annotated[Text, caption("What it does", "Words for the card, for the GM to play.")] = ""
    range_zones: Annotated[
        Amount, caption("Range (zones)", "How many borders it can cross.", common=True)
    ] = 1
    targets: Annotated[
        int, Meta(ge=1, le=MOST_LISTED), caption("Targets", "How many at most.", common=True)
    ] = 1
    heals: Annotated[
        Amount, caption("Heals", "Vitality for each target. Give this or a save.", common=True)
    ] = 0
    save: Annotated[
        Save | None,
        caption("Save", "What its targets resist with. Any harm needs one.", common=True),
    ] = None
    ability: Annotated[
        Ability, caption("Ability", "It sets the DC, and is what Stamina on the roll uses.")
    ] = "intelligence"
    dc: Annotated[Amount | None, caption("Fixed DC", "If empty: 12 + the ability's modifier.")] = (
        None
    )
    damage: Annotated[
        Amount, caption("Damage", "Vitality lost on a failed save, with no soak.", common=True)
    ] = 0
    half: Annotated[
        bool, caption("Half on a save", "A target who saves still takes half the damage.")
    ] = False
    condition: Annotated[Name | None, caption("Condition", "Brought on by a failed save.")] = None
    rounds: Annotated[
        Amount, caption("Lasts (rounds)", "After this round. 0 is until it is removed.")
    ] = 1
    damage_type: Annotated[Label, caption("Damage type", "Such as fire.")] = ""


class Policy(Record, frozen=True):
    """A standing answer to the Stamina question (AN-6).

    `auto` spends on a natural roll of `up_to` or less, and never the last `reserve` points.
    With `own_dice`, a roll made off one's own turn waits for its player.
    """

    spend: Annotated[
        Literal["ask", "never", "auto"],
        caption("Spend Stamina on rolls", "Ask each time, never, or automatically."),
    ] = "ask"
    up_to: Annotated[Face, caption("On a natural roll up to", "For automatic spending.")] = 8
    reserve: Annotated[
        Amount, caption("Keeping back", "The Stamina that automatic spending leaves.")
    ] = 0
    own_dice: Annotated[
        bool, caption("Own dice", "Rolls made off its turn wait for its player's dice.")
    ] = False


class SheetBase(effects.Sheet, frozen=True, kw_only=True):
    """What a sheet says the same way whether it is written or whole."""

    level: Annotated[Level, caption("Level", "It sets base attack and hit dice.", common=True)] = 1
    scores: Annotated[
        Scores, caption("Ability scores", "Constitution is also its Wounds.", common=True)
    ] = Scores()
    shield: Annotated[Amount, caption("Shield", "Added to Defense.", common=True)] = 0
    speed_ft: Annotated[Amount, caption("Speed (ft)", "Used only on a grid.")] = 30
    initiative: Annotated[
        Annotated[int, Meta(ge=-100, le=100)] | None,
        caption("Initiative bonus", "If empty, the Dexterity modifier."),
    ] = None
    routine: Annotated[
        tuple[Name, ...],
        Meta(max_length=MOST_LISTED),
        caption("Full attack", "A weapon's name for each blow."),
    ] = ()
    powers: Annotated[
        tuple[Power, ...],
        Meta(max_length=MOST_LISTED),
        caption("Powers", "Spells and abilities, paid for in Stamina.", common=True),
    ] = ()
    skills: Annotated[
        dict[Skill, Modifier],
        caption("Skills", "Bonuses on top of the ability's modifier.", common=True),
    ] = {}
    saves: Annotated[
        dict[Save, Modifier], caption("Saves", "Bonuses on top of the ability's modifier.")
    ] = {}
    notes: Annotated[
        tuple[Trait, ...],
        Meta(max_length=100),
        caption("Notes", "Anything that is played by hand."),
    ] = ()
    policy: Annotated[
        Policy, caption("Stamina policy", "A standing answer to the Stamina question.")
    ] = Policy()
    features: effects.Features = ()


class Sheet(SheetBase, frozen=True, kw_only=True):
    """`vitality` counts each `unrolled` hit die, those of the latest levels, at its highest."""

    character_class: Annotated[Label, caption("Class", "Empty for a monster.", common=True)] = (
        field(name="class", default="")
    )
    hit_die: Annotated[DieSize, caption("Hit die", "Its sides, for new levels.")] = 8
    progression: Annotated[
        Progression, caption("Attack progression", "The base attack gained with each level.")
    ] = "three_quarters"
    base_attack: Annotated[Modifier, caption("Base attack", "Added to attacks and to Defense.")]
    vitality: Annotated[
        Positive, caption("Vitality", "Its maximum. Ordinary hits come off this.", common=True)
    ]
    unrolled: Annotated[
        int,
        Meta(ge=0, le=TOP_LEVEL),
        caption("Unrolled hit dice", "They count at their highest until they are rolled."),
    ] = 0
    stamina: Annotated[
        Amount, caption("Stamina", "Its maximum. A character's equals Constitution.", common=True)
    ] = 0
    armor: Annotated[
        Armor, caption("Armor", "It soaks damage, and helps against criticals.", common=True)
    ] = UNARMORED
    weapons: Annotated[
        tuple[Weapon, ...],
        Meta(min_length=1, max_length=MOST_LISTED),
        caption("Weapons", "Each is an attack that it can make.", common=True),
    ]

    def blows(self, weapon: str | None) -> tuple[Weapon, ...]:
        """One blow of the weapon named. With none, the routine, or else the first weapon."""
        if weapon is not None:
            return (held,) if (held := named(self.weapons, weapon)) else ()
        routine = (named(self.weapons, name) for name in self.routine)
        return tuple(filter(None, routine)) or self.weapons[:1]


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    """AN-3, AN-8"""
    wounds = max(1, sheet.scores.constitution)
    return {
        "vitality": Gauge("Vitality", sheet.vitality, sheet.vitality, vital=True),
        "wounds": Gauge("Wounds", wounds, wounds, vital=True, singular="Wound"),
        "stamina": Gauge("Stamina", sheet.stamina, sheet.stamina),
    }
