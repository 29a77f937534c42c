"""A whole sheet from what a GM writes, imports or edits."""

from fightlog.d20 import Amount, Maker, from_stat_block, written
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet import sheet as keys
from fightlog.rulesets.candlebre.sheet.library import catalogue
from fightlog.rulesets.candlebre.sheet.sheet import QUICK_CLASSES, ChainDie, Sheet
from fightlog.scene import captioned
from fightlog_schemas.creatures import StatBlock

USUAL_SPIRIT_TOKENS = 3
_AS_WRITTEN = "primary_die", "critical_band", "overwatch", "reactions", "own_dice"


@captioned
class WrittenSheet(written.WrittenSheet, frozen=True, kw_only=True):
    """What is left out follows from the class and the level."""

    primary_die: keys.PrimaryDie = 20
    secondary_die: ChainDie | None = None
    critical_band: keys.CriticalBand = 0
    overwatch: keys.Overwatch = False
    reactions: keys.Reactions = keys.Policies()
    own_dice: keys.OwnDice = False
    spirit_tokens: Amount | None = None


def _complete(typed: WrittenSheet, options: Options) -> Sheet:
    own = _by_class(typed.character_class)
    for key in (*_AS_WRITTEN, *own):
        if (value := getattr(typed, key)) is not None:
            own[key] = value
    return written.fill_in(Sheet, typed, catalogue(options), **own)


MAKER = Maker(written=WrittenSheet, complete=_complete, catalogue=catalogue)
BUILDER = MAKER.builder({"secondary_die": "Secondary die", "spirit_tokens": "Spirit tokens"})


def adopt(block: StatBlock, options: Options) -> Sheet:
    own = _by_class((block.main_class or "adventurer") if block.classes else "")
    return from_stat_block.adopt(Sheet, block, catalogue(options), **own)


def _by_class(name: str) -> dict[str, object]:
    return {
        "secondary_die": 20 if name.casefold() in QUICK_CLASSES else 14,
        "spirit_tokens": USUAL_SPIRIT_TOKENS if name else 0,
    }
