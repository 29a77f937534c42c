"""What every fight has, and all that a ruleset needs to import beside the schemas."""

from fightlog.core.draft import Draft
from fightlog.core.notation import Expression, average, exploding, maximum, parse
from fightlog.core.rewinds import require_gm
from fightlog.scene.actions import in_action, new_part, resume_action, start_action
from fightlog.scene.effects import (
    afflict,
    begin_action,
    gain,
    lose,
    meets,
    pass_time,
    refill,
    relieve,
    roll,
    take_bonuses,
)
from fightlog.scene.evolve import without
from fightlog.scene.fight import Fight, opposite
from fightlog.scene.forms import faces, one_of, template, typed_dice
from fightlog.scene.guards import (
    commanded,
    known,
    mark_as_ruling,
    require_downtime,
    require_fighting,
    require_standing,
    written,
)
from fightlog.scene.masking import name_in_public
from fightlog.scene.memory import latest, remembered
from fightlog.scene.odds import (
    Chances,
    OddsQuestion,
    Reckoner,
    catch_of,
    odds_about,
    odds_against_each,
    odds_by_choice,
    over_every_roll,
    percent,
    plain_odds,
)
from fightlog.scene.positions import body_of, check_place, is_on, look, move, occupied
from fightlog.scene.prompts import ask, withdraw
from fightlog.scene.ruleset import Clock, Rule, Ruleset
from fightlog.scene.secrecy import controlled, controls, may_know
from fightlog.scene.telling import (
    Account,
    Audience,
    Due,
    Facts,
    Situation,
    Working,
    counted,
    listed,
    mention,
)
from fightlog.scene.travel import travel
from fightlog.scene.vetting import check_dice, check_names

__all__ = [
    "Account",
    "Audience",
    "Chances",
    "Clock",
    "Draft",
    "Due",
    "Expression",
    "Facts",
    "Fight",
    "OddsQuestion",
    "Reckoner",
    "Rule",
    "Ruleset",
    "Situation",
    "Working",
    "afflict",
    "ask",
    "average",
    "begin_action",
    "body_of",
    "catch_of",
    "check_dice",
    "check_names",
    "check_place",
    "commanded",
    "controlled",
    "controls",
    "counted",
    "exploding",
    "faces",
    "gain",
    "in_action",
    "is_on",
    "known",
    "latest",
    "listed",
    "look",
    "lose",
    "mark_as_ruling",
    "maximum",
    "may_know",
    "meets",
    "mention",
    "move",
    "name_in_public",
    "new_part",
    "occupied",
    "odds_about",
    "odds_against_each",
    "odds_by_choice",
    "one_of",
    "opposite",
    "over_every_roll",
    "parse",
    "pass_time",
    "percent",
    "plain_odds",
    "refill",
    "relieve",
    "remembered",
    "require_downtime",
    "require_fighting",
    "require_gm",
    "require_standing",
    "resume_action",
    "roll",
    "start_action",
    "take_bonuses",
    "template",
    "travel",
    "typed_dice",
    "withdraw",
    "without",
    "written",
]
