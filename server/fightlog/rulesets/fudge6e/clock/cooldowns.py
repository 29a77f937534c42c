"""Being ready, and how long it takes to be ready again."""

from typing import Literal

from msgspec.structs import replace

from fightlog.rulesets.fudge6e.events import CooldownStarted, Delayed, Waited
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Feature, Sheet, Weapon
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import afflict, commanded, mention, require_fighting, require_standing
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

Cooldown = Literal["main", "reaction"]


def recovery_of(sheet: Sheet, weapon: Weapon) -> Total:
    """F6-12: each feature takes its ticks off, but none below its own minimum."""
    recovery = Total.of(Term(weapon.name, weapon.recovery_ticks, "F6-9"))
    for feature in _features_for(sheet, weapon):
        times = sheet.level // feature.every_levels if feature.every_levels else 1
        ticks_off = min(feature.ticks_off * times, recovery.value - feature.minimum_ticks)
        if ticks_off > 0:
            recovery = recovery.plus(Term(feature.name, -ticks_off, "F6-12"))
    return recovery


def flurry_of(sheet: Sheet, weapon: Weapon) -> int:
    """How many attacks one action can make (F6-12)."""
    return 1 + sum(feature.extra_attacks for feature in _features_for(sheet, weapon))


def _features_for(sheet: Sheet, weapon: Weapon) -> list[Feature]:
    return [feature for feature in sheet.features if feature.hands in (None, weapon.hands)]


def is_ready(fight: Fight, who: Combatant) -> bool:
    status = fight.rules.of(who.id)
    return status.ready_at <= fight.now and status.casting is None


def is_asked(fight: Fight, who: Combatant) -> bool:
    """Whether a question about this character is open, to its player or to the GM."""
    return any(prompt.resume.combatant == who.id for prompt in fight.prompts.values())


def may_act(fight: Fight, who: Combatant) -> bool:
    return is_ready(fight, who) and not is_asked(fight, who)


def may_react(fight: Fight, who: Combatant) -> bool:
    """F6-13"""
    if fight.options.reactions == "shared":
        return is_ready(fight, who)
    return fight.rules.of(who.id).reacts_at <= fight.now


def undecided(fight: Fight) -> list[str]:
    """The characters who could act, and have chosen neither to wait nor to go somewhere."""
    return [
        who.id
        for who in fight.standing("party")
        if fight.phase == "fighting"
        and may_act(fight, who)
        and fight.rules.of(who.id).waits_until <= fight.now
        and (who.id not in fight.rules.courses or who.condition(ROOTED))
    ]


def character(draft: Draft, actor: Actor, combatant: str) -> Combatant:
    """The standing character that a command in a fight is for."""
    require_fighting(draft.state)
    who = commanded(draft, actor, combatant)
    if who.side == "foes":
        raise Refusal(
            "illegal", "Foes take no turns. They do harm only when a player's roll falls short."
        )
    require_standing(who)
    return who


def require_ready(fight: Fight, who: Combatant) -> None:
    """F6-9"""
    if is_asked(fight, who):
        raise Refusal("out_of_turn", f"A question about {mention(who.id)} has to be settled first.")
    if not is_ready(fight, who):
        at = fight.rules.of(who.id).ready_at
        raise Refusal("out_of_turn", f"{mention(who.id)} can only move until tick {at}.")


def wait(draft: Draft, who: Combatant, ticks: int) -> None:
    """F6-8: the character stays ready, but the table stops expecting them to act."""
    require_ready(draft.state, who)
    draft.record(Waited(who.id, draft.state.now + ticks))


def cool_down(draft: Draft, combatant: str, recovery: Total, reacting: bool) -> Cooldown:
    """Start the cooldown that an action or a reaction uses (F6-9, F6-13), and say which."""
    fight = draft.state
    cooldown: Cooldown = "main"
    if reacting and fight.options.reactions == "separate":
        cooldown = "reaction"
        recovery = Total.of(Term("reaction", fight.options.reaction_ticks, "F6-13"))
    draft.record(CooldownStarted(combatant, cooldown, recovery, fight.now + recovery.value))
    return cooldown


def delay(draft: Draft, combatant: str, ticks: Total) -> None:
    """F6-4. A spell being cast lands later too (F6-11), and a root held lasts longer (F6-14)."""
    fight = draft.state
    was_ready_at = fight.rules.of(combatant).ready_at
    ready_at = max(fight.now, was_ready_at) + ticks.value
    draft.record(Delayed(combatant, ticks, ready_at))
    for foe in fight.standing("foes"):
        root = foe.condition(ROOTED)
        if root and (root.source, root.ends_at) == (combatant, was_ready_at):
            afflict(draft, foe.id, replace(root, ends_at=ready_at))
