"""Which rule takes each command."""

from msgspec.structs import replace

from fightlog.rulesets.fudge6e import commands as cmd
from fightlog.rulesets.fudge6e.clock import cooldowns, movement
from fightlog.rulesets.fudge6e.clock.run import run, step, stop_run
from fightlog.rulesets.fudge6e.combat import attacks, attempts, legendary, one_offs, saves
from fightlog.rulesets.fudge6e.combat.reactions import break_away
from fightlog.rulesets.fudge6e.combat.spells import cast
from fightlog.rulesets.fudge6e.sheet import downtime
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.scene import commanded, require_gm
from fightlog_schemas.base import Actor, Command
from fightlog_schemas.scene_events import SheetChanged


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    # After a rewind into the middle of a run, whoever acts has something to decide.
    stop_run(draft)
    match command:
        case cmd.Attack():
            attacks.attack(draft, actor, command)
        case cmd.Cast():
            cast(draft, actor, command)
        case cmd.OneOff():
            one_offs.one_off(draft, actor, command)
        case cmd.Attempt(combatant, text):
            attempts.attempt(draft, cooldowns.character(draft, actor, combatant), text)
        case cmd.Wait(combatant, ticks):
            cooldowns.wait(draft, cooldowns.character(draft, actor, combatant), ticks)
        case cmd.SetPolicy(combatant, reacts):
            sheet = commanded(draft, actor, combatant).sheet
            draft.record(SheetChanged(combatant, replace(sheet, reacts=reacts)))
        case cmd.Go():
            movement.go(draft, actor, command)
        case cmd.CloseOn():
            movement.close_on(draft, actor, command)
        case cmd.Buy():
            downtime.buy(draft, actor, command)
        case cmd.LevelUp():
            downtime.level_up(draft, actor, command)
        case _:
            require_gm(actor)
            _decide_for_gm(draft, command)


def _decide_for_gm(draft: Draft, command: Command) -> None:
    match command:
        case cmd.Tick(number):
            step(draft, number)
        case cmd.Run():
            run(draft)
        case cmd.CloseIn():
            movement.close_in(draft)
        case cmd.BreakAway():
            break_away(draft, command)
        case cmd.MarkOneOnOne():
            attacks.mark_one_on_one(draft, command)
        case cmd.Unleash():
            legendary.unleash(draft, command)
        case cmd.Recur():
            legendary.recur(draft, command)
        case cmd.CallFor():
            saves.call_for(draft, command)
        case cmd.Rest():
            downtime.rest(draft, command)
