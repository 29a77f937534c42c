"""The four classes (ND-12, ND-13), the usual calls, and the packs that the game knows."""

from typing import Literal

from fightlog import effects
from fightlog.scene import Phrases, data_in
from fightlog_schemas.base import Record
from fightlog_schemas.creatures import Ability

ClassName = Literal["cleric", "fighter", "rogue", "wizard"]


class CharacterClass(Record, frozen=True):
    """`first` and `later` give each skill with the rolls that it is likely to help."""

    hit_die: int
    first: dict[str, tuple[str, ...]]
    later: dict[str, tuple[str, ...]]
    stands_for: tuple[str, ...] = ()
    casting: Ability | None = None
    weapons: tuple[str, ...] = ()
    armour: tuple[str, ...] = ()


class Armour(Record, frozen=True):
    """With a `most_dexterity` of 0, a penalty does not count either."""

    ac: int
    most_dexterity: int = 10

    def ac_with(self, dexterity: int) -> int:
        return self.ac + (min(dexterity, self.most_dexterity) if self.most_dexterity else 0)


class UsualCall(Record, frozen=True):
    use: str
    failure: str


class Tables(Record, frozen=True):
    figures: dict[str, str]
    without: tuple[str, ...]
    ladder: dict[int, str]
    armours: dict[str, Armour]
    calls: dict[str, UsualCall]
    classes: dict[ClassName, CharacterClass]


CLASSLESS = CharacterClass(8, {}, {})
_GAME = "fightlog.rulesets.notdnd"
LIBRARY = effects.library_in(_GAME)
PHRASES = Phrases(_GAME)
TABLES = data_in(_GAME, "library", Tables)
CLASSES, LADDER = TABLES.classes, TABLES.ladder
LIKELY_USES = {
    skill: uses for one in CLASSES.values() for skill, uses in (one.first | one.later).items()
}


def class_named(name: ClassName | None) -> CharacterClass:
    return CLASSES[name] if name else CLASSLESS
