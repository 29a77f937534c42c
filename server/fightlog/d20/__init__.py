"""The mechanics that games built on 5e share. It knows no clock, and lies above `effects`.

Start at `game.py`, which says what such a game supplies.
"""

from fightlog.d20 import events, state
from fightlog.d20.combat import attacks, cover, deeds, dying, hiding, nearby, odds, rolls
from fightlog.d20.combat.dying import ENOUGH, dying_in
from fightlog.d20.combat.hiding import reveal
from fightlog.d20.combat.nearby import NearbyIndex, can_aim_at, exposed, index_of, is_hidden, within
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
from fightlog.d20.conditions import (
    CONCENTRATING,
    PRONE,
    STABLE,
    is_dead,
    is_past_harm,
    since,
    suffer,
)
from fightlog.d20.events import Attacked, Collapsed, Hid
from fightlog.d20.game import Game, RuleIds
from fightlog.d20.lines import account_of
from fightlog.d20.sheet import compiling, from_stat_block, weapons, written
from fightlog.d20.sheet.catalogue import Catalogue
from fightlog.d20.sheet.classes import with_mind
from fightlog.d20.sheet.compiling import (
    ALSO_A_REACTION,
    THROWN,
    WEAPON,
    amount_of,
    definition_of,
    step_of,
)
from fightlog.d20.sheet.downtime import can_level_up, carry_over, level_up, living_party, rest
from fightlog.d20.sheet.rows import basic_rows, summary
from fightlog.d20.sheet.sheet import HP, Die, Sheet, ability_term, gauges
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

__all__ = [
    "ALSO_A_REACTION",
    "CONCENTRATING",
    "ENOUGH",
    "HP",
    "ONCE",
    "PRONE",
    "SAVES",
    "STABLE",
    "TESTS",
    "THROWN",
    "WEAPON",
    "Action",
    "Amount",
    "Attacked",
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
    "Modifier",
    "NearbyIndex",
    "RuleIds",
    "Sheet",
    "State",
    "Ticks",
    "ability_term",
    "account_of",
    "amount_of",
    "as_d20",
    "attacks",
    "basic_rows",
    "called_roll",
    "can_aim_at",
    "can_level_up",
    "carry_over",
    "check_notation",
    "compiling",
    "cover",
    "deeds",
    "definition_of",
    "dying",
    "dying_in",
    "events",
    "exposed",
    "from_stat_block",
    "gauges",
    "hiding",
    "in_words",
    "index_of",
    "is_dead",
    "is_hidden",
    "is_past_harm",
    "level_up",
    "living_party",
    "nearby",
    "odds",
    "passes",
    "prospect_of",
    "recast",
    "rest",
    "reveal",
    "rolls",
    "since",
    "state",
    "step_of",
    "suffer",
    "summary",
    "weapons",
    "with_mind",
    "within",
    "written",
]
