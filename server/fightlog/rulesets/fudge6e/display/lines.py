"""The story of a fight, line by line."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.combat.tiers import Tier
from fightlog.rulesets.fudge6e.sheet.library import PHRASES
from fightlog.rulesets.fudge6e.sheet.words import spell_in_words
from fightlog.rulesets.fudge6e.state import Fight
from fightlog.scene import (
    Account,
    Happening,
    Working,
    attack,
    counted,
    cued,
    listed,
    mention,
    save_or_check,
)
from fightlog_schemas.base import Event
from fightlog_schemas.scene_events import SheetChanged
from fightlog_schemas.terms import Term, Total
from fightlog_schemas.views import Tone

_TONES: dict[Tier, Tone] = {
    "strong": "great",
    "moderate": "good",
    "weak": "plain",
    "failure": "bad",
}
_tell = PHRASES.tell


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    match event:
        case ev.Attacked(who, foe, name, roll):
            blow = attack(who, foe, name, "miss" if roll.tier == "failure" else "hit")
            yield from _rolled(event, roll, blow)
        case ev.Opposed(who, foe, name, roll, "success" | "failure" as outcome):
            yield from _rolled(
                event, roll, save_or_check("save", foe, name, outcome == "success", who)
            )
        case ev.Opposed(who, foe, name, roll, outcome):
            yield from _rolled(event, roll, attack(foe, who, name, outcome))
        case ev.Tested(who, kind, skill, roll):
            yield from _rolled(event, roll, save_or_check(kind, who, skill, roll.tier != "failure"))
        case ev.DamageTested(who, roll):
            yield from _rolled(
                event, roll, save_or_check("check", who, "damage", roll.tier != "failure")
            )
        case ev.Delayed(who, ticks):
            casting, delay = after.rules.of(who).casting, counted(ticks.value, "tick")
            due = f"{casting.spell.name} lands" if casting else "ready"
            yield from _tell(event, who, _set_back(before, who, ticks), delay=delay, due=due)
        case SheetChanged(who, sheet):
            if sheet.reacts != before.combatants[who].sheet.reacts:
                yield from _tell(event, reacts=sheet.reacts)
        case ev.Unleashed(foe, name, targets):
            # About nobody, since those who must save hear of it even when they cannot see the foe.
            told = _tell(event, None if targets else foe, whom=_seen(after, targets))
            yield from cued(told, Happening("use", foe, targets, name, catches_all=True))
        case ev.MadeUp(who, spell):
            yield from _tell(
                event, terms=spell_in_words(after.combatants[who].sheet, spell, brief=True)
            )
        case ev.CastBegun(who, target, spell):
            on = "" if target == who else f" on {mention(target)}"
            yield from _tell(event, on=on, is_magic=spell in after.combatants[who].sheet.spells)
        case ev.SetOff(_, course):
            yield from _tell(event, course=course_in_words(course))
        case ev.Halted(who):
            yield from _tell(event, down=after.combatants[who].down)
        case ev.CalledFor(targets=targets):
            yield from _tell(event, whom=_seen(after, targets))
        case _:
            yield from _tell(event)


def course_in_words(course: ev.Course) -> str:
    if course.square:
        return f"heads for {course.square[0]}, {course.square[1]}"
    return f"closes on {mention(course.target or '')}"


def _rolled(event: Event, roll: ev.Roll, what: Happening) -> Iterator[Account]:
    """The three tests, each with the dice that count in it."""
    high, low = (tuple(d for d in roll.dice if (d.face < 0) == minus) for minus in (False, True))
    pluses = roll.modifier.plus(Term("pluses", roll.faces.count(1), "F6-1", dice=high))
    minuses = roll.modifier.plus(Term("minuses", -roll.faces.count(-1), "F6-1", dice=low))
    sums = (
        Working("With the pluses", pluses),
        Working("Alone", roll.modifier),
        Working("With the minuses", minuses),
        Working("TN", roll.tn),
    )
    result = "a failure" if roll.tier == "failure" else f"a {roll.tier} success"
    result += "" if roll.dice else ", with no roll"
    told = _tell(event, None, *sums, tone=_TONES[roll.tier], result=result)
    return cued(told, replace(what, rolls=(0, 2), against=3))


def _set_back(before: Fight, who: str, ticks: Total) -> Working:
    """F6-4: a delay counts from the later of now and when they would have been ready."""
    status = before.rules.of(who)
    start = Term("now", before.now, "F6-4")
    if status.ready_at > before.now:
        start = Term("was due", status.ready_at, "F6-9", status.ready_seq)
    return Working("Tick", Total.of(start, *ticks.terms))


def _seen(fight: Fight, targets: Sequence[str]) -> str:
    """A hidden ally is left out, since even `someone` would be a count."""
    return listed([mention(one) for one in targets if not fight.combatants[one].unseen]) or "nobody"
