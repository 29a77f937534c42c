"""The conversation as a story."""

from collections.abc import Iterator

from msgspec.structs import asdict

from fightlog.rulesets.notdnd import events as ev
from fightlog.rulesets.notdnd.conversation.checks import Check, Declaration, succeeds
from fightlog.rulesets.notdnd.display.words import aim, price, the_call
from fightlog.rulesets.notdnd.sheet.library import PHRASES
from fightlog.rulesets.notdnd.state import Fight, State, check_numbered
from fightlog.scene import (
    Account,
    Happening,
    Working,
    attack,
    cued,
    listed,
    mention,
    save_or_check,
)
from fightlog_schemas.base import Event
from fightlog_schemas.terms import Term, Total

_RULES_BY_VERB = {"defend": "ND-10", "attack": "ND-9", "resist": "ND-9", "overcome": "ND-15"}
_tell = PHRASES.tell


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    state = before.rules
    match event:
        case ev.Declared(Declaration(_, who, deed)):
            how = "aimed" if deed.verb != "do" or deed.target else "typed" if deed.name else "aloud"
            yield from _tell(event, who, how=how, aim=aim(deed))
        case ev.Called():
            yield from _called(event, state)
        case ev.Rolled(number):
            check = check_numbered(state, number)
            yield from cued(
                _rolled(event, check, state.called_at[number]), _cue(check, event.succeeded)
            )
        case ev.Settled(number, _, text):
            who, deed = state.open_items[number].combatant, state.open_items[number].deed
            yield from _tell(event, who, aim=aim(deed), is_feature=bool(deed.feature))
            if text:
                yield Account(f"GM: {text}", who, tone="speech", rule="ND-1")
        case ev.Dropped(why="averted"):
            return
        case ev.Dropped(number):
            item = state.open_items[number]
            yield from _tell(event, item.combatant, aim=aim(item.deed))
        case ev.Tended(who, power, target):
            told = _tell(event, on_itself=target == who)
            yield from cued(told, Happening("use", who, (target,), power))
        case ev.Suggested(number, skills):
            who = state.open_items[number].combatant
            yield from _tell(event, who, skills=listed(skills) or "no skill")
        case ev.SkillJudged(number):
            check = check_numbered(state, number)
            yield from _tell(event, check.combatant, kind=check.kind)
        case _:
            yield from _tell(event)


def _called(event: ev.Called, state: State) -> Iterator[Account]:
    check = event.checks[0]
    rule = _RULES_BY_VERB.get(check.deed.verb, "ND-4")
    if event.whole_party:
        yield Account(the_call(check, "Everyone"), rule=rule)
        return
    restated = isinstance(state.open_items.get(event.replaces or 0), Check)
    text = the_call(check, mention(check.combatant))
    yield Account(f"The call changes. {text}" if restated else text, check.combatant, rule=rule)


def _rolled(event: ev.Rolled, check: Check, called_at: int) -> Iterator[Account]:
    who, deed, won = check.combatant, check.deed, event.succeeded
    numbers = f"{event.total.value} against DC {check.dc}" if event.total.dice else "no roll"
    if event.total.dice and succeeds(event.total.value, 0, check.dc) != won:
        numbers += ", but a rule overrides it"
    dc = Total.of(Term("as called", check.dc, _RULES_BY_VERB.get(deed.verb, "ND-3"), called_at))
    sums = Working("Roll", event.total), Working("DC", dc)
    yield from _tell(event, who, *sums, **asdict(deed), aim=aim(deed), numbers=numbers)
    if not won and (failure := price(check.stakes, deed)):
        text = f"The price for {mention(who)}: {failure}."
        yield Account(text, who, tone="bad", rule="ND-8", cites=called_at)


def _cue(check: Check, won: bool) -> Happening:
    """The players make every roll, so a foe's attack is a failed defence."""
    who, deed = check.combatant, check.deed
    name = deed.known_as or deed.name
    match deed.verb, deed.target:
        case "attack", str(foe):
            return attack(who, foe, name, "hit" if won else "miss")
        case "defend", str(foe):
            return attack(foe, who, name, "miss" if won else "hit")
        case "overcome", str(foe):
            return save_or_check("save", foe, name, not won, who)
        case "resist", foe:
            return save_or_check("save", who, name, won, foe)
    return save_or_check("check", who, "", won)
