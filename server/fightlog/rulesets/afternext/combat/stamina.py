"""The choice to spend Stamina on a d20 (AN-3 to AN-6)."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock.turn_order import lurks
from fightlog.rulesets.afternext.combat import stakes
from fightlog.rulesets.afternext.combat.formulas import Roll, with_stamina
from fightlog.rulesets.afternext.combat.trials import Trial
from fightlog.rulesets.afternext.sheet.library import PHRASES
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog.scene import faces, lose, mention
from fightlog_schemas.prompts import Reply
from fightlog_schemas.terms import Die, Term, Total

_BEST_REROLL = Die(20, 20)
_LOW_FACE = 7
"""A bot that cannot see its target number takes a face this low for a failure."""


def stamina_of(who: Combatant) -> int:
    return who.gauges["stamina"].value


def pay(draft: Draft, combatant: str, cost: int, what: str, rule: str) -> None:
    if cost:
        lose(draft, combatant, "stamina", Total.of(Term(what, cost, rule)))


def call_for_die(draft: Draft, who: Combatant, trial: Trial, dice: str) -> None:
    """Wait for a player who rolls their own dice."""
    question = f"{mention(who.id)} must roll {_occasion(trial)}{_against(draft.state, trial)}."
    effects.ask(draft, who.id, question, [Reply("roll", "Roll", (faces(dice),))], trial)


def consider(draft: Draft, who: Combatant, trial: Trial, rolled: Roll) -> Roll | None:
    """The roll as it finally stands, or None while its Stamina choice is with a person."""
    spend = who.sheet.policy.spend
    if not stamina_of(who) or spend == "never" or not _could_help(draft.state, who, trial, rolled):
        return rolled
    if spend == "ask":
        _ask(draft, who, trial, rolled)
        return None
    agrees = agrees_to_spend(who, rolled.total.natural)
    return spend_on(draft, who, trial, rolled) if agrees else rolled


def agrees_to_spend(who: Combatant, natural: int) -> bool:
    """Whether a policy of spending unasked covers this face."""
    return natural <= who.sheet.policy.up_to and stamina_of(who) > who.sheet.policy.reserve


def spend_on(draft: Draft, who: Combatant, trial: Trial, rolled: Roll) -> Roll:
    """The roll stands as it is if the Stamina has gone since the question was put."""
    if not stamina_of(who):
        return rolled
    rerolls = draft.state.options.stamina_spend == "reroll"
    second = draft.dice.throw(20, who.id, "reroll") if rerolls else _BEST_REROLL
    raised = improved(draft.state, who, trial, rolled, second)
    draft.record(ev.StaminaSpent(who.id, rolled.total, raised.total))
    pay(draft, who.id, 1, "a better roll", "AN-4")
    return raised


def score_for(fight: Fight, who: Combatant, trial: Trial) -> int:
    return who.sheet.scores.score(stakes.d20_of(fight, trial).ability)


def improved(
    fight: Fight, who: Combatant, trial: Trial, rolled: Roll, second: Die = _BEST_REROLL
) -> Roll:
    return with_stamina(fight.options, rolled, score_for(fight, who, trial), second)


def _could_help(fight: Fight, who: Combatant, trial: Trial, rolled: Roll) -> bool:
    """A secret target number plays no part in it, so being asked tells nothing (AN-6)."""
    best = improved(fight, who, trial, rolled)
    if best.total.value <= rolled.total.value:
        return False
    if stakes.told_number(fight, trial) is None:
        return True
    return stakes.outcome(fight, trial, rolled) != stakes.outcome(fight, trial, best)


def _ask(draft: Draft, who: Combatant, trial: Trial, rolled: Roll) -> None:
    fight, total = draft.state, rolled.total
    best = improved(fight, who, trial, rolled).total.value
    against = stakes.told_number(fight, trial)
    failing = total.natural <= _LOW_FACE if against is None else total.value < against
    worth_it = failing and best - total.value >= 5 and stamina_of(who) > 2
    if fight.options.stamina_spend == "reroll":
        spend = Reply("spend", "Spend 1 Stamina to reroll", (faces("d20"),), float(worth_it))
    else:
        spend = Reply("spend", f"Spend 1 Stamina to make it {best}", (), float(worth_it))
    question = (
        f"{mention(who.id)} rolls {_occasion(trial)}: {total.natural} on the die, "
        f"{total.value} in all{_against(fight, trial)}. Spend 1 of {stamina_of(who)} Stamina?"
    )
    draft.record(ev.StaminaOffered(who.id, trial.purpose, total))
    replies = Reply("keep", f"Keep {total.value}"), spend
    waiting = replace(trial, undecided=rolled)
    effects.ask(draft, who.id, question, replies, waiting, rule="AN-4", holds=not lurks(who))


def _occasion(trial: Trial) -> str:
    test = (stakes.save_of if trial.purpose == "save" else stakes.check_of)(trial).title()
    return PHRASES.say(
        "occasion", trial.moment, purpose=trial.purpose, name=trial.use.name, test=test
    )


def _against(fight: Fight, trial: Trial) -> str:
    against = stakes.told_number(fight, trial)
    return "" if against is None else f", against {against}"
