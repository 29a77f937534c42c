"""The mechanics that games built on 5e share. It knows no clock, and lies above `effects`.

Start at `game.py`, which says what such a game supplies.
"""

from fightlog.d20 import events, state
from fightlog.d20.building.builder import Maker
from fightlog.d20.combat import (
    attacks,
    checks,
    cover,
    deeds,
    dying,
    hiding,
    jumping,
    nearby,
    odds,
    one_offs,
    rolls,
    standard_rolls,
    walking,
)
from fightlog.d20.combat.actions import (
    REACTION,
    attacks_with,
    changed,
    friends_harmed,
    is_open,
    nature_of,
    singly,
)
from fightlog.d20.combat.checks import AttemptRoll, Improvise, TakeTest
from fightlog.d20.combat.dying import ENOUGH, dying_in
from fightlog.d20.combat.hiding import reveal
from fightlog.d20.combat.jumping import Jump
from fightlog.d20.combat.nearby import NearbyIndex, can_aim_at, exposed, index_of, is_hidden, within
from fightlog.d20.combat.own_dice import (
    ask_for_damage,
    ask_for_dice,
    ask_for_healing,
    dice_of,
    real_dice,
)
from fightlog.d20.combat.rolls import (
    SAVES,
    TESTS,
    D20Roll,
    Deed,
    as_d20,
    called_roll,
    in_words,
    passes,
    prospect_of,
    recast,
)
from fightlog.d20.commands import CallFor, LevelUp, MadeUp, Rest
from fightlog.d20.conditions import (
    COMMON_CONDITIONS,
    CONCENTRATING,
    PRONE,
    STABLE,
    is_dead,
    is_past_harm,
    since,
    stabilise,
    suffer,
)
from fightlog.d20.defaults import Game
from fightlog.d20.events import Attacked, Collapsed, Hid, Jumped
from fightlog.d20.game import RuleIds
from fightlog.d20.lines import describe, dying_notices
from fightlog.d20.offers import calling_for_a_roll, downtime_offers
from fightlog.d20.sheet import compiling, from_stat_block, weapons, written
from fightlog.d20.sheet.catalogue import Catalogue
from fightlog.d20.sheet.classes import with_mind
from fightlog.d20.sheet.compiling import (
    ALSO_A_REACTION,
    THROWN,
    WEAPON,
    amount_of,
    definition_of,
    gauges,
    step_of,
)
from fightlog.d20.sheet.downtime import can_level_up, carry_over, level_up, living_party, rest
from fightlog.d20.sheet.rows import basic_rows, summary
from fightlog.d20.sheet.sheet import HP, Die, Sheet, ability_term
from fightlog.d20.sheet.short_forms import (
    Action,
    Amount,
    ConditionRule,
    Effect,
    Feet,
    Modifier,
    Ticks,
    check_notation,
)
from fightlog.d20.sheet.weapons import ONCE
from fightlog.d20.state import State
from fightlog.d20.tactics import choosing, targets
from fightlog.d20.tactics.distance import on_the_way, with_one_at

__all__ = [
    "ALSO_A_REACTION",
    "COMMON_CONDITIONS",
    "CONCENTRATING",
    "ENOUGH",
    "HP",
    "ONCE",
    "PRONE",
    "REACTION",
    "SAVES",
    "STABLE",
    "TESTS",
    "THROWN",
    "WEAPON",
    "Action",
    "Amount",
    "Attacked",
    "AttemptRoll",
    "CallFor",
    "Catalogue",
    "Collapsed",
    "ConditionRule",
    "D20Roll",
    "Deed",
    "Die",
    "Effect",
    "Feet",
    "Game",
    "Hid",
    "Improvise",
    "Jump",
    "Jumped",
    "LevelUp",
    "MadeUp",
    "Maker",
    "Modifier",
    "NearbyIndex",
    "Rest",
    "RuleIds",
    "Sheet",
    "State",
    "TakeTest",
    "Ticks",
    "ability_term",
    "amount_of",
    "as_d20",
    "ask_for_damage",
    "ask_for_dice",
    "ask_for_healing",
    "attacks",
    "attacks_with",
    "basic_rows",
    "called_roll",
    "calling_for_a_roll",
    "can_aim_at",
    "can_level_up",
    "carry_over",
    "changed",
    "check_notation",
    "checks",
    "choosing",
    "compiling",
    "cover",
    "deeds",
    "definition_of",
    "describe",
    "dice_of",
    "downtime_offers",
    "dying",
    "dying_in",
    "dying_notices",
    "events",
    "exposed",
    "friends_harmed",
    "from_stat_block",
    "gauges",
    "hiding",
    "in_words",
    "index_of",
    "is_dead",
    "is_hidden",
    "is_open",
    "is_past_harm",
    "jumping",
    "level_up",
    "living_party",
    "nature_of",
    "nearby",
    "odds",
    "on_the_way",
    "one_offs",
    "passes",
    "prospect_of",
    "real_dice",
    "recast",
    "rest",
    "reveal",
    "rolls",
    "since",
    "singly",
    "stabilise",
    "standard_rolls",
    "state",
    "step_of",
    "suffer",
    "summary",
    "targets",
    "walking",
    "weapons",
    "with_mind",
    "with_one_at",
    "within",
    "written",
]
