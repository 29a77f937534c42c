"""The weapons, spells, abilities, conditions and classes that ship with the game."""

from importlib.resources import files

import msgspec

from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.options import ConditionRule
from fightlog.rulesets.candlebre.sheet.sheet import ChainDie
from fightlog_schemas.base import Record
from fightlog_schemas.creatures import Ability


class CharacterClass(Record, frozen=True):
    """`best` is the abilities that get its highest scores when a sheet gives none."""

    hit_die: ChainDie = 8
    saves: tuple[Ability, ...] = ()
    best: tuple[Ability, ...] = ()
    casting: Ability = "intelligence"
    extra_attack_at: tuple[int, ...] = ()


class Library(Record, frozen=True):
    weapons: tuple[Action, ...]
    spells: tuple[Action, ...]
    abilities: tuple[Action, ...]
    conditions: tuple[ConditionRule, ...]
    classes: dict[str, CharacterClass]


def _page(name: str) -> object:
    page = files("fightlog.rulesets.candlebre") / "data" / f"{name}.toml"
    return msgspec.toml.decode(page.read_bytes())[name]


LIBRARY = msgspec.convert({name: _page(name) for name in Library.__struct_fields__}, Library)
