"""Attacking a foe: its TN, the odds, and the command."""

from msgspec.structs import replace

from fightlog import effects, scene
from fightlog.rulesets.fudge6e.clock import cooldowns
from fightlog.rulesets.fudge6e.combat import reach, rolls
from fightlog.rulesets.fudge6e.commands import Attack, MarkOneOnOne
from fightlog.rulesets.fudge6e.events import OneOnOneMarked
from fightlog.rulesets.fudge6e.sheet.definitions import NO_DAMAGE, of_weapon
from fightlog.rulesets.fudge6e.sheet.library import weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import Weapon
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.rulesets.fudge6e.tasks import Recover
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.effects import definitions as steps
from fightlog_schemas.effects.work import Use
from fightlog_schemas.offers import Field
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

SPEND = "pool_spend"
"""The value by which a command tells its attack rolls what to spend."""


def target_number(fight: Fight, who: Combatant, foe: Combatant, foreseen: bool = False) -> Total:
    """F6-17. A TN that is only `foreseen` does not tell that a secret count is down to one."""
    sheet = foe.sheet
    tn = Total.of(Term("TN", sheet.tn, "F6-15"))
    if sheet.one_on_one_tn is None:
        return tn
    marked_at = fight.rules.of(who.id).one_on_one.get(foe.id)
    countable = not foreseen or foe.secrecy.health == "exact"
    if marked_at or (sheet.horde and countable and foe.gauges[sheet.health].value == 1):
        return tn.plus(Term("one-on-one", sheet.one_on_one_tn - sheet.tn, "F6-17", marked_at))
    return tn


def attack_odds(
    fight: Fight, who: Combatant, foe: Combatant, weapon: Weapon, foreseen: bool = True
) -> rolls.SpendOdds:
    action = of_weapon(weapon)
    (step,) = action.do
    assert isinstance(step, steps.Attack)
    roll = effects.attack_roll(
        fight, Use(weapon.name, who.id, who.id, tags=action.tags), step, foe.id
    )
    tn = target_number(fight, who, foe, foreseen)
    return rolls.spend_odds(fight, who, weapon.skill, tn, roll.moment)


def attack_dice(fight: Fight, who: Combatant, weapon: Weapon) -> tuple[Field, ...]:
    if weapon.damage == NO_DAMAGE:
        return rolls.dice_field(who)
    damage = "4dF" if fight.options.damage == "fudge" else weapon.damage
    return rolls.dice_field(who, f"4dF, then {damage} on a success")


def attack(draft: Draft, actor: Actor, command: Attack) -> None:
    who = cooldowns.character(draft, actor, command.combatant)
    fight = draft.state
    weapon = scene.look_up(weapons_of(who.sheet), command.weapon, "weapon on that sheet")
    foe = scene.known(fight, actor, command.target)
    cooldowns.require_ready(fight, who)
    reach.require_target(fight, who, foe, "foes", weapon.reach_spaces)
    rolls.require_points(fight, who, weapon.skill, command.spend)
    attacks = cooldowns.flurry_now(fight, who, weapon) if command.flurry else 1
    if command.flurry and attacks == 1:
        raise Refusal("illegal", f"{scene.mention(who.id)} has no flurry with {weapon.name}.")

    scene.parse(weapon.damage, draft.limits)
    scene.refuse_if(why_not_use(fight, who, action := of_weapon(weapon)), who, "out_of_turn")

    scene.begin_action(draft, who.id)
    flurry = replace(action, do=action.do * attacks)
    recover = Recover(who.id, cooldowns.recovery_now(fight, who, weapon))
    taking = take(draft, who, flurry, foe.id, command.spend)
    effects.perform(draft, [*taking, recover, *effects.after_action(fight, who.id)])


def why_not_use(fight: Fight, who: Combatant, action: steps.Definition) -> str | None:
    return effects.why_not_use(fight, who, effects.source_for(fight, who, action))


def take(
    draft: Draft, who: Combatant, action: steps.Definition, target: str, spend: int
) -> effects.Tasks:
    """The work of a weapon or a spell, but for its recovery."""
    source = effects.source_for(draft.state, who, replace(action, values={SPEND: str(spend)}))
    return effects.use_action(draft, who, source, effects.Aim((target,)))


def mark_one_on_one(draft: Draft, command: MarkOneOnOne) -> None:
    """F6-17"""
    who = scene.known(draft.state, GM, command.combatant)
    horde = scene.known(draft.state, GM, command.horde)
    if who.side != "party":
        raise Refusal("illegal", f"{scene.mention(who.id)} is not in the party.")
    if horde.side != "foes" or horde.sheet.one_on_one_tn is None:
        raise Refusal("illegal", f"{scene.mention(horde.id)} is no foe with a one-on-one TN.")
    scene.mark_as_ruling(draft)
    draft.record(OneOnOneMarked(who.id, horde.id, command.one_on_one))
