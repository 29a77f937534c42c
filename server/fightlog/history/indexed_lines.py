"""The lines that a seat was told, with whom each involves and what kind of thing it tells."""

from collections.abc import Iterator

from msgspec import Struct

from fightlog.core.snapshot import AppliedCommit
from fightlog.scene.lines.build import PreparedLine, describe_commit, lines_for
from fightlog.scene.lines.types import MENTION
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.visibility import seen_in
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Actor
from fightlog_schemas.enquiries import LineKind
from fightlog_schemas.log import Rewound, UndoAsked, UndoDeclined
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import Line


class Heard(Struct, frozen=True):
    """`told` is the unfiltered truth behind the line, and never goes into an answer."""

    line: Line
    involved: frozenset[str]
    told: PreparedLine
    closes_step: bool


def hear(ruleset: AnyRuleset, actor: Actor, page: AppliedCommit[AnyFight]) -> list[Heard]:
    everything = describe_commit(ruleset, page)
    last_of_step = {id(told.step): told for told in everything}
    return [
        Heard(line, _involved(actor, told, line), told, last_of_step[id(told.step)] is told)
        for told in everything
        for line in lines_for(actor, [told])
    ]


def same_line(
    ruleset: AnyRuleset, page: AppliedCommit[AnyFight], place: int, sender: Actor, reader: Actor
) -> int | None:
    """Where one of the sender's lines comes among the reader's, if they read it at all."""
    everything = describe_commit(ruleset, page)
    sent, read = ([t for t in everything if lines_for(who, [t])] for who in (sender, reader))
    if place >= len(sent):
        raise Refusal("not_found", f"#{page.commit.seq} has no such line.")
    return next((at for at, told in enumerate(read) if told is sent[place]), None)


def harm_in(heard: Heard) -> ev.GaugeChanged | None:
    """The blow whose size this line shows: one that cost health, or that somebody dealt."""
    change = _change_shown(heard)
    return (
        change if change and change.lost and (change.source or _is_vital(heard, change)) else None
    )


def kinds_of(heard: Heard) -> Iterator[LineKind]:
    line, event = heard.line, heard.told.step.event
    if any(one.total.dice for one in line.sums):
        yield "roll"
    if harm_in(heard):
        yield "harm"
    elif (change := _change_shown(heard)) and _is_vital(heard, change):
        yield "healing"
    if _tells_a_fall(heard):
        yield "fall"
    elif heard.told.account.notable or line.tone == "great":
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


def _involved(actor: Actor, told: PreparedLine, line: Line) -> frozenset[str]:
    account, step = told.account, told.step
    source = step.event.source if isinstance(step.event, ev.GaugeChanged) else None
    rollers = (one.roller for one in line.sums)
    named = account.about, source, *rollers, *account.text.split(MENTION)[1::2]
    return frozenset(who for who in named if who and seen_in(actor, who, step.after, step.before))


def _change_shown(heard: Heard) -> ev.GaugeChanged | None:
    event = heard.told.step.event
    if not isinstance(event, ev.GaugeChanged):
        return None
    return event if any(one.total.value == event.amount.value for one in heard.line.sums) else None


def _is_vital(heard: Heard, change: ev.GaugeChanged) -> bool:
    return heard.told.step.after.combatants[change.combatant].gauges[change.gauge].vital


def _tells_a_fall(heard: Heard) -> bool:
    """A fall is the last thing said of the change that brings it."""
    step = heard.told.step
    if not (heard.closes_step and isinstance(step.event, ev.Change)):
        return False
    who = step.event.combatant
    return step.after.combatants[who].down and not step.before.combatants[who].down
