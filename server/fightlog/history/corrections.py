"""The rulings that would take back what an action did, for the GM to start a correction from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from fightlog.history.action_effects import Effect, effect_of, net_of_corrections
from fightlog.history.context import QueryContext
from fightlog.history.seen_lines import SeenLine
from fightlog.history.slicing import Work, filter_in_slices
from fightlog.scene.lines.attribution import first_commit_of, is_within
from fightlog.scene.state import AnyFight
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.enquiries import Remedy
from fightlog_schemas.scene_commands import AddCondition, EndCondition, SetGauge


def effects_behind(
    context: QueryContext, seen: Sequence[SeenLine], corrections: Iterable[SeenLine]
) -> Work[list[Effect]]:
    """What the actions of these lines did, in any commit, as corrected."""
    prepared = seen[0].prepared
    while prepared.corrects and prepared.corrects.action:
        # A correction's lines belong to the action that it names.
        cited = context.lines_of(context.commit_at(prepared.corrects.cites))
        if not (seen := [one for one in cited if one.line.action == prepared.corrects.action]):
            return []
        prepared = seen[0].prepared
        yield
    actions = [one.prepared.action for one in seen if one.prepared.action]
    lines = {prepared.commit.seq: seen}
    for seq in (yield from _commits_of(context, actions)):
        lines[seq] = context.lines_of(context.commit_at(seq))
        yield
    steps = {
        (one.line.seq, id(one.prepared.step)): one.prepared
        for seq in sorted(lines)
        for one in lines[seq]
        if not one.prepared.corrects
    }
    steps |= {(one.line.seq, id(one.prepared.step)): one.prepared for one in corrections}
    return (yield from net_of_corrections(filter(None, map(effect_of, steps.values()))))


def remedies(action: str, effects: Iterable[Effect], now: AnyFight) -> Iterator[Remedy]:
    changes: Counter[tuple[str, str, bool]] = Counter()
    brought: set[str | None] = set()
    for effect in effects:
        if is_within(effect.action, action):
            changes[effect.combatant, effect.name, effect.is_condition] += effect.change
            brought.add(effect.instance)
    for (combatant, name, is_condition), change in changes.items():
        if not change or not (who := now.combatants.get(combatant)):
            continue
        if not is_condition:
            if name in who.gauges:
                yield SetGauge(who.id, name, abs(change), "add" if change < 0 else "subtract")
        elif change > 0:
            held = [one.id for one in who.conditions if one.name.casefold() == name.casefold()]
            for instance in filter(brought.__contains__, held):
                yield EndCondition(who.id, name, instance if len(held) > 1 else None)
        elif change < 0 and not who.condition(name):
            yield AddCondition(who.id, name)


def _commits_of(context: QueryContext, actions: Sequence[ActionRef]) -> Work[list[int]]:
    """Those that begin one of the actions or hold its key, found without decoding any other."""
    firsts = {first_commit_of(action) for action in actions}
    keys = re.compile("|".join({f'"{action.path[0]}"' for action in actions}).encode())
    stored, end = context.history.stored, context.head.seq + 1

    def holds_one(seq: int) -> bool:
        return (seq in firsts or keys.search(stored[seq - 1]) is not None) and context.stands(seq)

    return filter_in_slices(range(min(firsts, default=end), end), holds_one)
