"""Saves, static or rolled, and what follows from them (AN-2)."""

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.damage import hurt, inflict
from fightlog.rulesets.afternext.combat.stakes import is_open
from fightlog.rulesets.afternext.sheet.numbers import DC_OVER_BONUS, save_terms, static_save
from fightlog.rulesets.afternext.sheet.sheet import SAVES
from fightlog.rulesets.afternext.state import Draft
from fightlog.scene import meets, take_bonuses
from fightlog_schemas.base import GM
from fightlog_schemas.terms import Term, Total


def threaten(draft: Draft, threat: p.Threat) -> p.Trial | None:
    """The roll that a combatant must make. What the GM rolls is settled at once."""
    fight, secret = draft.state, threat.disclosure == "secret"
    target = fight.combatants.get(threat.target)
    if target is None or (threat.source and threat.source not in fight.combatants):
        return None
    if fight.options.saves == "rolled":
        terms = save_terms(target.sheet, threat.save)
        if secret:
            settle(draft, threat, draft.dice.roll("d20", target.id, "secret").plus(*terms), None)
            return None
        dc = threat.dc if threat.disclosure == "open" else None
        return p.Trial(target.id, "save", SAVES[threat.save], terms, p.ToResist(threat), dc)

    potency, save = potency_and_save(draft, threat)
    if threat.source is None:
        total = draft.dice.roll("d20", GM.seat, "secret" if secret else "hazard").plus(potency)
        settle(draft, threat, total, save)
        return None
    against = save.value if is_open(fight, target) else None
    stake = p.ToOvercome(threat, save)
    return p.Trial(threat.source, "power", threat.ability, (potency,), stake, against)


def potency_and_save(draft: Draft, threat: p.Threat) -> tuple[Term, Total]:
    """With static saves: what the threat adds to its d20, and the number that it must meet."""
    target = draft.state.combatants[threat.target]
    # A bonus that vanished from a card would betray a secret roll.
    bonuses = () if threat.disclosure == "secret" else take_bonuses(draft, target.id, "save")
    potency = Term(f"DC {threat.dc} - {DC_OVER_BONUS}", threat.dc - DC_OVER_BONUS, "AN-2")
    return potency, static_save(target.sheet, threat.save).plus(*bonuses)


def settle(draft: Draft, threat: p.Threat, total: Total, static: Total | None) -> None:
    ties_succeed = draft.state.options.ties_succeed
    if static is None:
        saved = meets(total.value, threat.dc, ties_succeed)
    else:
        saved = not meets(total.value, static.value, ties_succeed)
    draft.record(ev.SaveSettled(threat, total, static, saved))
    if threat.damage and (threat.half or not saved):
        damage = Total.of(Term(threat.name, threat.damage, "AN-2"))
        if saved:
            damage = damage.plus(Term("saved for half", threat.damage // 2 - threat.damage, "AN-2"))
        hurt(draft, threat.target, "vitality", damage, threat.source)
    if threat.condition and not saved:
        inflict(draft, threat.target, threat.condition, threat.rounds, threat.source)
