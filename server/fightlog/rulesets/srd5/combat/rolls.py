"""Throwing and judging rolls, and the dice of a blow (SRD-9, SRD-15, SRD-22)."""

from msgspec.structs import replace

from fightlog import d20, effects
from fightlog.d20 import (
    D20Roll,
    TakeTest,
    attacks,
    hiding,
    index_of,
    standard_rolls,
)
from fightlog.rulesets.srd5.combat.movement import press_on
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, turn_of
from fightlog.rulesets.srd5.turns import initiative
from fightlog.rulesets.srd5.turns.tasks import AttackRoll
from fightlog.scene import mention
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.words import Outcome
from fightlog_schemas.effects.work import DamageRoll, DoSteps, Harm, Roll, Use
from fightlog_schemas.terms import Total

_QUESTIONS = {d20.rolls.INITIATIVE: "Roll initiative.", d20.dying.DEATH_SAVE: "Roll a death save."}
_SHOVED = d.Ask(
    "Knock it down, or push it away?",
    (d.Option("Knock it prone", (d.Apply(d20.PRONE),)), d.Option("Push it", (d.Move("away"),))),
)


def with_edges(draft: Draft, roll: Roll) -> D20Roll:
    """As where its parties stand makes it."""
    fight, nearby = draft.state, index_of(draft)
    if isinstance(roll.step, d.Attack):
        return d20.as_d20(replace(roll, moment=attacks.with_edges(fight, nearby, roll)))
    moment = d20.cover.on_save(fight, nearby, roll) if fight.grid else roll.moment
    return d20.as_d20(replace(roll, moment=moment))


def prepare(draft: Draft, roll: Roll) -> Roll | None:
    """Once its target falls, the rest of a multiattack turns on the nearest foe in reach."""
    fight, step = draft.state, roll.step
    who, target = (
        fight.combatants.get(roll.moment.actor or ""),
        fight.combatants.get(roll.moment.victim or ""),
    )
    is_own = not (roll.use.moment or d20.REACTION in roll.use.tags)
    if isinstance(step, d.Attack) and who and is_own and not _is_there(fight, who, target, roll):
        if (other := d20.walking.foe_in_reach(draft, who, roll.use.range_ft)) is None:
            source = effects.action_named(fight, who, roll.use.name)
            if source and (walk := press_on(fight, who, [source])):
                effects.perform(draft, [*walk, roll])
            return None
        roll = effects.attack_roll(fight, roll.use, step, other.id)
    return with_edges(draft, roll) if effects.is_still_on(draft, roll) else None


def throw(draft: Draft, roll: D20Roll) -> Roll | None:
    prospect, is_an_attack = d20.prospect_of(draft.state, roll), isinstance(roll.step, d.Attack)
    who, is_thrown = prospect.roller, not (roll.secret or prospect.modified.fails)
    is_own = is_thrown and who.sheet.own_dice
    if is_own and d20.ask_for_dice(draft, who, roll, _question(roll), prospect.dice):
        return None
    thrown = d20.rolls.throw(draft, roll, prospect)
    if not is_an_attack:
        return thrown
    # Who is hidden or helpless may have changed by the time that it is judged.
    lowest = standard_rolls.critical_from(draft.state, roll, prospect)
    hiding.reveal(draft, who)
    return d20.recast(thrown, AttackRoll, critical_from=lowest)


def _question(roll: D20Roll) -> str:
    if isinstance(roll.step, d.Attack):
        return f"{roll.use.name} at {mention(roll.moment.victim or '')}: roll to hit."
    if own := next((_QUESTIONS[tag] for tag in roll.moment.tags if tag in _QUESTIONS), None):
        return own
    return f"Roll for {roll.use.name}: {' '.join(reversed(roll.moment.tags[:2]))}."


def judge(fight: Fight, roll: D20Roll) -> tuple[Total, Outcome]:
    if not isinstance(roll, AttackRoll):
        return d20.rolls.judge_test(fight, roll)
    moment = roll.moment
    ac = attacks.armour_class(fight, fight.combatants[moment.victim or ""], moment)
    if (total := moment.total) is None:
        return ac, "miss"
    natural = total.natural
    return ac, standard_rolls.outcome_of(
        natural, total.value - natural, ac.value, roll.critical_from
    )


def follow(draft: Draft, roll: D20Roll, branch: effects.Tasks) -> effects.Tasks:
    d20.checks.settle(draft, roll, _shove)
    if d20.rolls.INITIATIVE in roll.moment.tags:
        who = draft.state.combatants[roll.use.owner]
        initiative.settle(draft, who, roll.moment.total or Total.of())
    return branch


def throw_damage(draft: Draft, task: DamageRoll) -> list[Harm] | None:
    who = draft.state.combatants.get(task.moment.actor or "")
    if who and draft.state.options.average_damage and not who.player:
        return standard_rolls.average_damage(draft, who, task, "SRD-22")
    is_asked = d20.ask_for_damage(draft, task, times=1 + ("critical" in task.moment.tags))
    return None if is_asked else effects.throw_plainly(draft, task)


def take_test(draft: Draft, task: TakeTest) -> effects.Tasks:
    return [d20.checks.roll_of(draft.state.combatants[task.combatant], task)]


def _is_there(fight: Fight, who: Combatant, target: Combatant | None, roll: Roll) -> bool:
    """A blow at the fallen is a critical, and may kill. So it must be meant."""
    turn = turn_of(fight, who)
    if not target or d20.is_past_harm(target) or (target.down and turn and not turn.on_the_fallen):
        return False
    return attacks.is_in_reach(fight, who, target, roll.use)


def _shove(draft: Draft, who: Combatant, target: Combatant) -> None:
    use = Use("Shove", who.id, who.id, (target.id,), rule="SRD-15")
    effects.perform(draft, [DoSteps(use, (_SHOVED,))])
