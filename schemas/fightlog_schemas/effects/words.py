"""The closed sets of words that definitions are written in."""

from typing import Annotated, Literal

from msgspec import Meta

from fightlog_schemas.base import Name, Record

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
_LOWER = Meta(extra={"lower": True})
Amount = Annotated[str, Meta(min_length=1, max_length=2000, pattern=r"^[ -~]*$(?!\n)"), _LOWER]
"""Dice notation that may hold named values, such as `(slot + 5)d6 + modifier`."""
Feet = Annotated[int, Meta(ge=0, le=10_000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]

Kind = Literal[
    "spell", "condition", "feature", "trait", "action", "item", "class", "race", "house_rule"
]
Role = Literal["self", "target", "actor", "victim", "source", "proxy"]
Outcome = Literal["critical", "hit", "miss", "fumble", "success", "failure"]
Capability = Literal[
    "act",
    "take_actions",
    "react",
    "concentrate",
    "move",
    "see",
    "hear",
    "speak",
    "cast",
    "attack",
    "heal",
    "gain_temporary_hp",
    "approach",
    "harm",
    "see_source",
    "take_bonus_actions",
    "use_items",
    "change_shape",
    "teleport",
    "be_moved",
]
Movement = Literal["fly", "swim", "climb", "burrow"]
Sense = Literal["darkvision", "blindsight", "tremorsense", "truesight"]
Takes = Literal["action", "bonus", "free", "legendary", "lair"]
Refill = Literal["turn", "fight", "short_rest", "long_rest", "never"]
Plane = Literal["ethereal", "far"]
Shape = Literal["burst", "cylinder", "cube", "cone", "line", "wall"]

CHOICE = "choice"
"""In place of a creature's name: the one that the picked choice is named after."""

WEAPON = "weapon"
"""The value that holds the name of a chosen weapon."""

RollName = Literal[
    "attack",
    "attacked",
    "save",
    "check",
    "sought",
    "damage",
    "damage_taken",
    "healing",
    "death_save",
    "initiative",
    "delay",
    "reaction",
]
Stat = Literal[
    "ac",
    "speed",
    "jump",
    "dc",
    "critical_range",
    "attacks",
    "reactions",
    "spared",
    "recovery",
    "proficiency",
    "size",
    Movement,
    Sense,
    "see_the_unseen",
    Ability,
]

Lasts = Annotated[
    str, Meta(pattern=r"^[1-9][0-9]{0,5} (tick|round|minute|hour|day)s?$(?!\n)"), _LOWER
]
Until = Literal[
    "your_turn_starts",
    "your_turn_ends",
    "its_turn_starts",
    "its_turn_ends",
    "this_turn_ends",
    "you_act",
    "it_acts",
]

Hook = Literal[
    "use",
    "used",
    "targeted",
    "attack",
    "attacked",
    "attack_rolled",
    "would_miss",
    "would_be_hit",
    "hit",
    "critical_hit",
    "miss",
    "was_hit",
    "after_hit",
    "was_missed",
    "was_attacked",
    "touched",
    "save",
    "save_rolled",
    "would_fail_save",
    "save_failed",
    "save_passed",
    "check",
    "check_rolled",
    "damage_rolled",
    "would_take_damage",
    "would_fall",
    "damaged",
    "damage_dealt",
    "kill",
    "falls",
    "would_die",
    "healed",
    "moves",
    "fight_start",
    "turn_start",
    "turn_end",
    "rest",
    "long_rest",
    "begins",
    "enters",
    "ends",
]


class Data(Record, frozen=True, omit_defaults=True):
    """Stored without its defaults, so that a key which is added later changes no hash."""


def says(description: str) -> Meta:
    """For `Annotated`: what a key means. The manual's reference is made from these."""
    return Meta(description=description)
