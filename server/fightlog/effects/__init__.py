"""Rules as data: all that a game needs to import, to run definitions.

`game.py` has what a game must supply. `play/runner.py` works through the stack.
"""

from fightlog.effects.content.defences import DAMAGE_TYPES, defences
from fightlog.effects.content.library import COMMON_PACKS, Library
from fightlog.effects.content.walk import rule_of
from fightlog.effects.engine import Engine
from fightlog.effects.game import Game, Profile, Tasks
from fightlog.effects.offers.fields import aim_fields
from fightlog.effects.offers.odds import odds_of_use
from fightlog.effects.play.actions import adjust, use_action, use_of
from fightlog.effects.play.clock import (
    after_action,
    end_round,
    end_turn,
    pass_time,
    refill_pools,
    start_turn,
)
from fightlog.effects.play.commands import action_called, checked_aim
from fightlog.effects.play.damage import blow, harms_of, hurt, thrower, with_total
from fightlog.effects.play.dice import added_terms
from fightlog.effects.play.hooks import triggered
from fightlog.effects.play.instances import ends_at
from fightlog.effects.play.movement import push
from fightlog.effects.play.rolls import attack_roll, check_roll, record_plainly, save_roll
from fightlog.effects.play.runner import has_work, perform, waiting_tasks
from fightlog.effects.play.stack import ask, bring_forward, is_waiting, memo, revise
from fightlog.effects.query.aiming import (
    Aim,
    furthest_ft,
    is_harmful,
    may_target,
    touched,
    why_not_use,
)
from fightlog.effects.query.loadout import Source, action_named, can, has, loadout
from fightlog.effects.query.modifiers import (
    Modified,
    after_defences,
    modified,
    on_roll,
    stat,
)
from fightlog.effects.query.pools import pools_of_sheet, slots_of
from fightlog.effects.query.speeds import speed_ft
from fightlog.effects.query.worth import best_aim

__all__ = [
    "COMMON_PACKS",
    "DAMAGE_TYPES",
    "Aim",
    "Engine",
    "Game",
    "Library",
    "Modified",
    "Profile",
    "Source",
    "Tasks",
    "action_called",
    "action_named",
    "added_terms",
    "adjust",
    "after_action",
    "after_defences",
    "aim_fields",
    "ask",
    "attack_roll",
    "best_aim",
    "blow",
    "bring_forward",
    "can",
    "check_roll",
    "checked_aim",
    "defences",
    "end_round",
    "end_turn",
    "ends_at",
    "furthest_ft",
    "harms_of",
    "has",
    "has_work",
    "hurt",
    "is_harmful",
    "is_waiting",
    "loadout",
    "may_target",
    "memo",
    "modified",
    "odds_of_use",
    "on_roll",
    "pass_time",
    "perform",
    "pools_of_sheet",
    "push",
    "record_plainly",
    "refill_pools",
    "revise",
    "rule_of",
    "save_roll",
    "slots_of",
    "speed_ft",
    "start_turn",
    "stat",
    "thrower",
    "touched",
    "triggered",
    "use_action",
    "use_of",
    "waiting_tasks",
    "why_not_use",
    "with_total",
]
