"""The story of a fight, line by line."""

from collections.abc import Iterator, Sequence

from fightlog.rulesets.fudge6e import events as ev
from fightlog.rulesets.fudge6e.combat.tiers import Tier
from fightlog.rulesets.fudge6e.display.cards import spell_in_words
from fightlog.rulesets.fudge6e.state import Fight
from fightlog.scene import Account, Working, counted, listed, mention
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
_HALTS = {"chose": "stays put", "blocked": "can get no further", "lost": "gives up the chase"}
_ADVANCES = {
    "invocation": "the invocation {}",
    "stat": "a point of {}",
    "skill": "a point of {}",
    "hp": "one more HP",
}


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    account = (
        _of_a_roll(event)
        or _of_timing(event, before, after)
        or _of_a_move(event, after)
        or _of_the_gm(event, after)
        or _of_downtime(event)
    )
    if account:
        yield account


def course_in_words(course: ev.Course) -> str:
    if course.square:
        return f"heads for {course.square[0]}, {course.square[1]}"
    return f"closes on {mention(course.target or '')}"


def _of_a_roll(event: Event) -> Account | None:
    match event:
        case ev.Attacked(who, target, weapon, roll):
            return _rolled(who, f"attacks {mention(target)} with {weapon}", roll, "F6-3")
        case ev.DamageTested(who, roll):
            return _rolled(who, "tests for damage", roll, "F6-16")
        case ev.Tested(who, "save", skill, roll):
            return _rolled(who, f"attempts a save with {skill}", roll, "F6-5")
        case ev.Tested(who, _, skill, roll):
            return _rolled(who, f"tests {skill}", roll, "ALL-10")
        case ev.Opposed(who, foe, name, roll, "success" | "failure" as outcome):
            does = "resists" if outcome == "success" else "succumbs"
            deed = f"pits {name} against {mention(foe)}, who {does}"
            return _rolled(who, deed, roll, "F6-22")
        case ev.Opposed(who, foe, name, roll, outcome):
            does = "misses" if outcome in ("miss", "fumble") else "hits"
            return _rolled(
                who, f"tries to dodge {name} from {mention(foe)}, who {does}", roll, "F6-22"
            )
        case ev.IncidentBefell(who, _, text):
            return Account(f"{mention(who)}: {text}", who, tone="bad", rule="F6-4")
    return None


def _rolled(who: str, deed: str, roll: ev.Roll, rule: str) -> Account:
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
    text = f"{mention(who)} {deed}: {result}{'' if roll.dice else ', with no roll'}."
    return Account(text, who, tone=_TONES[roll.tier], sums=sums, rule=rule)


def _of_timing(event: Event, before: Fight, after: Fight) -> Account | None:
    match event:
        case ev.CooldownStarted(who, cooldown, ticks, at):
            can = "is ready" if cooldown == "main" else "can react"
            text, sums = f"{mention(who)} {can} again at tick {at}.", (Working("Ticks", ticks),)
            rule = "F6-9" if cooldown == "main" else "F6-13"
            return Account(text, who, tone="quiet", sums=sums, rule=rule)
        case ev.Delayed(who, ticks, at):
            casting = after.rules.of(who).casting
            due = f"{casting.spell.name} lands" if casting else "ready"
            text = f"{mention(who)} is set back {counted(ticks.value, 'tick')}: {due} at tick {at}."
            return Account(text, who, sums=(_set_back(before, who, ticks),), rule="F6-4")
        case ev.Waited(who, until):
            return _says(who, f"waits, until tick {until}", "F6-8", "quiet")
        case SheetChanged(who, sheet) if sheet.reacts != before.combatants[who].sheet.reacts:
            habit = "watches for" if sheet.reacts else "will not react to"
            return _says(who, f"{habit} foes that step away", "F6-13", "quiet")
        case ev.Reacted(who):
            return _says(who, "reacts", "F6-13")
        case ev.MadeUp(who, spell):
            terms = spell_in_words(after.combatants[who].sheet, spell, brief=True)
            return _says(who, f"makes up a one-off, {spell.name}: {terms}", "ALL-6")
        case ev.CastBegun(who, target, spell, at):
            verb = _casting(after, who, spell.name)
            text = f"starts to {verb} {spell.name}{_on(who, target)}, for tick {at}"
            return _says(who, text, "F6-11")
        case ev.CastLost(who, name, why):
            text = f"loses {name}" if why == "fell" else f"finds no target for {name}"
            return _says(who, text, "F6-11", "bad")
    return None


def _set_back(before: Fight, who: str, ticks: Total) -> Working:
    """F6-4: a delay counts from the later of now and when they would have been ready."""
    status = before.rules.of(who)
    start = Term("now", before.now, "F6-4")
    if status.ready_at > before.now:
        start = Term("was due", status.ready_at, "F6-9", status.ready_seq)
    return Working("Tick", Total.of(start, *ticks.terms))


def _of_a_move(event: Event, after: Fight) -> Account | None:
    match event:
        case ev.SetOff(who, course):
            text = f"{mention(who)} {course_in_words(course)}."
            return Account(text, who, "side", "quiet", rule="F6-10")
        case ev.Halted(who, why) if why != "arrived" and not after.combatants[who].down:
            return Account(f"{mention(who)} {_HALTS[why]}.", who, "side", "quiet", rule="F6-10")
        case ev.BrokeAway(who):
            return _says(who, "breaks away", "F6-13")
        case ev.HeldBack(who):
            return _says(who, "is stopped where it stood", "F6-14", "good")
    return None


def _of_the_gm(event: Event, after: Fight) -> Account | None:
    match event:
        case ev.Unleashed(foe, action, targets):
            # About nobody, since those who must save hear of it even when they cannot see the foe.
            about = None if targets else foe
            text = f"{mention(foe)} unleashes {action}{_catching(after, ', catching', targets)}."
            return Account(text, about, tone="bad", rule="F6-18", notable=True)
        case ev.Scheduled(foe, action, every, at):
            when = f"is next due at tick {at}" if every else "no longer recurs"
            return Account(f"{action} of {mention(foe)} {when}.", foe, "gm", "quiet", rule="F6-18")
        case ev.CalledFor(kind, skill, tn, targets):
            whom = _catching(after, " from", targets)
            return Account(f"The GM calls for a {kind}{whom}: {skill}, TN {tn}.", rule="ALL-10")
        case ev.OneOnOneMarked(who, horde, marked):
            how = "one-on-one" if marked else "no longer one-on-one"
            text = f"{mention(who)} is {how} with {mention(horde)}."
            return Account(text, horde, rule="F6-17")
        case ev.Attempted(who, text):
            return Account(f"{mention(who)} tries: {text}", who, tone="speech", rule="ALL-6")
        case ev.AttemptSettled(who, works):
            text = "manages it" if works else "cannot do it"
            return _says(who, text, "ALL-6", "good" if works else "plain")
    return None


def _of_downtime(event: Event) -> Account | None:
    match event:
        case ev.Rested(length):
            return Account(f"The party takes a {length} rest.", tone="heading", rule="F6-7")
        case ev.Bought(who, advance, name, tier):
            text = f"buys {_ADVANCES[advance].format(name)}, at tier {tier}"
            return _says(who, text, "F6-21", "good")
        case ev.LevelGained(who, level, skill):
            return _says(who, f"reaches level {level}, with a point of {skill}", "F6-20", "good")
    return None


def _says(who: str, deed: str, rule: str, tone: Tone = "plain") -> Account:
    return Account(f"{mention(who)} {deed}.", who, tone=tone, rule=rule)


def _casting(fight: Fight, who: str, name: str) -> str:
    """A one-off need be no magic."""
    return "cast" if any(one.name == name for one in fight.combatants[who].sheet.spells) else "use"


def _on(caster: str, target: str) -> str:
    return "" if target == caster else f" on {mention(target)}"


def _catching(fight: Fight, lead: str, targets: Sequence[str]) -> str:
    """A hidden ally is left out, since even `someone` would be a count."""
    names = [mention(one) for one in targets if not fight.combatants[one].unseen]
    return f"{lead} {listed(names) or 'nobody'}"
