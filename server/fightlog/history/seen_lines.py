"""The lines that a seat was sent, with whom each involves and what kind of thing it tells."""

from collections.abc import Iterator

from msgspec import Struct

from fightlog.core.snapshot import AppliedCommit
from fightlog.scene.lines.build import PreparedLine, describe_commit, lines_for
from fightlog.scene.lines.types import mentioned
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.visibility import seen_in
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Actor
from fightlog_schemas.enquiries import LineKind
from fightlog_schemas.log import Rewound, UndoAsked, UndoDeclined
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import Line


class SeenLine(Struct, frozen=True):
    """`prepared` is the unfiltered truth behind the line, and never goes into an answer."""

    line: Line
    involved: frozenset[str]
    prepared: PreparedLine
    closes_step: bool


def seen_lines(
    ruleset: AnyRuleset, actor: Actor, applied: AppliedCommit[AnyFight]
) -> list[SeenLine]:
    everything = describe_commit(ruleset, applied)
    last_of_step = {id(prepared.step): prepared for prepared in everything}
    return [
        SeenLine(
            line,
            _involved(actor, prepared, line),
            prepared,
            last_of_step[id(prepared.step)] is prepared,
        )
        for prepared in everything
        for line in lines_for(actor, [prepared])
    ]


def same_line(
    ruleset: AnyRuleset, applied: AppliedCommit[AnyFight], place: int, sender: Actor, reader: Actor
) -> int | None:
    """Where one of the sender's lines comes among the reader's, if they read it at all."""
    everything = describe_commit(ruleset, applied)
    sent, read = ([t for t in everything if lines_for(who, [t])] for who in (sender, reader))
    if place >= len(sent):
        raise Refusal("not_found", f"#{applied.commit.seq} has no such line.")
    return next((at for at, prepared in enumerate(read) if prepared is sent[place]), None)


def harm_in(seen: SeenLine) -> ev.GaugeChanged | None:
    """The blow whose size this line shows: one that cost health, or that somebody dealt."""
    change = _change_shown(seen)
    return change if change and change.lost and (change.source or _is_vital(seen, change)) else None


def kinds_of(seen: SeenLine) -> Iterator[LineKind]:
    line, event = seen.line, seen.prepared.step.event
    if any(one.total.dice for one in line.sums):
        yield "roll"
    if harm_in(seen):
        yield "harm"
    elif (change := _change_shown(seen)) and _is_vital(seen, change):
        yield "healing"
    if _tells_a_fall(seen):
        yield "fall"
    elif seen.prepared.account.notable or line.tone == "great":
        yield "highlight"
    if "ruling" in line.marks:
        yield "ruling"
    if line.tone == "heading":
        yield "heading"
    if isinstance(event, ev.ConditionAdded | ev.ConditionEnded):
        yield "condition"
    elif isinstance(event, ev.Corrected):
        yield "correction"
    elif isinstance(event, Rewound | UndoAsked | UndoDeclined):
        yield "rewind"
    elif event.is_talk:
        yield "talk"


def _involved(actor: Actor, prepared: PreparedLine, line: Line) -> frozenset[str]:
    account, step = prepared.account, prepared.step
    source = step.event.source if isinstance(step.event, ev.GaugeChanged) else None
    rollers = (one.roller for one in line.sums)
    named = account.about, source, *rollers, *mentioned(account.text)
    return frozenset(who for who in named if who and seen_in(actor, who, step.after, step.before))


def _change_shown(seen: SeenLine) -> ev.GaugeChanged | None:
    event = seen.prepared.step.event
    if not isinstance(event, ev.GaugeChanged):
        return None
    return event if any(one.total.value == event.amount.value for one in seen.line.sums) else None


def _is_vital(seen: SeenLine, change: ev.GaugeChanged) -> bool:
    return seen.prepared.step.after.combatants[change.combatant].gauges[change.gauge].vital


def _tells_a_fall(seen: SeenLine) -> bool:
    """A fall is the last thing said of the change that brings it."""
    step = seen.prepared.step
    if not (seen.closes_step and isinstance(step.event, ev.Change)):
        return False
    who = step.event.combatant
    return step.after.combatants[who].down and not step.before.combatants[who].down
