"""What every fight has, and all that a ruleset needs to import beside the schemas."""

from fightlog.core.cache import latest, remembered
from fightlog.core.draft import Draft
from fightlog.core.log_commands import require_gm
from fightlog.core.notation import Expression, average, exploding, maximum, parse
from fightlog.scene.checks import (
    commanded,
    known,
    mark_as_ruling,
    require_downtime,
    require_fighting,
    require_standing,
    written,
)
from fightlog.scene.evolve import without
from fightlog.scene.lines.types import (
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
from fightlog.scene.offers.fields import faces, one_of, template, typed_dice
from fightlog.scene.rules.action_ids import in_action, new_part, resume_action, start_action
from fightlog.scene.rules.actions import (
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
from fightlog.scene.rules.movement import travel
from fightlog.scene.rules.odds import (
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
from fightlog.scene.rules.positions import body_of, check_place, is_on, look, move, occupied
from fightlog.scene.rules.prompts import ask, withdraw
from fightlog.scene.ruleset import Clock, Rule, Ruleset
from fightlog.scene.sheet_checks import check_dice, check_names
from fightlog.scene.state import Fight, opposite
from fightlog.scene.views.masking import name_in_public
from fightlog.scene.views.visibility import controlled, controls, may_know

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
