"""Rules as data: all that a game needs to import, to run definitions.

`game.py` has what a game must supply. `play/runner.py` works through the stack.
"""

from fightlog.effects.commands.features import action_called, checked_aim
from fightlog.effects.content.amounts import has_dice, split
from fightlog.effects.content.defences import DAMAGE_TYPES, defences
from fightlog.effects.content.library import COMMON_PACKS, Library, library_in
from fightlog.effects.content.short_forms import amount_of, condition_step, damage_step, heal_step
from fightlog.effects.content.walk import parts, rule_of
from fightlog.effects.display.brief import in_brief
from fightlog.effects.display.standing import Standing, standing
from fightlog.effects.display.summary import summary
from fightlog.effects.engine import Engine
from fightlog.effects.game import TICKS_A_ROUND, Game, Profile, Tasks
from fightlog.effects.offers.fields import LONGEST_LIST, aim_fields
from fightlog.effects.offers.odds import odds_of_use
from fightlog.effects.offers.wording import section_of
from fightlog.effects.play.actions import (
    about_to_use,
    adjust,
    begin,
    choice_named,
    goes_ahead,
    moment_of_use,
    pay_for,
    use_action,
    use_of,
    used,
)
from fightlog.effects.play.clock import (
    after_action,
    end_round,
    end_turn,
    pass_time,
    refill_pools,
    start_turn,
)
from fightlog.effects.play.damage import blow, harms_of, hurt, throw_plainly, thrower, with_total
from fightlog.effects.play.dice import added_terms
from fightlog.effects.play.hooks import triggered
from fightlog.effects.play.instances import ends_at, instances
from fightlog.effects.play.rests import RestLength, take_rest
from fightlog.effects.play.rolls import (
    attack_roll,
    check_roll,
    dc_setter,
    is_still_on,
    record_plainly,
    save_roll,
    under_modifiers,
)
from fightlog.effects.play.runner import has_work, perform, waiting_tasks
from fightlog.effects.play.stack import ask, bring_forward, has_parties, is_waiting, memo, revise
from fightlog.effects.play.steps.movement import push
from fightlog.effects.play.triggers import firing, next_reaction, standing_answer
from fightlog.effects.query.aiming import (
    Aim,
    are_together,
    can_cast,
    candidates,
    furthest_ft,
    is_harmful,
    is_in_range,
    is_pointed,
    may_target,
    most_targets,
    reach_ft,
    touched,
    why_not_use,
)
from fightlog.effects.query.loadout import (
    FIXED,
    Loadout,
    Source,
    action_named,
    can,
    has,
    loadout,
    source_for,
)
from fightlog.effects.query.map.passage import size_of
from fightlog.effects.query.map.space import (
    ANY_DISTANCE_FT,
    acting_from,
    are_cut_off,
    gap_ft,
    locates,
    near,
    plane_of,
    reaches,
    sees,
    went_ft,
)
from fightlog.effects.query.map.speeds import speed_ft
from fightlog.effects.query.map.zones import left_by
from fightlog.effects.query.modifiers import (
    Modified,
    after_defences,
    changes_to_ac,
    modified,
    on_roll,
    reactions_of,
    stat,
    stat_of_sheet,
)
from fightlog.effects.query.picks import ranges_ft
from fightlog.effects.query.pools import (
    fresh_pools,
    gauge_of,
    is_spent,
    payment,
    pools_of_sheet,
    slots_left,
    slots_of,
    takes_a_slot,
)
from fightlog.effects.query.regeneration import (
    by_urgency,
    damage_types_of,
    is_felled,
    is_marked,
    urgency,
)
from fightlog.effects.query.riders import may_attack
from fightlog.effects.query.scope import NO_MOMENT, scope_of_use
from fightlog.effects.query.weighing.worth import affected, best_aim, worth_of, worth_on, worth_over
from fightlog.effects.sheets import Features, Sheet, adopted, caveats_of, proficiency_at

__all__ = [
    "ANY_DISTANCE_FT",
    "COMMON_PACKS",
    "DAMAGE_TYPES",
    "FIXED",
    "LONGEST_LIST",
    "NO_MOMENT",
    "TICKS_A_ROUND",
    "Aim",
    "Engine",
    "Features",
    "Game",
    "Library",
    "Loadout",
    "Modified",
    "Profile",
    "RestLength",
    "Sheet",
    "Source",
    "Standing",
    "Tasks",
    "about_to_use",
    "acting_from",
    "action_called",
    "action_named",
    "added_terms",
    "adjust",
    "adopted",
    "affected",
    "after_action",
    "after_defences",
    "aim_fields",
    "amount_of",
    "are_cut_off",
    "are_together",
    "ask",
    "attack_roll",
    "begin",
    "best_aim",
    "blow",
    "bring_forward",
    "by_urgency",
    "can",
    "can_cast",
    "candidates",
    "caveats_of",
    "changes_to_ac",
    "check_roll",
    "checked_aim",
    "choice_named",
    "condition_step",
    "damage_step",
    "damage_types_of",
    "dc_setter",
    "defences",
    "end_round",
    "end_turn",
    "ends_at",
    "firing",
    "fresh_pools",
    "furthest_ft",
    "gap_ft",
    "gauge_of",
    "goes_ahead",
    "harms_of",
    "has",
    "has_dice",
    "has_parties",
    "has_work",
    "heal_step",
    "hurt",
    "in_brief",
    "instances",
    "is_felled",
    "is_harmful",
    "is_in_range",
    "is_marked",
    "is_pointed",
    "is_spent",
    "is_still_on",
    "is_waiting",
    "left_by",
    "library_in",
    "loadout",
    "locates",
    "may_attack",
    "may_target",
    "memo",
    "modified",
    "moment_of_use",
    "most_targets",
    "near",
    "next_reaction",
    "odds_of_use",
    "on_roll",
    "parts",
    "pass_time",
    "pay_for",
    "payment",
    "perform",
    "plane_of",
    "pools_of_sheet",
    "proficiency_at",
    "push",
    "ranges_ft",
    "reach_ft",
    "reaches",
    "reactions_of",
    "record_plainly",
    "refill_pools",
    "revise",
    "rule_of",
    "save_roll",
    "scope_of_use",
    "section_of",
    "sees",
    "size_of",
    "slots_left",
    "slots_of",
    "source_for",
    "speed_ft",
    "split",
    "standing",
    "standing_answer",
    "start_turn",
    "stat",
    "stat_of_sheet",
    "summary",
    "take_rest",
    "takes_a_slot",
    "throw_plainly",
    "thrower",
    "touched",
    "triggered",
    "under_modifiers",
    "urgency",
    "use_action",
    "use_of",
    "used",
    "waiting_tasks",
    "went_ft",
    "why_not_use",
    "with_total",
    "worth_of",
    "worth_on",
    "worth_over",
]
