"""The parting blow at a foe as it steps away (F6-13)."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog import effects, scene
from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.clock.cooldowns import may_react, recovery_now
from fightlog.rulesets.fudge6e.combat import reach
from fightlog.rulesets.fudge6e.combat.attacks import attack_dice, attack_odds, take
from fightlog.rulesets.fudge6e.combat.questions import Question, spend_if_answered
from fightlog.rulesets.fudge6e.commands import BreakAway, SetPolicy
from fightlog.rulesets.fudge6e.sheet.definitions import as_reaction, of_weapon
from fightlog.rulesets.fudge6e.sheet.library import weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Weapon
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.rulesets.fudge6e.tasks import HoldBack, Reacting, Recover, Step
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import SheetChanged


def require_unrooted(fight: Fight, who: Combatant) -> None:
    """F6-14"""
    if not effects.can(fight, who, "move"):
        why = "is rooted, and cannot move" if who.condition(ROOTED) else "cannot move"
        raise Refusal("illegal", f"{scene.mention(who.id)} {why}.")


def set_policy(draft: Draft, actor: Actor, command: SetPolicy) -> None:
    who = scene.commanded(draft, actor, command.combatant)
    draft.record(SheetChanged(who.id, replace(who.sheet, reacts=command.reacts)))


def provoke(draft: Draft, before: Fight, movers: Iterable[str]) -> None:
    """Ask those whose reach a foe has just left by its own steps."""
    after = draft.state
    foes = reach.placed(
        before.combatants[one] for one in movers if after.combatants[one].side == "foes"
    )
    for who in after.standing("party"):
        if not (foes and may_react(after, who) and (held := _melee_weapons(who))):
            continue
        stood, longest = before.combatants[who.id], max(one.reach_spaces for one in held)
        for was in reach.within(after, stood, reach.ranges(stood, foes), longest):
            now = after.combatants[was.id]
            weapons = [
                weapon
                for weapon in held
                if reach.reaches(after, stood, was, weapon.reach_spaces)
                and not any(
                    reach.reaches(after, at, now, weapon.reach_spaces) for at in (stood, who)
                )
            ]
            if isinstance(was.place, tuple) and isinstance(now.place, tuple):
                _ask(draft, who, was.id, weapons, Step(was.place, now.place))


def break_away(draft: Draft, command: BreakAway) -> None:
    """ALL-7"""
    scene.require_fighting(draft.state)
    foe = scene.known(draft.state, GM, command.combatant)
    if foe.side != "foes":
        raise Refusal("illegal", "Only a foe draws reactions.")
    scene.require_standing(foe)
    require_unrooted(draft.state, foe)
    draft.record(ev.BrokeAway(foe.id))
    for who in reach.chosen_characters(draft.state, command.targets):
        _ask(draft, who, foe.id, _melee_weapons(who), None)


def _melee_weapons(who: Combatant) -> list[Weapon]:
    return [weapon for weapon in weapons_of(who.sheet).values() if not weapon.has("ranged")]


def _ask(draft: Draft, who: Combatant, foe: str, weapons: list[Weapon], step: Step | None) -> None:
    reacting = Reacting(who.id, foe, tuple(weapon.name for weapon in weapons), step)
    if question := reaction_question(draft.state, who, reacting):
        with scene.in_action(draft, None):
            scene.start_action(draft, who.id)
            spend_if_answered(draft, question, reacting)


def reaction_question(fight: Fight, who: Combatant, reacting: Reacting) -> Question | None:
    """An attack can cost wounds, so the default is to let the foe go."""
    foe = fight.combatants.get(reacting.target)
    if not (
        who.sheet.reacts and foe and may_react(fight, who) and effects.can(fight, who, "attack")
    ):
        return None
    if foe.down or not reach.is_exposed(fight, foe) or not _is_leaving(fight, foe, reacting.step):
        return None
    replies = [Reply("pass", "Let it go", weight=0.1)]
    for number, name in enumerate(reacting.weapons):
        # An edit of the sheet may have taken it away since.
        if (weapon := weapons_of(who.sheet).get(name.casefold())) is None:
            continue
        odds = attack_odds(fight, who, foe, weapon)
        fields = *odds.spend_field("number"), *attack_dice(fight, who, weapon)
        weight = 1 - odds.risk(odds.advised)
        replies.append(Reply(f"strike/{number}", f"{name} ({odds.brief})", fields, weight))
    text = f"{scene.mention(foe.id)} is leaving the reach of {scene.mention(who.id)}. React?"
    return Question(text, tuple(replies), "F6-13") if len(replies) > 1 else None


def _is_leaving(fight: Fight, foe: Combatant, step: Step | None) -> bool:
    """It no longer is once somebody's root has stopped it, or the GM has put it elsewhere."""
    return foe.place == step.end if step else effects.can(fight, foe, "move")


def react(draft: Draft, task: Reacting) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if (question := reaction_question(fight, who, task)) is None:
        return []
    spend = spend_if_answered(draft, question, task)
    if spend is None or task.answer is None or task.answer.reply == "pass":
        return []
    weapon = weapon_for(who, task, task.answer.reply)
    scene.begin_action(draft, who.id, draft.action)
    draft.record(ev.Reacted(who.id))
    return [
        *take(draft, who, as_reaction(of_weapon(weapon)), task.target, spend),
        Recover(who.id, recovery_now(fight, who, weapon), reacting=True),
        *([HoldBack(task.target, task.step)] if task.step else []),
    ]


def weapon_for(who: Combatant, task: Reacting, reply: str) -> Weapon:
    return scene.look_up(
        weapons_of(who.sheet), task.weapons[int(reply.removeprefix("strike/"))], "weapon"
    )


def hold_back(draft: Draft, task: HoldBack) -> None:
    """F6-14: the blow fell as the foe set off, so it is where it stood, if that is still free."""
    fight, step, foe = draft.state, task.step, draft.state.combatants.get(task.target)
    if foe is None or foe.down or foe.place != step.end or effects.can(fight, foe, "move"):
        return
    others = scene.occupied(one for one in fight.combatants.values() if one.id != foe.id)
    if others.isdisjoint(scene.occupied([replace(foe, place=step.start)])):
        draft.record(ev.HeldBack(foe.id))
        scene.move(draft, {foe.id: step.start})
        if foe.id not in fight.rules.courses:
            draft.record(ev.SetOff(foe.id, ev.Course(square=step.end)))
