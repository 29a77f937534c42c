"""The story of a fight, line by line. The scene tells of gauges, falls and conditions."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.combat.one_offs import terms_in_words
from fightlog.rulesets.afternext.commands import Disclosure
from fightlog.rulesets.afternext.display.cards import knows_health, knows_targets, policy_in_words
from fightlog.rulesets.afternext.display.timeline import on_whom, order_in_words
from fightlog.rulesets.afternext.sheet.library import PHRASES
from fightlog.rulesets.afternext.state import Fight
from fightlog.scene import (
    Account,
    Audience,
    Happening,
    Working,
    attack,
    cued,
    save_or_check,
)
from fightlog_schemas.base import GM, Event
from fightlog_schemas.terms import Term, Total

tell = PHRASES.tell


def describe(event: Event, before: Fight, fight: Fight) -> Iterable[Account]:
    match event:
        case ev.Declared(orders) if fight.options.simultaneous:
            return (line for given in orders for line in tell(event, given.combatant))
        case ev.Declared():
            return ()
        case ev.Revealed(orders):
            each = (tell(event, o.combatant, order=order_in_words(fight, o)) for o in orders)
            return chain(tell(event, order=None), *each)
        case ev.DamageHeld(who, _, amount, source=source):
            damage = Working("Damage", amount, itemised=True, roller=source or GM.seat)
            return tell(event, who, damage)
        case ev.MoveTaken(who, to):
            located = fight.combatants[who].secrecy.presence == "shown"
            return tell(
                event, audience="public" if located else "owner", is_zone=isinstance(to, str)
            )
        case ev.BeganBleeding(who):
            return tell(event, audience=knows_health(fight.combatants[who]))
        case ev.MadeUp(order):
            return tell(
                event, order.combatant, name=order.name.strip(), terms=terms_in_words(order)
            )
        case ev.PowerUsed(who, name, targets):
            seen = tuple(target for target in targets if not fight.combatants[target].unseen)
            kinds = (
                one.damage_type for one in fight.combatants[who].sheet.powers if one.name == name
            )
            use = Happening("use", who, targets, name, damage_type=next(kinds, ""))
            return cued(tell(event, on_whom=on_whom(seen)), use)
        case ev.Recovered(who, second_wind=True):
            return cued(tell(event), Happening("use", who, name="a second wind"))
        case ev.Died(who):
            return cued(tell(event), Happening("death", on=(who,)))
        case ev.StaminaSpent(_, was, total):
            return tell(event, in_vain=was.value == total.value)
        case ev.PolicySet(_, policy):
            return tell(event, policy=policy_in_words(policy))
        case ev.Attacked():
            return _attack(event, fight)
        case ev.SaveSettled():
            return _save(event, knows_targets(fight.options))
        case ev.ArmorChecked(who, attacker, total, dc, protection, wounds):
            sums = (
                Working("Armor check", total),
                _dc(dc, "AN-17", attacker, knows_targets(fight.options)),
            )
            told = tell(event, who, *sums, *_harm("Wounds", wounds, fight, attacker, who))
            return cued(
                told, save_or_check("save", who, "Armor check", protection == "holds", attacker)
            )
        case ev.Checked(who, check, total, dc, disclosure, passed):
            sums = (
                Working(name := check.title(), total),
                _dc(dc, "ALL-10", who, _sees_dc(disclosure)),
            )
            told = tell(event, who, *sums, audience=_sees_roll(disclosure), check=name)
            return cued(told, save_or_check("check", who, name, passed))
        case ev.Tended(who, patient, total, passed):
            dc, rule = fight.options.house.healing_dc, "AN-11" if patient else "AN-12"
            told = tell(event, who, Working("Healing", total), _dc(dc, rule, who, "public"))
            return cued(told, save_or_check("check", who, "Healing", passed))
    return tell(event)


def _attack(event: ev.Attacked, fight: Fight) -> Iterator[Account]:
    """A foe's target numbers stay out of the text of any line, and go in guarded sums."""
    attacker, target, defense = event.attacker, event.target, event.defense
    sums = [Working("Attack", event.attack, attacker)]
    sums += [Working("Defense", defense, target, knows_targets(fight.options))] if defense else []
    sums += _harm("Damage", event.damage, fight, attacker, target)
    blow = attack(attacker, target, event.weapon, event.verdict)
    for one in fight.combatants[attacker].sheet.weapons:
        if one.name == event.weapon:
            blow = replace(
                blow, delivery="melee" if one.melee else "ranged", damage_type=one.damage_type
            )
    return cued(tell(event, target, *sums), blow if defense else replace(blow, against=None))


def _harm(
    label: str, harm: Total | None, fight: Fight, attacker: str, target: str
) -> Iterator[Working]:
    """Its terms hold the attacker's Strength and the target's soak, and a foe's are the GM's."""
    if harm is None:
        return
    by_foe, at_foe = (fight.combatants[who].side == "foes" for who in (attacker, target))
    if by_foe:
        yield Working(label, harm, attacker, "gm" if at_foe else "owner")
        return
    if at_foe and harm.dice and not fight.options.open_targets:
        yield Working("Crit die", Total.of(*(term for term in harm.terms if term.dice)), attacker)
    yield Working(label, harm, target, knows_targets(fight.options), itemised=True, roller=attacker)


def _save(event: ev.SaveSettled, targets: Audience) -> Iterator[Account]:
    threat, save = event.threat, event.threat.save.title()
    sees_dc = _sees_dc(threat.disclosure)
    if event.static is None:
        sums = Working(save, event.total), _dc(threat.dc, "AN-2", threat.target, sees_dc)
    else:
        # The threat's total is its face plus its DC less 12, so it is as secret as the DC.
        roller = GM.seat if threat.source in (None, threat.target) else threat.source
        attack = Working(
            "Attack", event.total, threat.target, sees_dc, itemised=True, roller=roller
        )
        sums = attack, Working(save, event.static, threat.target, targets)
    told = tell(event, threat.target, *sums, audience=_sees_roll(threat.disclosure), save=save)
    return cued(told, save_or_check("save", threat.target, save, event.saved, threat.source))


def _dc(dc: int, rule: str, about: str, audience: Audience) -> Working:
    return Working("DC", Total.of(Term("DC", dc, rule)), about, audience, itemised=True)


def _sees_roll(disclosure: Disclosure) -> Audience:
    return "gm" if disclosure == "secret" else "public"


def _sees_dc(disclosure: Disclosure) -> Audience:
    return "public" if disclosure == "open" else "gm"
