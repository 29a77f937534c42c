"""Which rolls decide each command and each answer, for their odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from fightlog import scene
from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.clock import orders, turns
from fightlog.rulesets.afternext.combat import attacks, healing, one_offs, saves
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.formulas import Roll
from fightlog.rulesets.afternext.combat.stamina import stamina_of
from fightlog.rulesets.afternext.combat.tactics import engagement
from fightlog.rulesets.afternext.offers import roll_odds
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet import numbers
from fightlog.rulesets.afternext.state import Combatant, Draft
from fightlog_schemas.base import GM, Actor, Command, Number
from fightlog_schemas.captions import caption
from fightlog_schemas.odds import Odds
from fightlog_schemas.prompts import Answer, Prompt

MOST_IN_A_BATCH = 4
"""Each may need a route found, so only the first few are weighed."""

Score = Annotated[int, Meta(ge=1, le=100)]


class Question(scene.OddsQuestion, frozen=True):
    """The odds of one attack roll."""

    bonus: Annotated[Number, caption("Bonus", "All that is added to the d20.")]
    defense: Annotated[Number, caption("Defense", "The target's Defense.")]
    score: Annotated[
        Score | None, caption("Score", "Spend Stamina on any miss, to put this in the die's place.")
    ] = None

    def chances(self) -> scene.Chances:
        reading = roll_odds.to_hit(Options())

        def spends(roll: Roll) -> bool:
            return self.score is not None and reading.judge(roll, self.defense) == "miss"

        rolls = roll_odds.every_roll(Options(), self.bonus, self.score or 0, spends)
        return roll_odds.judged(rolls, reading, self.defense)


def of_command(draft: Draft, actor: Actor, command: Command) -> Iterator[Odds]:
    match command:
        case cmd.Attack() | cmd.OneOff() | cmd.UsePower() | cmd.Stanch():
            yield from _of_order(
                draft, actor, scene.commanded(draft, actor, command.combatant), command
            )
        case cmd.OrderBatch(combatants, "engage", target):
            scene.require_gm(actor)
            for who in (
                scene.known(draft.state, actor, key) for key in combatants[:MOST_IN_A_BATCH]
            ):
                order = engagement(draft.state, who, cmd.Engage(combatant=who.id, target=target))
                yield from _of_order(draft, actor, who, order)
        case cmd.CallCheck(check, dc, combatant, disclosure):
            scene.require_gm(actor)
            for who in scene.one_or_party(draft.state, GM, combatant):
                yield from _of_check(draft, actor, who, p.ToPass(check, dc, disclosure))
        case cmd.CallSave(save, dc, combatant, disclosure):
            scene.require_gm(actor)
            for who in scene.one_or_party(draft.state, GM, combatant):
                threat = p.Threat(None, who.id, "The danger", save, dc, disclosure, 0, False)
                yield from _of_threat(draft, actor, threat)
        case cmd.Rest(healer) if healer:
            scene.require_gm(actor)
            who = scene.known(draft.state, actor, healer)
            trial = healing.healing_check(draft.state, who, p.ToNurse(()))
            yield from roll_odds.of_trial(draft, actor, trial, f"{who.name}: Healing")


def of_answer(draft: Draft, actor: Actor, prompt: Prompt[Any], answer: Answer) -> Iterator[Odds]:
    fight, waiting = draft.state, prompt.resume
    if isinstance(waiting, p.Unsettled):
        for check in numbers.CHECKS:
            if answer.reply == "check" and check == answer.text.strip().casefold():
                stake = p.ToPass(check, answer.number, "secret_dc")
                yield from _of_check(
                    draft, actor, scene.known(fight, actor, waiting.combatant), stake
                )
        return
    trial = waiting.trial
    who = scene.known(fight, actor, trial.combatant)
    if isinstance(trial.stake, p.ToHit):
        scene.known(fight, actor, trial.stake.blow.target)
    if isinstance(waiting, p.Unrolled):
        yield from roll_odds.of_trial(draft, actor, trial, who.name)
    elif answer.reply == "spend" and stamina_of(who):
        rolls = roll_odds.spent_on(
            fight.options, waiting.roll, who.sheet.scores.score(trial.ability)
        )
        yield roll_odds.odds_of(fight, actor, trial, "With 1 Stamina", rolls)
    else:
        yield roll_odds.odds_of(fight, actor, trial, "As rolled", {waiting.roll: Fraction(1)})


def _of_order(draft: Draft, actor: Actor, who: Combatant, order: cmd.Action) -> Iterator[Odds]:
    """The move comes first, since it settles whether a weapon is swung or thrown."""
    orders.check(draft.state, actor, who, order)
    if (aim := turns.aim_of(draft.state, order)) is None:
        return
    if not turns.takes_only_the_move(order) and draft.state.phase == "fighting":
        turns.take_position(draft, order)
    fight, who = draft.state, draft.state.combatants[who.id]
    targets, power = turns.in_reach(fight, who, aim), None
    match order:
        case cmd.Attack() | cmd.OneOff(roll="attack"):
            for blow in turns.blows_of(who, order):
                if trial := attacks.swing(draft, blow):
                    target = fight.combatants[blow.target]
                    title = f"{blow.weapon.name} at {target.name}"
                    for odds in roll_odds.of_trial(draft, actor, trial, title):
                        yield scene.odds_about(target, odds)
        case cmd.Stanch(target=patient):
            trial = healing.healing_check(fight, who, p.ToStanch(patient))
            yield from roll_odds.of_trial(draft, actor, trial, "Healing")
        case cmd.OneOff():
            power = one_offs.as_power(order)
        case cmd.UsePower():
            power = who.sheet.power(order.power)
    for threat in turns.threats_of(fight, who, power, targets) if power else ():
        yield from _of_threat(draft, actor, threat)


def _of_threat(draft: Draft, actor: Actor, threat: p.Threat) -> Iterator[Odds]:
    target = draft.state.combatants[threat.target]
    return (scene.odds_about(target, odds) for odds in _rolls_for(draft, actor, threat))


def _rolls_for(draft: Draft, actor: Actor, threat: p.Threat) -> Iterator[Odds]:
    options, target = draft.state.options, draft.state.combatants[threat.target]
    title = f"{threat.name} at {target.name}"
    if options.saves == "static" and threat.source is None:
        potency, save = saves.potency_and_save(draft, threat)
        reading = roll_odds.to_meet(options, threat.save.title(), ("resisted", "takes hold"))
        yield _unaided(options, title, potency.value, reading, save.value)
    elif threat.disclosure == "secret":
        bonus = numbers.sum_of(numbers.save_terms(target.sheet, threat.save))
        yield _unaided(options, title, bonus, roll_odds.to_meet(options, "DC"), threat.dc)
    elif trial := saves.threaten(draft, threat):
        yield from roll_odds.of_trial(draft, actor, trial, title)


def _of_check(draft: Draft, actor: Actor, who: Combatant, stake: p.ToPass) -> Iterator[Odds]:
    options, title = draft.state.options, f"{who.name}: {stake.check.title()}"
    terms = numbers.check_terms(who.sheet, stake.check)
    if stake.disclosure == "secret":
        yield _unaided(
            options, title, numbers.sum_of(terms), roll_odds.to_meet(options, "DC"), stake.dc
        )
    else:
        trial = p.Trial(who.id, "check", numbers.CHECKS[stake.check], terms, stake, None)
        yield from roll_odds.of_trial(draft, actor, trial, title)


def _unaided(
    options: Options, title: str, bonus: int, reading: roll_odds.Reading, against: int
) -> Odds:
    """A roll of the GM's, which takes no Stamina and no bonus."""
    found = roll_odds.judged(roll_odds.every_roll(options, bonus, 0), reading, against)
    return scene.plain_odds(
        f"{title}, d20{bonus:+} against {reading.target} {against}", found, reading.good
    )


ODDS = scene.Reckoner(command=of_command, answer=of_answer, question=Question)
