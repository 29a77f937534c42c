"""Which rule takes each command."""

from fightlog.rulesets.fudge6e import commands as cmd
from fightlog.rulesets.fudge6e.clock import cooldowns, movement, run
from fightlog.rulesets.fudge6e.combat import (
    attacks,
    attempts,
    legendary,
    one_offs,
    reactions,
    saves,
    spells,
)
from fightlog.rulesets.fudge6e.sheet import downtime
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.scene import Routes
from fightlog_schemas.base import Actor, Command

ROUTES = Routes(
    for_anyone={
        cmd.Attack: attacks.attack,
        cmd.Cast: spells.cast,
        cmd.OneOff: one_offs.one_off,
        cmd.Attempt: attempts.attempt,
        cmd.Wait: cooldowns.wait,
        cmd.SetPolicy: reactions.set_policy,
        cmd.Go: movement.go,
        cmd.CloseOn: movement.close_on,
        cmd.Buy: downtime.buy,
        cmd.LevelUp: downtime.level_up,
    },
    for_the_gm={
        cmd.Tick: run.step,
        cmd.Run: run.run,
        cmd.CloseIn: movement.close_in,
        cmd.BreakAway: reactions.break_away,
        cmd.MarkOneOnOne: attacks.mark_one_on_one,
        cmd.Unleash: legendary.unleash,
        cmd.Recur: legendary.recur,
        cmd.CallFor: saves.call_for,
        cmd.Rest: downtime.rest,
    },
)


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    # After a rewind into the middle of a run, whoever acts has something to decide.
    run.stop_run(draft)
    ROUTES.decide(draft, actor, command)
