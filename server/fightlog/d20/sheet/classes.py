"""What a sheet takes from its class."""

from importlib.resources import files

import msgspec

from fightlog.d20.sheet.sheet import Die
from fightlog_schemas.base import Record
from fightlog_schemas.creatures import Ability


class CharacterClass(Record, frozen=True):
    """`best` is the abilities that get its highest scores when a sheet gives none."""

    hit_die: Die = 8
    saves: tuple[Ability, ...] = ()
    best: tuple[Ability, ...] = ()
    casting: Ability = "intelligence"
    extra_attack_at: tuple[int, ...] = ()

    def attacks_at(self, level: int) -> int:
        return 1 + sum(level >= at for at in self.extra_attack_at)


_PAGE = files("fightlog.d20") / "data" / "classes.toml"
CLASSES = msgspec.convert(
    msgspec.toml.decode(_PAGE.read_bytes())["classes"], dict[str, CharacterClass]
)


def class_named(name: str) -> CharacterClass:
    return CLASSES.get(name.casefold(), CharacterClass())
