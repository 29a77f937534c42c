"""The engine's events as lines of the story."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog.effects.play.library_rules import LIBRARY
from fightlog.effects.play.stack import DEEPEST_CHAIN
from fightlog.effects.state import state_of
from fightlog.scene.lines.types import (
    Account,
    Happening,
    Working,
    attack,
    listed,
    listed_briefly,
    mention,
    save_or_check,
)
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import CombatantEvent, Event
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects import events as ev
from fightlog_schemas.terms import Term, Total

_RESULTS = {"critical": "a critical", "hit": "a hit", "miss": "a miss", "fumble": "a miss"}
_STANDING = {"ask": "will be asked about", "always": "will always use", "never": "will never use"}


def describe(event: Event, before: AnyFight, after: AnyFight) -> Iterator[Account]:
    match event:
        case ev.HouseRuleSet(name, in_force):
            text = f"The house rule {name} is {'now' if in_force else 'no longer'} in force."
            yield Account(text, rule="ALL-3", notable=True)
        case ev.PackAdded(name, entries):
            yield Account(_pack_added(name, entries), audience="gm", rule="ALL-3")
        case ev.LoopStopped(name):
            text = f"Rules kept setting each other off, so {name} was not fired again."
            yield Account(f"{text} A chain is at most {DEEPEST_CHAIN} long.", audience="gm")
        case ev.Used() | ev.ValueRolled() | ev.GmSettled() if event.owed_to:
            yield from (replace(one, audience="gm") for one in _of_combatant(event, after))
        case CombatantEvent():
            yield from _of_combatant(event, after)


def _pack_added(name: str, entries: tuple[str, ...]) -> str:
    if name == LIBRARY:
        return f"The fight takes {listed_briefly(entries)} from the library."
    if entries == (name,):
        return f"The GM adds {name} to the rules."
    return f"The GM adds the pack {name}{': ' if entries else ''}{listed_briefly(entries)}."


def _of_combatant(event: CombatantEvent, fight: AnyFight) -> Iterator[Account]:
    who, name = event.combatant, mention(event.combatant)
    match event:
        case ev.Used(on=None):
            yield from _of_use(event, fight)
        case ev.Used():
            text = _of_trigger(event, fight)
            cue = Happening("trigger", who, name=event.name)
            yield Account(text, who, tone="quiet", rule=event.rule, cites=event.cause, cue=cue)
        case ev.Cancelled(_, what, str(spared)):
            yield Account(f"{mention(spared)} is untouched by {name}'s {what}.", spared)
        case ev.Cancelled():
            yield Account(f"{name}'s {event.name} comes to nothing.", who)
        case ev.Redirected(_, what, target, why):
            way = "back" if target == who else f"on {mention(target)}"
            yield Account(f"{name}'s {what} is turned {way}.", target, rule=why.rule, cites=why.seq)
        case ev.Unaffected(_, condition):
            yield Account(f"{name} is immune to {condition}.", who, tone="quiet", rule="ALL-4")
        case ev.RollSettled():
            yield _of_roll(event)
        case ev.ValueRolled(_, what, total, rule, discarded):
            text = (
                f"{name} rolls again, by {what}."
                if discarded
                else f"{name} rolls {total.value} for {what}."
            )
            yield Account(text, who, tone="quiet", sums=(Working("Roll", total),), rule=rule)
        case ev.RechargeRolled(_, action, roll, needs):
            text = f"{name}'s {action} {'recharges' if roll.value >= needs else 'is still spent'}."
            sums = Working("Roll", roll), Working("Needs", Total.of(Term("recharge", needs)))
            yield Account(text, who, "side", "quiet", sums, "ALL-4")
        case ev.ZoneMoved():
            yield Account(f"{name} moves the {event.name}.", who, tone="quiet")
        case ev.SideChanged(side=side):
            yield Account(f"{name} now fights for the {side}.", who, notable=True)
        case ev.CrowdedOut(_, creature):
            text = f"{name} has no room to summon another {creature}."
            yield Account(text, who, tone="quiet", rule="ALL-4")
        case ev.Resized(size=size):
            yield Account(f"{name} is now {size * SQUARE_FT} ft across.", who, tone="quiet")
        case ev.ShapeRestored():
            yield Account(f"{name} is back in its own shape.", who)
        case ev.StandingAnswerSet(_, what, answer):
            yield Account(f"{name} {_STANDING[answer]} {what}.", who, "side", "quiet")
        case ev.GmSettled(_, what, words):
            yield Account(
                f"The GM settles {name}'s {what}{f': “{words}”' if words else '.'}",
                who,
                rule="ALL-6",
            )


def _of_trigger(event: ev.Used, fight: AnyFight) -> str:
    name, book = mention(event.combatant), state_of(fight).book
    if event.name.casefold() in book.house_rules:
        return f"The house rule {event.name} applies to {name}."
    if (who := fight.combatants.get(event.combatant)) and who.condition(event.name):
        return f"{event.name} takes effect on {name}."
    return f"{name}'s {event.name} takes effect."


def _of_use(event: ev.Used, fight: AnyFight) -> Iterator[Account]:
    """A target who is unseen has a line of its own, so that the first does not count it."""
    who, everyone = event.combatant, fight.combatants
    how = [*event.choices, *([f"at level {event.slot}"] if event.slot else [])]
    text = f"{mention(who)} {'casts' if event.is_spell else 'uses'} {event.name}"
    text += f" ({listed(how)})" if how else ""
    is_open = who in everyone and not everyone[who].unseen
    unseen = [key for key in event.targets if is_open and key in everyone and everyone[key].unseen]
    seen = [mention(key) for key in event.targets if key not in unseen]
    text += f" on {listed_briefly(seen)}." if seen else "."
    cue = Happening("use", who, event.targets, event.name, aim=event.aim, slot=event.slot)
    yield Account(text, who, rule=event.rule, cue=cue)
    for key in unseen:
        yield Account(f"{event.name} is aimed at {mention(key)}.", key, rule=event.rule)


def _of_roll(event: ev.RollSettled) -> Account:
    who, name, other = event.combatant, mention(event.combatant), event.other
    if event.kind == "attack":
        text = (
            f"{name} attacks {mention(other or '')} with {event.name}: {_RESULTS[event.outcome]}."
        )
        cue = attack(who, other or "", event.name, event.outcome)
    else:
        is_passed, test = event.outcome == "success", event.name.title()
        cue = save_or_check(
            "save" if event.kind == "save" else "check", who, test, is_passed, other
        )
        verb = "passes" if is_passed else "fails"
        text = f"{name} {verb} the {test} {event.kind}."
    target = Working("Against", event.against, other, "side" if other else "gm")
    sums = (Working("Roll", event.total), target) if event.total else ()
    notable = event.outcome == "critical"
    return Account(text, who, sums=sums, rule=event.rule, notable=notable, cue=cue)
