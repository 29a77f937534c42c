"""Casting a spell, and its landing (F6-11)."""

from msgspec.structs import replace

from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.clock.cooldowns import character, cool_down, may_react, require_ready
from fightlog.rulesets.fudge6e.combat import reach, rolls
from fightlog.rulesets.fudge6e.combat.attacks import (
    NO_DAMAGE,
    attack_dice,
    attack_odds,
    average_damage,
    strike,
)
from fightlog.rulesets.fudge6e.combat.penalties import prolong
from fightlog.rulesets.fudge6e.combat.questions import Question, ask_question
from fightlog.rulesets.fudge6e.commands import Cast
from fightlog.rulesets.fudge6e.sheet.library import look_up, weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import Sheet, Spell, Weapon, by_name
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import begin_action, in_action, known, mention, parse, resume_action
from fightlog_schemas.base import Actor, Side
from fightlog_schemas.combatants import Condition
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

MOST_TARGETS = 6


def as_weapon(sheet: Sheet, spell: Spell) -> Weapon:
    """The attack in a spell. One made with a weapon adds its damage to the best in the hand."""
    ticks = spell.casting_ticks or spell.recovery_ticks or 1
    if not spell.with_weapon:
        damage = spell.damage or NO_DAMAGE
        return Weapon(spell.name, damage, ticks, spell.skill, spell.reach_spaces, spell.damage_type)
    weapons = weapons_of(sheet).values()
    held = max(weapons, key=lambda weapon: (not weapon.has("ranged"), average_damage(weapon)))
    damage = f"{held.damage} + {spell.damage}" if spell.damage else held.damage
    return replace(held, name=spell.name, damage=damage, recovery_ticks=ticks)


def spell_targets(fight: Fight, who: Combatant, spell: Spell) -> list[Combatant]:
    if spell.target == "self":
        return [who]
    return reach.targets_of(fight, who, _side(spell), as_weapon(who.sheet, spell).reach_spaces)


def _side(spell: Spell) -> Side:
    return "foes" if spell.target == "foe" else "party"


def cast(draft: Draft, actor: Actor, command: Cast) -> None:
    who = character(draft, actor, command.combatant)
    spell = look_up(by_name(who.sheet.spells), command.spell, "spell on that sheet")
    begin_casting(draft, who, spell, known(draft.state, actor, command.target), command.spend)


def begin_casting(
    draft: Draft, who: Combatant, spell: Spell, target: Combatant, spend: int
) -> None:
    fight, weapon = draft.state, as_weapon(who.sheet, spell)
    parse(weapon.damage, draft.limits)
    if not spell.reaction:
        require_ready(fight, who)
    elif not may_react(fight, who):
        raise Refusal("out_of_turn", f"{mention(who.id)} cannot react yet.")
    if spell.target == "self" and target.id != who.id:
        raise Refusal("illegal", f"{spell.name} works only on its caster.")
    reach.require_target(fight, who, target, _side(spell), weapon.reach_spaces)
    if spend and (spell.target != "foe" or spell.casting_ticks):
        raise Refusal(
            "illegal", f"{spell.name} makes no roll now, so there is nothing to spend on."
        )
    rolls.require_points(fight, who, weapon.skill, spend)

    begin_action(draft, who.id)
    if spell.reaction:
        draft.record(ev.Reacted(who.id))
    elif spell.casting_ticks:
        lands_at = fight.now + spell.casting_ticks
        draft.record(ev.CastBegun(who.id, target.id, spell, lands_at, draft.action))
        return
    recovery = Total.of(Term(spell.name, weapon.recovery_ticks, "F6-11"))
    take_effect(draft, who, target.id, spell, spend, recovery)


def take_effect(
    draft: Draft,
    who: Combatant,
    target: str,
    spell: Spell,
    spend: int,
    recovery: Total | None = None,
) -> None:
    if spell.target == "foe":
        weapon = as_weapon(who.sheet, spell)
        if strike(draft, who.id, target, weapon, spend, recovery, spell.reaction) == "failure":
            return
    else:
        draft.record(ev.SpellCast(who.id, target, spell.name))
        if recovery:
            cool_down(draft, who.id, recovery, spell.reaction)
    if spell.condition and not draft.state.combatants[target].down:
        prolong(draft, target, Condition(spell.condition, draft.state.now + spell.duration_ticks))
        if spell.bonus:
            draft.record(ev.Enchanted(target, spell.condition, spell.bonus))


def land_casts(draft: Draft) -> None:
    """Complete each cast that is due. An attack in one waits for its caster to roll."""
    for who in draft.state.combatants.values():
        status = draft.state.rules.of(who.id)
        if status.casting and (status.ready_at <= draft.state.now or who.down):
            with in_action(draft, None):
                resume_action(draft, status.casting.action)
                _land(draft, who, status.casting.target, status.casting.spell)


def _land(draft: Draft, who: Combatant, target: str, spell: Spell) -> None:
    fight, landing = draft.state, ev.Landing(who.id, target, spell)
    if who.down:
        draft.record(ev.CastLost(who.id, spell.name, "fell"))
    elif spell.target == "foe" and (question := landing_question(fight, who, landing)):
        draft.record(ev.CastCompleted(who.id, spell.name))
        ask_question(draft, question, landing)
    elif any(one.id == target for one in spell_targets(fight, who, spell)):
        draft.record(ev.CastCompleted(who.id, spell.name))
        take_effect(draft, who, target, spell, 0)
    else:
        draft.record(ev.CastLost(who.id, spell.name, "no_target"))


def landing_question(fight: Fight, who: Combatant, landing: ev.Landing) -> Question | None:
    """The foe that it was meant for comes first, but the caster may turn it on another."""
    spell, weapon = landing.spell, as_weapon(who.sheet, landing.spell)
    foes = sorted(spell_targets(fight, who, spell), key=lambda foe: foe.id != landing.target)
    replies: list[Reply] = []
    for foe in foes[:MOST_TARGETS]:
        odds = attack_odds(fight, who, foe, weapon)
        fields = *odds.spend_field("number"), *attack_dice(fight, who, weapon)
        label = f"{mention(foe.id)} ({odds.brief})"
        replies.append(Reply(foe.id, label, fields, weight=0 if replies else 1))
    if not replies:
        return None
    text = f"{mention(who.id)} completes {spell.name}. Whom does it strike?"
    return Question(text, (*replies, Reply("pass", "Nobody", weight=0)), "F6-11")
