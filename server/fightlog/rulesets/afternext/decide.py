"""From a command, or the answer to a question, to the rule that takes it."""

from msgspec.structs import asdict, replace

from fightlog import effects
from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock import orders, rounds, turn_order
from fightlog.rulesets.afternext.combat import healing, trials
from fightlog.rulesets.afternext.combat.damage import is_dead
from fightlog.rulesets.afternext.sheet import downtime
from fightlog.rulesets.afternext.sheet.sheet import TOP_LEVEL
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog.scene import commanded, known, mention, one_or_party, require_downtime, require_gm
from fightlog_schemas.base import GM, Actor, Command
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged


def decide(draft: Draft, actor: Actor, command: Command) -> None:
    match command:
        case _ if isinstance(command, cmd.Action):
            orders.give(draft, actor, command)
        case cmd.OrderBatch():
            orders.give_batch(draft, actor, command)
        case cmd.Reconsider(combatant):
            orders.reconsider(draft, actor, combatant)
        case cmd.SetPolicy(combatant):
            _set_policy(draft, commanded(draft, actor, combatant), command)
        case cmd.Recover(combatant):
            who = commanded(draft, actor, combatant)
            require_downtime(draft.state)
            if why := healing.why_no_recovery(draft.state, who):
                raise Refusal("illegal", why)
            healing.recover(draft, who)
        case cmd.RollHitDice(combatant):
            who = commanded(draft, actor, combatant)
            if not who.sheet.unrolled:
                raise Refusal("illegal", f"{mention(who.id)} has no hit dice left to roll.")
            downtime.roll_hit_dice(draft, who)
        case _:
            require_gm(actor)
            _decide_for_gm(draft, command)


def _decide_for_gm(draft: Draft, command: Command) -> None:
    fight = draft.state
    match command:
        case cmd.CloseRound():
            orders.require_open_round(fight)
            if not turn_order.can_close_round(fight):
                raise Refusal("out_of_turn", "The round ends when everyone has had their turn.")
            rounds.close_round(draft)
        case cmd.CallCheck(check, dc, combatant, disclosure):
            for who in one_or_party(fight, GM, combatant):
                effects.perform(
                    draft, [trials.called_check(who.id, check, dc, disclosure=disclosure)]
                )
        case cmd.CallSave(save, dc, combatant, disclosure, damage, half):
            for who in one_or_party(fight, GM, combatant):
                trial = trials.called_save(who.id, save, dc, damage, half, disclosure=disclosure)
                effects.perform(draft, [trial])
        case cmd.Rest(healer):
            require_downtime(fight)
            _rest(draft, _living(fight, healer) if healer else None)
        case cmd.LevelUp(combatant):
            require_downtime(fight)
            chosen = [_living(fight, combatant)] if combatant else healing.living_party(fight)
            if not (rising := [who for who in chosen if who.sheet.level < TOP_LEVEL]):
                raise Refusal("illegal", f"Only the living rise, and only to level {TOP_LEVEL}.")
            for who in rising:
                downtime.level_up(draft, who)


def _living(fight: Fight, combatant: str) -> Combatant:
    if is_dead(who := known(fight, GM, combatant)):
        raise Refusal("illegal", f"{mention(who.id)} is dead.")
    return who


def _rest(draft: Draft, healer: Combatant | None) -> None:
    healing.sleep(draft)
    party = healing.living_party(draft.state)
    if healer and (patients := tuple(who.id for who in party if healing.lacks(who, "wounds"))):
        effects.perform(draft, [healing.healing_check(draft.state, healer, nursed=patients)])


def _set_policy(draft: Draft, who: Combatant, command: cmd.SetPolicy) -> None:
    changes = {key: value for key, value in asdict(command).items() if value is not None}
    del changes["combatant"]
    policy = replace(who.sheet.policy, **changes)
    draft.record(
        ev.PolicySet(who.id, policy), SheetChanged(who.id, replace(who.sheet, policy=policy))
    )
