"""Seeing a roll through to its consequences, stopping wherever a person has to choose."""

from collections.abc import Sequence

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.combat import attacks, healing, saves, stakes, stamina
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.formulas import Roll
from fightlog.rulesets.afternext.commands import Disclosure
from fightlog.rulesets.afternext.sheet.numbers import CHECKS, check_terms
from fightlog.rulesets.afternext.sheet.sheet import Skill
from fightlog.rulesets.afternext.state import Combatant, Draft
from fightlog.scene import in_action, meets, new_part
from fightlog_schemas.creatures import Ability
from fightlog_schemas.terms import Total


def work_through(draft: Draft, work: Sequence[p.Work]) -> None:
    """The blows or threats of one action. Those after a question wait for its answer."""
    for index, item in enumerate(work):
        if draft.state.awaits_answer:
            draft.record(ev.Postponed(tuple(work[index:]), draft.action))
            return
        with in_action(draft, new_part(draft)):
            if isinstance(item, p.Blow):
                make_roll(draft, attacks.swing(draft, item))
            else:
                make_roll(draft, saves.threaten(draft, item))


def make_roll(draft: Draft, trial: p.Trial | None) -> None:
    if trial is None:
        return
    who = draft.state.combatants[trial.combatant]
    # The dice of one's own action can be entered with its command, unless that was sealed.
    own_action = isinstance(trial.stake, p.ToHit | p.ToOvercome | p.ToStanch)
    came_with_command = own_action and not draft.state.rules.revealed
    if who.sheet.policy.own_dice and who.player is not None and not came_with_command:
        stamina.call_for_die(draft, trial)
    else:
        _roll(draft, trial)


def resume_roll(draft: Draft, waiting: p.Unrolled | p.Undecided, reply: str) -> None:
    """Go on from an answer, unless someone whom the roll was about has left."""
    trial = waiting.trial
    if not all(who in draft.state.combatants for who in stakes.parties_to(trial)):
        draft.record(ev.Faltered(trial.combatant, "no_target"))
    elif isinstance(waiting, p.Unrolled):
        _roll(draft, trial)
    else:
        roll = stamina.spend_on(draft, trial, waiting.roll) if reply == "spend" else waiting.roll
        make_roll(draft, _conclude(draft, trial, roll))


def make_check(
    draft: Draft, who: Combatant, check: Skill | Ability, dc: int, disclosure: Disclosure
) -> None:
    """Nobody can spend Stamina on a secret roll, which they do not see (ALL-10, AN-4)."""
    terms, stake = check_terms(who.sheet, check), p.ToPass(check, dc, disclosure)
    if disclosure == "secret":
        _settle_check(draft, who.id, stake, draft.dice.roll("d20", who.id, "secret").plus(*terms))
    else:
        against = dc if disclosure == "open" else None
        make_roll(draft, p.Trial(who.id, "check", CHECKS[check], terms, stake, against))


def _roll(draft: Draft, trial: p.Trial) -> None:
    if roll := stamina.roll_for(draft, trial):
        make_roll(draft, _conclude(draft, trial, roll))


def _conclude(draft: Draft, trial: p.Trial, roll: Roll) -> p.Trial | None:
    match trial.stake:
        case p.ToHit(blow, defense):
            return attacks.meet_defense(draft, blow, roll, defense)
        case p.ToDefend(blow, attack):
            return attacks.land(draft, blow, attack, roll.total)
        case p.ToEndure(blow):
            attacks.check_armor(draft, blow, roll.total)
        case p.ToOvercome(threat, save):
            saves.settle(draft, threat, roll.total, save)
        case p.ToResist(threat):
            saves.settle(draft, threat, roll.total, None)
        case p.ToPass() as stake:
            _settle_check(draft, trial.combatant, stake, roll.total)
        case p.ToStanch(patient):
            healing.stanch(draft, trial.combatant, patient, roll.total)
        case p.ToNurse(patients):
            healing.nurse(draft, trial.combatant, patients, roll.total)
    return None


def _settle_check(draft: Draft, combatant: str, stake: p.ToPass, total: Total) -> None:
    passed = meets(total.value, stake.dc, draft.state.options.ties_succeed)
    draft.record(ev.Checked(combatant, stake.check, total, stake.dc, stake.disclosure, passed))
