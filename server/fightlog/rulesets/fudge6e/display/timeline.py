"""The timeline and the notices."""

from collections.abc import Iterator

from fightlog.rulesets.fudge6e.clock.cooldowns import undecided
from fightlog.rulesets.fudge6e.combat import legendary, saves
from fightlog.rulesets.fudge6e.display.lines import course_in_words
from fightlog.rulesets.fudge6e.sheet.library import PHRASES
from fightlog.rulesets.fudge6e.state import Combatant, Fight
from fightlog.rulesets.fudge6e.tasks import FudgeRoll, asked_in
from fightlog.scene import Account, Due, Situation, mention, open_stakes


def situation(fight: Fight) -> Situation:
    rolls = (one for one in map(asked_in, fight.prompts.values()) if isinstance(one, FudgeRoll))
    terms = ((r.combatant, f": {saves.call_in_words(r, f', TN {r.tn.value}')}") for r in rolls)
    stakes = tuple(open_stakes(fight, terms))
    if fight.phase != "fighting":
        label = "Before the fight" if fight.phase == "preparing" else "After the fight"
        return Situation(label, notices=stakes)
    # The sort is stable, so those due on one tick stay in the order that they joined (ALL-5).
    due = sorted(_due(fight), key=lambda entry: entry.at or 0)
    notices = *stakes, *_notices(fight)
    return Situation(f"Tick {fight.now}", tuple(due), notices, tuple(undecided(fight)))


def _due(fight: Fight) -> Iterator[Due]:
    for who in fight.standing():
        course = fight.rules.courses.get(who.id)
        if who.side == "party":
            moving = f", and {course_in_words(course)}" if course else ""
            at = max(fight.now, fight.rules.of(who.id).ready_at)
            yield Due(who.id, at, _doing(fight, who) + moving)
        elif course:
            yield Due(who.id, fight.now + 1, course_in_words(course), "side")
    for due in legendary.recurrences(fight):
        yield Due(due.combatant, max(fight.now, due.due_at), f"unleashes {due.action}", "gm")


def _doing(fight: Fight, who: Combatant) -> str:
    status = fight.rules.of(who.id)
    is_waiting, can_react = status.waits_until > fight.now, status.reacts_at <= fight.now
    return PHRASES.say("doing", status, is_waiting=is_waiting, can_react=can_react)


def _notices(fight: Fight) -> Iterator[Account]:
    for foe in fight.standing("foes"):
        if foe.sheet.horde:
            left = foe.gauges[foe.sheet.health]
            text = f"{mention(foe.id)}: {left.value} of {left.maximum} {left.label} left."
            yield Account(text, foe.id, "public" if foe.secrecy.health == "exact" else "owner")
    for who in fight.standing("party"):
        for horde in fight.rules.of(who.id).one_on_one:
            if (marked := fight.combatants.get(horde)) and not marked.down:
                yield Account(f"{mention(who.id)} is one-on-one with {mention(horde)}.", horde)
