"""This game as the effect engine sees it: its sheets, its rolls and its own tasks."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog import d20, effects
from fightlog.d20 import (
    AttemptRoll,
    D20Roll,
    Improvise,
    TakeTest,
    compiling,
    cover,
    index_of,
)
from fightlog.d20 import rolls as d20_rolls
from fightlog.rulesets.candlebre import migrations
from fightlog.rulesets.candlebre.clock import acting, declaring, delays, run, tasks, tick
from fightlog.rulesets.candlebre.combat import (
    actions,
    attacks,
    checks,
    criticals,
    manoeuvres,
    off_balance,
)
from fightlog.rulesets.candlebre.offers import bot_weights, odds
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.reactions import rolls as reactions
from fightlog.rulesets.candlebre.reactions.triggers import provoked_by_moves
from fightlog.rulesets.candlebre.sheet.library import LIBRARY, RULE_IDS
from fightlog.rulesets.candlebre.sheet.sheet import SPIRIT_TOKENS, Sheet
from fightlog.rulesets.candlebre.state import Draft, Fight
from fightlog.scene import remembered
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.effects.definitions import Attack, Definition
from fightlog_schemas.effects.words import Outcome
from fightlog_schemas.effects.work import Roll
from fightlog_schemas.terms import Total


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    fresh = d20.gauges(sheet)
    if tokens := sheet.spirit_tokens:
        fresh[SPIRIT_TOKENS] = Gauge("Spirit Tokens", tokens, tokens, singular="Spirit Token")
    return fresh | effects.pools_of_sheet(GAME, sheet, fresh)


@remembered
def _conditions(options: Options) -> Iterable[Definition]:
    return [compiling.condition_of(written, RULE_IDS.base) for written in options.conditions]


def _prepare(draft: Draft, roll: Roll) -> Roll | None:
    if isinstance(roll.step, Attack):
        return attacks.prepare(draft, roll, roll.step)
    if draft.state.grid:
        roll = replace(roll, moment=cover.on_save(draft.state, index_of(draft), roll))
    return d20_rolls.as_d20(roll)


def _throw(draft: Draft, roll: D20Roll) -> Roll | None:
    if isinstance(roll, tasks.AttackRoll):
        return attacks.throw(draft, roll)
    return d20_rolls.throw(draft, roll)


def _judge(fight: Fight, roll: D20Roll) -> tuple[Total, Outcome]:
    if isinstance(roll, tasks.AttackRoll):
        return attacks.judge(fight, roll)
    return d20_rolls.judge_test(fight, roll)


def _follow(draft: Draft, roll: D20Roll, branch: effects.Tasks) -> effects.Tasks:
    if isinstance(roll, tasks.AttackRoll):
        return attacks.follow(draft, roll, branch)
    d20.checks.settle(draft, roll, off_balance.shove)
    return branch


GAME = d20.Game(
    rule_ids=RULE_IDS,
    library=LIBRARY,
    profile=lambda sheet: compiling.profile(sheet, RULE_IDS.base),
    conditions=_conditions,
    round_length=lambda options: options.round_ticks,
    death_save_gap=lambda options: options.death_save_ticks,
    rolls=(D20Roll, tasks.AttackRoll, AttemptRoll),
    prepare=_prepare,
    throw=_throw,
    judge=_judge,
    follow=_follow,
    throw_damage=criticals.throw_damage,
    deed=manoeuvres.of_step,
    declares_actions=True,
    times_casting=True,
    why_not_now=declaring.why_not_feature,
    take_action=declaring.take_action,
    offered=lambda sheet, definition: definition.takes not in ("action", "bonus"),
    weigh=bot_weights.weigh_at_once,
    odds=odds.of_roll,
    act_again=acting.act_again,
    delay=delays.put_off,
    earns_reaction=reactions.earns_reaction,
    provoke=lambda draft, before, paths: provoked_by_moves(
        before, draft.state, index_of(draft), paths
    ),
    reacted=reactions.reacted,
    answered=run.run_on_after_answer,
    tasks={
        tasks.MoveEveryone: tick.move,
        tasks.DueActions: tick.due_actions,
        tasks.EndTick: tick.end_tick,
        tasks.Settle: tick.close_tick,
        tasks.Act: acting.act,
        tasks.TakeBonus: acting.take_bonus,
        tasks.ConfirmArea: acting.confirm_area,
        tasks.Finish: acting.finish,
        tasks.Provoking: acting.provoke,
        tasks.CarryOut: actions.carry_out,
        tasks.AfterHit: attacks.after_hit,
        tasks.TakeBoon: criticals.take_boon,
        tasks.RollOnTable: criticals.roll_on_critical_table,
        tasks.DescribeBlow: criticals.describe_blow,
        tasks.Manoeuvre: manoeuvres.manoeuvre,
        d20.jumping.Leap: d20.jumping.leap,
        Improvise: d20.checks.improvise,
        TakeTest: checks.take_test,
        tasks.RollReactions: reactions.roll_reactions,
        tasks.React: reactions.react,
        migrations.Unfinished: migrations.take_up,
    },
)
