"""What each action did to gauges and conditions, net of the GM's corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from fightlog.history.slicing import Work
from fightlog.scene.lines.attribution import is_within
from fightlog.scene.lines.build import PreparedLine
from fightlog_schemas import scene_events as ev


class Effect(Struct, frozen=True, gc=False):
    """A gauge moved by `change`. Each instance of a condition counts 1 while it lasts.

    `harm` is the size of a blow, which may pass the last point of health, and `dealer` whose it
    was. A correction's effect has the event that says what it `corrects`, and `is_secret` if
    the reader was not shown its size. The size of one that is `at_zero`, before or after, would
    tell how much the gauge held. `instance` is the id of a condition's.
    """

    seq: int
    action: str | None
    combatant: str
    name: str
    is_condition: bool
    change: int
    corrects: ev.Corrected | None
    harm: int = 0
    dealer: str | None = None
    is_secret: bool = False
    at_zero: bool = False
    instance: str | None = None


def effect_of(prepared: PreparedLine) -> Effect | None:
    event = prepared.step.event
    if not isinstance(event, ev.Change):
        return None
    was = prepared.step.before.combatants[event.combatant]
    now, instance = prepared.step.after.combatants[event.combatant], None
    match event:
        case ev.GaugeChanged(gauge=name, lost=lost, amount=amount) if prepared.corrects:
            # What the GM ruled, even if the gauge has no room for it by now.
            change = -amount.value if lost else amount.value
        case ev.GaugeChanged(gauge=name, value=value):
            change = value - was.gauges[name].value
        case ev.GaugeSet(gauge=name, to=gauge):
            change = gauge.value - (was.gauges[name].value if name in was.gauges else 0)
        case ev.ConditionAdded(condition=condition):
            name, instance = condition.name, condition.id
            change = len(now.conditions) - len(was.conditions)
        case ev.ConditionEnded(name=name):
            change = len(now.conditions) - len(was.conditions)
        case _:
            return None
    is_condition = isinstance(event, ev.ConditionAdded | ev.ConditionEnded)
    seq, action = prepared.commit.seq, prepared.action_id
    effect = Effect(seq, action, was.id, name, is_condition, change, prepared.corrects)
    return replace(effect, at_zero=was.down or now.down, instance=instance)


def is_corrected_by(correction: ev.Corrected, seq: int, action: str | None) -> bool:
    """One that names no action is of a whole commit."""
    return is_within(action, correction.action) if correction.action else seq == correction.cites


def net_of_corrections(effects: Iterable[Effect]) -> Work[list[Effect]]:
    """Each correction cancels what it can of the action that it names. The rest of it stands."""
    accounts: defaultdict[tuple[str, str, bool], list[Effect]] = defaultdict(list)
    for effect in effects:
        yield
        account = accounts[effect.combatant, effect.name, effect.is_condition]
        if effect.corrects:
            account[:] = _corrected(account, effect, effect.corrects)
        else:
            account.append(effect)
    return [effect for account in accounts.values() for effect in account]


def _corrected(account: list[Effect], by: Effect, correction: ev.Corrected) -> Iterator[Effect]:
    left, dealer = by.change, by.dealer
    for effect in account:
        if is_corrected_by(correction, effect.seq, effect.action):
            dealer = effect.dealer if effect.harm else dealer
            if effect.change * left < 0:
                cancelled = min(left, -effect.change) if left > 0 else max(left, -effect.change)
                left, change = left - cancelled, effect.change + cancelled
                would_tell = by.is_secret and (by.at_zero or effect.at_zero)
                costs = effect.harm if would_tell and change else max(0, -change)
                effect = replace(effect, change=change, harm=min(effect.harm, costs))
        yield effect
    harm = min(by.harm, max(0, -left))
    yield replace(by, seq=correction.cites, change=left, harm=harm, dealer=dealer)
