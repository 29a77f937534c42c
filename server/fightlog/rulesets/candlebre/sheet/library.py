"""What ships with the game: its weapons, its pack, and its iMods for 5e's spells and features."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import COMMON_CONDITIONS, Catalogue, RuleIds, weapons
from fightlog.rulesets.candlebre.options import Options
from fightlog.scene import Phrases, data_in

RULE_IDS = RuleIds(
    base="CB-17",
    hiding="CB-20",
    shoving="CB-30",
    resting="CB-31",
    grappling="CB-38",
    cover="CB-41",
    dying="CB-17",
    moving="CB-7",
)
OFF_BALANCE, HELPED = "Off-Balance", "Helped"

_GAME = "fightlog.rulesets.candlebre"
PHRASES = Phrases(_GAME)
_IMODS = data_in(_GAME, "imods", dict[str, dict[str, int]])
IMODS = _IMODS["imods"]
WEAPONS = tuple(replace(one, imod=_IMODS["weapons"][one.name.casefold()]) for one in weapons.USUAL)
LIBRARY = effects.library_in(_GAME)
CONDITIONS = (OFF_BALANCE, *COMMON_CONDITIONS, "Slowed", "Mocked", "Glowing", HELPED)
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
