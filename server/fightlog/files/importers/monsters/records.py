"""A monster as a file has it. Where a type has two forms, the second is older, or Open5e's."""

from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, field, structs

from fightlog_schemas.base import Count, Number
from fightlog_schemas.creatures import ABILITIES, Positive, Score

_UNUSED_KEYS = ("_id", "index", "url", "image", "updated_at", "xp", "hit_dice", "forms")

_SKILLS = (
    "acrobatics animal_handling arcana athletics deception history insight intimidation "
    "investigation medicine nature perception performance persuasion religion sleight_of_hand "
    "stealth survival"
)
_PROFICIENCY_KEYS = {
    **{f"{ability}_save": f"Saving Throw: {ability}" for ability in ABILITIES},
    **{skill: f"Skill: {skill.replace('_', ' ')}" for skill in _SKILLS.split()},
}
"""The oldest exports give each save and skill a key of its own."""


class Reference(Struct, frozen=True):
    name: str


def named(reference: Reference | str) -> str:
    return reference if isinstance(reference, str) else reference.name


class ArmourClass(Struct, frozen=True):
    value: Number
    type: str = ""
    desc: str = ""
    armor: tuple[Reference, ...] = ()
    spell: Reference | None = None
    condition: Reference | None = None


class Proficiency(Struct, frozen=True):
    value: Number
    proficiency: Reference | None = None
    name: str = ""


class DamageOptions(Struct, frozen=True):
    options: tuple["ListedDamage", ...] = ()


class ListedDamage(Struct, frozen=True):
    """Dice, or a choice among dice. With a `dc`, it depends on a save."""

    damage_dice: str | Count | None = None
    damage_bonus: Number = 0
    damage_type: Reference | str = ""
    dc: dict[str, object] | None = None
    choices: DamageOptions | tuple["ListedDamage", ...] = field(default=(), name="from")


class AttackCount(Struct, frozen=True):
    """Some uses of one action in a multiattack, or with `items`, several such."""

    action_name: str = ""
    count: Number | str = 1
    items: tuple["AttackCount", ...] = ()


class AttackOptions(Struct, frozen=True):
    options: tuple[AttackCount, ...] = ()


class AttackChoice(Struct, frozen=True):
    choose: Count = 1
    choices: AttackOptions = field(default=AttackOptions(), name="from")


class Usage(Struct, frozen=True):
    type: str
    times: Count | None = None
    min_value: Count | None = None
    rest_types: tuple[str, ...] = ()


class Action(Struct, frozen=True):
    name: str
    desc: str = ""
    attack_bonus: Number | None = None
    damage: tuple[ListedDamage, ...] | ListedDamage = ()
    damage_dice: str | None = None
    damage_bonus: Number = 0
    usage: Usage | None = None
    actions: tuple[AttackCount, ...] = ()
    action_options: AttackChoice | None = None

    @property
    def title(self) -> str:
        """The name as a book prints it, with how often it can be used."""
        if self.usage is None:
            return self.name
        if self.usage.min_value is not None:
            faces = "6" if self.usage.min_value == 6 else f"{self.usage.min_value}-6"
            return f"{self.name} (Recharge {faces})"
        if self.usage.rest_types:
            return f"{self.name} (Recharges after a {' or '.join(self.usage.rest_types)} rest)"
        times = "" if self.usage.times is None else f"{self.usage.times} "
        return f"{self.name} ({times}{self.usage.type})"


class Monster(Struct, frozen=True):
    name: str
    hit_points: Positive
    armor_class: Annotated[tuple[ArmourClass, ...], Meta(min_length=1)] | Number
    armor_desc: str = ""
    initiative: Number | None = None
    size: str = ""
    speed: dict[str, bool | float | str] | str = ""
    strength: Score | None = None
    dexterity: Score | None = None
    constitution: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None
    proficiency_bonus: Number | None = None
    proficiencies: tuple[Proficiency, ...] = ()
    skills: dict[str, Number] = {}
    damage_resistances: tuple[Reference | str, ...] | str = ()
    damage_immunities: tuple[Reference | str, ...] | str = ()
    damage_vulnerabilities: tuple[Reference | str, ...] | str = ()
    condition_immunities: tuple[Reference | str, ...] | str = ()
    special_abilities: tuple[Action, ...] = ()
    actions: tuple[Action, ...] = ()
    bonus_actions: tuple[Action, ...] = ()
    reactions: tuple[Action, ...] = ()
    legendary_actions: tuple[Action, ...] = ()
    legendary_desc: str = ""
    type: str = ""
    subtype: str = ""
    alignment: str = ""
    challenge_rating: Annotated[float, Meta(ge=0, le=100)] | str | None = None
    hit_points_roll: str = ""
    senses: dict[str, int | str] | str = ""
    languages: str = ""
    desc: tuple[str, ...] | str = ""


def read_monster(record: dict[str, object]) -> Monster:
    monster = convert(record, Monster, strict=False)
    older: list[Proficiency] = []
    for key in filter(record.__contains__, _PROFICIENCY_KEYS):
        try:
            bonus = convert(record[key], Number, strict=False)
        except ValidationError as error:
            raise ValidationError(f"{error} at `{key}`") from None
        older.append(Proficiency(bonus, name=_PROFICIENCY_KEYS[key]))
    return structs.replace(monster, proficiencies=(*monster.proficiencies, *older))


KNOWN_KEYS = frozenset({*_UNUSED_KEYS, *_PROFICIENCY_KEYS, *Monster.__struct_encode_fields__})
