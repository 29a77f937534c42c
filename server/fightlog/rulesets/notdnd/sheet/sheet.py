"""A combatant's sheet: a character's or a foe's."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from fightlog import effects
from fightlog.rulesets.notdnd.sheet.library import CharacterClass, ClassName, class_named
from fightlog_schemas.base import Label, Name, Notation, Number, Record, Text
from fightlog_schemas.captions import caption
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import Ability, Damage, Positive, Scores, Trait

TOP_LEVEL = 100
MOST_LISTED = 200

T = TypeVar("T")
Listed = Annotated[tuple[T, ...], Meta(max_length=MOST_LISTED)]
Rounds = Annotated[int, Meta(ge=0, le=1000)]
Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
Style = Literal["melee", "ranged", "spell"]
DamageType = Annotated[Name | None, caption("Damage type", "Such as fire.")]
ExtraDamage = Annotated[Listed[Damage], caption("Extra damage", "Dice of other types.")]
Tags = Annotated[Listed[Name], caption("Tags", "Words that rules look for, such as silvered.")]


class Attack(Record, frozen=True):
    """A listed `bonus` stands in place of the ability's modifier."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    damage: Annotated[Notation, caption("Damage", "Dice with any modifier, such as 1d8+3.")]
    ability: Annotated[Ability, caption("Ability", "Its modifier is added to the roll.")] = (
        "strength"
    )
    bonus: Annotated[
        Number | None,
        caption("Fixed attack bonus", "It stands in place of the ability's modifier."),
    ] = None
    style: Annotated[Style, caption("Style", "It decides which skills are suggested.")] = "melee"
    damage_type: DamageType = None
    extra_damage: ExtraDamage = ()
    tags: Tags = ()


class Power(Record, frozen=True):
    """A class ability (ND-11). It attacks, or heals, or does what the GM says."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    uses: Annotated[Positive, caption("Uses", "How many between long rests.")] = 1
    text: Annotated[Text, caption("What it does", "Words for the card, for the GM to play.")] = ""
    damage: Annotated[Notation | None, caption("Damage", "Dice, if it is an attack.")] = None
    heals: Annotated[
        Notation | None, caption("Heals", "Dice of HP, if it heals. That needs no roll.")
    ] = None
    ability: Annotated[
        Ability, caption("Ability", "For an attack: its modifier is added to the roll.")
    ] = "strength"
    style: Annotated[
        Style, caption("Style", "For an attack: it decides which skills are suggested.")
    ] = "melee"
    damage_type: DamageType = None
    extra_damage: ExtraDamage = ()
    tags: Tags = ()


class Save(Record, frozen=True):
    """Something that a foe does which calls for a save at its listed DC (ND-9)."""

    name: Annotated[Name, caption("Name", "What the log calls it.")]
    ability: Annotated[Ability, caption("Ability", "What the character rolls with.")]
    dc: Annotated[Number, caption("DC", "10 is for a villager, and 19 for the best of mortals.")]
    failure: Annotated[Label, caption("On a failure", "What happens, in words.")] = ""
    damage: Annotated[Notation | None, caption("Damage on a failure", "Dice, such as 2d6.")] = None
    everyone: Annotated[
        bool, caption("Against everyone", "Aim it at the whole party by default.")
    ] = False
    damage_type: DamageType = None
    extra_damage: ExtraDamage = ()
    half: Annotated[bool, caption("Half on a success", "It still takes half the damage.")] = False
    condition: Annotated[Name | None, caption("Condition", "What a failure brings.")] = None
    lasts_rounds: Annotated[Rounds, caption("Its rounds", "With 0, until it is removed.")] = 0


class Opening(Record, frozen=True):
    """A way to beat a foe without hitting it. Success deals `harm`, or with none overcomes it."""

    name: Annotated[Name, caption("What to try", "As an order, such as Cut the rope.")]
    ability: Annotated[Ability, caption("Ability", "What the character rolls with.")]
    dc: Annotated[Number, caption("DC", "10 is for a villager, and 19 for the best of mortals.")]
    failure: Annotated[Label, caption("On a failure", "What happens, in words.")] = ""
    damage: Annotated[
        Notation | None, caption("Damage on a failure", "Dice, taken by whoever tried.")
    ] = None
    harm: Annotated[
        Notation | None,
        caption("Damage on a success", "Dice. If empty, success overcomes the foe."),
    ] = None


class Accepted(Record, frozen=True):
    """A skill that needs no more asking for one kind of roll (ND-6)."""

    skill: Annotated[Name, caption("Skill", "One of those on this sheet.")]
    kind: Annotated[
        Name, caption("Always counts for", "An attack's name, defence, or such as Strength checks.")
    ] = field(name="for")


class Sheet(effects.Sheet, frozen=True):
    """`skills` come from class and level, and `background` ones from anywhere else."""

    hp: Annotated[Positive, caption("HP", "Maximum hit points.", common=True)]
    ac: Annotated[
        Number,
        caption("AC", "The DC to hit a foe. A character adds AC - 10 to defence.", common=True),
    ] = 10
    character_class: Annotated[
        ClassName | None,
        caption("Class", "It brings the first-level skills. Empty for a monster.", common=True),
    ] = field(default=None, name="class")
    level: Annotated[
        Level, caption("Level", "It sets how many skills can count on a roll.", common=True)
    ] = 1
    levels_due: Annotated[
        int, Meta(ge=0, le=TOP_LEVEL), caption("Levels due", "Awarded and not yet taken.")
    ] = 0
    hit_die: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        caption("Hit die", "Its sides. If empty, by class."),
    ] = None
    scores: Annotated[Scores, caption("Ability scores", "Each 2 above 10 is +1.", common=True)] = (
        Scores()
    )
    skills: Annotated[
        Listed[Name],
        caption(
            "Class skills", "Those of the first level, and one for each even level.", common=True
        ),
    ] = ()
    background: Annotated[Listed[Name], caption("Other skills", "Skills from anywhere else.")] = ()
    accepted: Annotated[
        Listed[Accepted],
        caption("Accepted skills", "Those that the GM need not be asked about again."),
    ] = ()
    attacks: Annotated[
        Listed[Attack],
        caption(
            "Attacks", "Its weapons, the best first. With none, it fights unarmed.", common=True
        ),
    ] = ()
    multiattack: Annotated[
        Listed[Name],
        caption("Multiattack", "A foe's attacks by name, each with its own defence roll."),
    ] = ()
    powers: Annotated[
        Listed[Power],
        caption("Powers", "Class abilities and spells, with limited uses.", common=True),
    ] = ()
    saves: Annotated[
        Listed[Save], caption("Saves that it forces", "What a foe can make the party save against.")
    ] = ()
    openings: Annotated[
        Listed[Opening], caption("Openings", "Ways to beat a foe without hitting it.")
    ] = ()
    traits: Annotated[Listed[Trait], caption("Traits", "Anything that is played by hand.")] = ()
    features: effects.Features = ()
    proficiency: Annotated[
        Number | None, caption("Proficiency", "For its features and spells. If empty, by level.")
    ] = None

    @property
    def class_details(self) -> CharacterClass:
        return class_named(self.character_class)

    @property
    def all_skills(self) -> tuple[str, ...]:
        return *self.skills, *self.background

    @property
    def skills_due(self) -> int:
        """How many of the skills of its even levels have yet to be chosen (ND-13)."""
        return len(self.class_details.first) + self.level // 2 - len(self.skills)

    @property
    def weapons(self) -> tuple[Attack, ...]:
        return self.attacks or (UNARMED,)

    @property
    def actions(self) -> tuple[Attack | Power | Save, ...]:
        return *self.weapons, *self.powers, *self.saves

    def accepted_for(self, kind: str) -> tuple[str, ...]:
        skills = (one.skill for one in self.accepted if one.kind.casefold() == kind.casefold())
        return tuple(dict.fromkeys(skills))


UNARMED = Attack("Unarmed", "1")


def as_spelt(name: str, known: Iterable[str]) -> str:
    """A name as one of the known ones spells it, or else as it is."""
    return next((one for one in known if one.casefold() == name.casefold()), name)


def gauge_of(power: Power) -> str:
    """The key of a power's uses: its name as a GM would type it in a file, where that is an id."""
    key = re.sub("[ -]", "_", power.name.casefold())
    key = re.sub("[^a-z0-9_]", lambda odd: f"{ord(odd[0]):x}", key)[:64]
    return "hp_uses" if key == "hp" else key


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    uses = {gauge_of(power): Gauge(power.name, power.uses, power.uses) for power in sheet.powers}
    return {"hp": Gauge("HP", sheet.hp, sheet.hp, vital=True), **uses}
