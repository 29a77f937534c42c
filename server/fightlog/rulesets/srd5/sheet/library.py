"""What ships with the game, and the actions that everyone has."""

from importlib.resources import files

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import Catalogue, Maker, RuleIds, compiling, weapons, written
from fightlog.rulesets.srd5.sheet.sheet import Sheet, WrittenSheet

RULE_IDS = RuleIds(
    base="SRD-9",
    hiding="SRD-13",
    grappling="SRD-14",
    shoving="SRD-15",
    cover="SRD-16",
    dying="SRD-17",
    resting="SRD-18",
    moving="SRD-6",
)
DASH, DASHING, READIED = "Dash", "Dashing", "Readied"
IN_PLACE_OF_AN_ATTACK, BASIC = "in place of an attack", "basic"
"""Tags. Everyone has the actions that are `basic`."""

_PACK = files("fightlog.rulesets.srd5") / "data" / "pack.toml"
_OWN = effects.Library(_PACK)
LIBRARY = effects.Library(_PACK, *effects.COMMON_PACKS)
CATALOGUE = Catalogue(
    {"weapon": weapons.USUAL, "spell": (), "ability": ()},
    LIBRARY,
    lambda action: replace(action, imod=None),
)
MAKER = Maker(
    written=WrittenSheet,
    complete=lambda typed, _: written.fill_in(Sheet, typed, CATALOGUE, own_dice=typed.own_dice),
    catalogue=lambda _: CATALOGUE,
)


def profile(sheet: Sheet) -> effects.Profile:
    own = compiling.profile(sheet, RULE_IDS.base)
    return replace(
        own, features=(*own.features, *filter(None, map(_OWN.find, _OWN.names("action"))))
    )
