"""What ships with the game: its weapons, its pack, and its iMods for 5e's spells and features."""

from importlib.resources import files

import msgspec
from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.game import RuleIds
from fightlog.d20.sheet.catalogue import Catalogue
from fightlog.d20.sheet.short_forms import Action
from fightlog.rulesets.candlebre.options import Options

RULE_IDS = RuleIds(base="CB-17", hiding="CB-20", shoving="CB-30", resting="CB-31")
OFF_BALANCE, HELPED = "Off-Balance", "Helped"

_DATA = files("fightlog.rulesets.candlebre") / "data"


def _page(name: str) -> object:
    return msgspec.toml.decode((_DATA / f"{name}.toml").read_bytes())[name]


WEAPONS = msgspec.convert(_page("weapons"), tuple[Action, ...])
IMODS = msgspec.convert(_page("imods"), dict[str, int])
LIBRARY = effects.Library(_DATA / "pack.toml", *effects.COMMON_PACKS)
CONDITIONS = (
    *(OFF_BALANCE, "Prone", "Blinded", "Exhausted", "Frightened", "Grappled", "Incapacitated"),
    *("Invisible", "Paralyzed", "Petrified", "Poisoned", "Restrained", "Stunned", "Unconscious"),
    *("Slowed", "Concealed", "Dodging", "Blessed", "Shielded", "Mocked", "Glowing"),
    *("Hidden", HELPED, "Stable", "Dead"),
)
"""Those to suggest to the GM."""


def catalogue(options: Options) -> Catalogue:
    """Each action that is written out keeps its iMod on the sheet."""
    return Catalogue(
        {
            "weapon": WEAPONS + options.weapons,
            "spell": options.spells,
            "ability": options.abilities,
        },
        LIBRARY,
        lambda action: replace(action, imod=options.imod(action.name, action.imod)),
    )
