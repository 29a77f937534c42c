"""The rulings that would take back what an action did, for the GM to start a correction from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from fightlog.history.action_effects import Entry, entry_of, settle
from fightlog.history.context import Case
from fightlog.history.indexed_lines import Heard
from fightlog.history.slicing import Work, sift
from fightlog.scene.lines.attribution import first_commit_of, is_within
from fightlog.scene.state import AnyFight
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.enquiries import Remedy
from fightlog_schemas.scene_commands import AddCondition, EndCondition, SetGauge


def entries_behind(
    case: Case, heard: Sequence[Heard], corrections: Iterable[Heard]
) -> Work[list[Entry]]:
    """What the actions of these lines did, in any commit, as corrected."""
    told = heard[0].told
    while told.corrects and told.corrects.action:
        # A correction's lines belong to the action that it names.
        cited = case.hear(case.page(told.corrects.cites))
        if not (heard := [one for one in cited if one.line.action == told.corrects.action]):
            return []
        told = heard[0].told
        yield
    actions = [one.told.action for one in heard if one.told.action]
    lines = {told.commit.seq: heard}
    for seq in (yield from _commits_of(case, actions)):
        lines[seq] = case.hear(case.page(seq))
        yield
    steps = {
        (one.line.seq, id(one.told.step)): one.told
        for seq in sorted(lines)
        for one in lines[seq]
        if not one.told.corrects
    }
    steps |= {(one.line.seq, id(one.told.step)): one.told for one in corrections}
    return (yield from settle(filter(None, map(entry_of, steps.values()))))


def remedies(action: str, entries: Iterable[Entry], now: AnyFight) -> Iterator[Remedy]:
    changes: Counter[tuple[str, str, bool]] = Counter()
    for entry in entries:
        if is_within(entry.action, action):
            changes[entry.combatant, entry.name, entry.is_condition] += entry.change
    for (combatant, name, is_condition), change in changes.items():
        if not change or not (who := now.combatants.get(combatant)):
            continue
        if not is_condition:
            if name in who.gauges:
                yield SetGauge(who.id, name, abs(change), "add" if change < 0 else "subtract")
        elif change > 0 and who.condition(name):
            yield EndCondition(who.id, name)
        elif change < 0 and not who.condition(name):
            yield AddCondition(who.id, name)


def _commits_of(case: Case, actions: Sequence[ActionRef]) -> Work[list[int]]:
    """Those that begin one of the actions or hold its key, found without decoding any other."""
    firsts = {first_commit_of(action) for action in actions}
    keys = re.compile("|".join({f'"{action.path[0]}"' for action in actions}).encode())
    stored, end = case.history.stored, case.head.seq + 1

    def holds_one(seq: int) -> bool:
        return (seq in firsts or keys.search(stored[seq - 1]) is not None) and case.stands(seq)

    return sift(range(min(firsts, default=end), end), holds_one)
