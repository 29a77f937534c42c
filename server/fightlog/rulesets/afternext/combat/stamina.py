"""Rolling a d20, and the choice to spend Stamina on it (AN-3 to AN-6)."""

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock.turn_order import lurks
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.formulas import Roll, with_stamina
from fightlog.rulesets.afternext.combat.stakes import outcome
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog.scene import ask, faces, lose, mention, roll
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


def call_for_die(draft: Draft, trial: p.Trial) -> None:
    """Wait for a player who rolls their own dice."""
    question = f"{mention(trial.combatant)} must roll {_occasion(trial)}{_against(trial)}."
    replies = [Reply("roll", "Roll", (faces("d20"),))]
    ask(draft, trial.combatant, question, replies, p.Unrolled(trial))


def roll_for(draft: Draft, trial: p.Trial) -> Roll | None:
    """The roll as it finally stands, or None while its Stamina choice is with a person."""
    total = roll(draft, trial.combatant, trial.purpose, "d20", *trial.modifiers)
    rolled, who = Roll(total, total.natural), draft.state.combatants[trial.combatant]
    policy = who.sheet.policy
    if (
        not stamina_of(who)
        or policy.spend == "never"
        or not _could_help(draft.state, trial, rolled)
    ):
        return rolled
    if policy.spend == "ask":
        _ask(draft, who, trial, rolled)
        return None
    return spend_on(draft, trial, rolled) if agrees_to_spend(who, total.natural) else rolled


def agrees_to_spend(who: Combatant, natural: int) -> bool:
    """Whether a policy of spending unasked covers this face."""
    return natural <= who.sheet.policy.up_to and stamina_of(who) > who.sheet.policy.reserve


def spend_on(draft: Draft, trial: p.Trial, rolled: Roll) -> Roll:
    """The roll stands as it is if the Stamina has gone since the question was put."""
    fight, who = draft.state, draft.state.combatants[trial.combatant]
    if not stamina_of(who):
        return rolled
    rerolls = fight.options.stamina_spend == "reroll"
    second = draft.dice.throw(20, who.id, "reroll") if rerolls else _BEST_REROLL
    raised = improved(fight, trial, rolled, second)
    draft.record(ev.StaminaSpent(who.id, rolled.total, raised.total))
    pay(draft, who.id, 1, "a better roll", "AN-4")
    return raised


def improved(fight: Fight, trial: p.Trial, rolled: Roll, second: Die = _BEST_REROLL) -> Roll:
    score = fight.combatants[trial.combatant].sheet.scores.score(trial.ability)
    return with_stamina(fight.options, rolled, score, second)


def _could_help(fight: Fight, trial: p.Trial, rolled: Roll) -> bool:
    """A secret target number plays no part in it, so being asked tells nothing (AN-6)."""
    best = improved(fight, trial, rolled)
    if best.total.value <= rolled.total.value:
        return False
    if trial.against is None:
        return True
    as_it_is, at_best = (outcome(fight, trial.stake, r, trial.against) for r in (rolled, best))
    return as_it_is != at_best


def _ask(draft: Draft, who: Combatant, trial: p.Trial, rolled: Roll) -> None:
    fight, total = draft.state, rolled.total
    best = improved(fight, trial, rolled).total.value
    failing = total.natural <= _LOW_FACE if trial.against is None else total.value < trial.against
    worth_it = failing and best - total.value >= 5 and stamina_of(who) > 2
    if fight.options.stamina_spend == "reroll":
        spend = Reply("spend", "Spend 1 Stamina to reroll", (faces("d20"),), float(worth_it))
    else:
        spend = Reply("spend", f"Spend 1 Stamina to make it {best}", (), float(worth_it))
    question = (
        f"{mention(who.id)} rolls {_occasion(trial)}: {total.natural} on the die, "
        f"{total.value} in all{_against(trial)}. Spend 1 of {stamina_of(who)} Stamina?"
    )
    draft.record(ev.StaminaOffered(who.id, trial.purpose, total))
    replies = Reply("keep", f"Keep {total.value}"), spend
    resume = p.Undecided(trial, rolled)
    ask(draft, who.id, question, replies, resume, rule="AN-4", holds=not lurks(who))


def _occasion(trial: p.Trial) -> str:
    match trial.stake:
        case p.ToHit(blow):
            return f"to hit {mention(blow.target)}"
        case p.ToDefend(blow):
            return f"to fend off {mention(blow.attacker)}"
        case p.ToEndure():
            return "an Armor check"
        case p.ToOvercome(threat):
            return f"{threat.name} at {mention(threat.target)}"
        case p.ToResist(threat):
            return f"a {threat.save.title()} save"
        case p.ToPass(check):
            return check.title()
        case p.ToStanch() | p.ToNurse():
            return "Healing"


def _against(trial: p.Trial) -> str:
    return "" if trial.against is None else f", against {trial.against}"
