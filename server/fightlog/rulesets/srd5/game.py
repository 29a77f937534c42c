"""This game as the effect engine sees it: its sheets, its rolls and its own tasks."""

from fightlog import d20, effects
from fightlog.d20 import AttemptRoll, D20Roll, Improvise, TakeTest
from fightlog.rulesets.srd5.combat import acting, movement, reactions, rolls, routes
from fightlog.rulesets.srd5.offers import odds
from fightlog.rulesets.srd5.sheet.library import LIBRARY, RULE_IDS, profile
from fightlog.rulesets.srd5.sheet.sheet import Sheet
from fightlog.rulesets.srd5.turns import budget, initiative, rounds, tasks
from fightlog_schemas.combatants import Gauge


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    fresh = d20.gauges(sheet)
    return fresh | effects.pools_of_sheet(GAME, sheet, fresh)


GAME = d20.Game(
    rule_ids=RULE_IDS,
    library=LIBRARY,
    profile=profile,
    has_turns=True,
    zone_ft=routes.ZONE_FT,
    rolls=(D20Roll, AttemptRoll, tasks.AttackRoll),
    prepare=rolls.prepare,
    throw=rolls.throw,
    judge=rolls.judge,
    follow=rolls.follow,
    throw_damage=rolls.throw_damage,
    odds=odds.of_roll,
    deed=acting.of_step,
    declares_actions=True,
    why_not_now=budget.why_not_now,
    in_position=routes.arrival,
    press_on=movement.press_on,
    take_action=acting.take_action,
    offered=lambda sheet, definition: definition.takes in ("legendary", "lair"),
    act_again=budget.act_again,
    earns_reaction=reactions.earns_reaction,
    reacted=reactions.reacted,
    provoke=reactions.provoked_by_paths,
    asks_about=(reactions.OPPORTUNITY_ATTACKS,),
    death_save_gap=lambda options: 1,
    tasks={
        tasks.RollInitiative: initiative.roll,
        tasks.DeathSave: rounds.death_save,
        tasks.Walk: movement.walk,
        tasks.TakeOff: movement.take_off,
        d20.jumping.Leap: d20.jumping.leap,
        tasks.Take: acting.take,
        tasks.AttackAgain: acting.attack_again,
        tasks.Use: acting.use,
        tasks.Manoeuvre: acting.manoeuvre,
        tasks.Opportunity: reactions.opportunity,
        tasks.Cue: reactions.cue,
        TakeTest: rolls.take_test,
        Improvise: d20.checks.improvise,
    },
)
