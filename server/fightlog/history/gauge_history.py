"""The history of one gauge or condition, as its card showed it."""

from collections.abc import Callable
from typing import TypeVar

from fightlog.history.context import QueryContext
from fightlog.history.index import CardSample, CardSummary, SeatIndex
from fightlog.history.search import lines_between
from fightlog.history.slicing import Work, filter_in_slices
from fightlog_schemas.enquiries import Shift, Trace, TraceCondition, TraceGauge
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import Meter, Tag

T = TypeVar("T")


def trace(
    context: QueryContext, index: SeatIndex, wanted: TraceGauge | TraceCondition
) -> Work[Trace]:
    def pick(summary: CardSummary) -> Meter | Tag | None:
        if isinstance(wanted, TraceGauge):
            return meter_of(summary, wanted.gauge)
        name = wanted.name.casefold()
        return next((tag for tag in summary.tags if tag.label.casefold() == name), None)

    if not (samples := (yield from live_samples(context, index, wanted.combatant))):
        raise Refusal("not_found", "There is no such combatant.")
    found = yield from changes(samples, pick)
    if wanted.before is not None:
        found = [(sample, what) for sample, what in found if sample.seq < wanted.before]
    shifts = tuple(
        Shift(
            seq=sample.seq,
            time=sample.time,
            in_view=sample.summary is not None,
            meter=what if isinstance(what, Meter) else None,
            tag=what if isinstance(what, Tag) else None,
            lines=tuple(
                indexed.line
                for indexed in lines_between(index, sample.seq, sample.seq)
                if wanted.combatant in indexed.involved
            ),
        )
        for sample, what in found[-wanted.limit :]
    )
    return Trace(shifts, shifts[0].seq if len(found) > len(shifts) else None)


def live_samples(context: QueryContext, index: SeatIndex, combatant: str) -> Work[list[CardSample]]:
    return filter_in_slices(
        index.samples.get(combatant, ()), lambda sample: context.stands(sample.seq)
    )


def meter_of(summary: CardSummary, gauge: str) -> Meter | None:
    return next((meter for meter in summary.meters if meter.key == gauge), None)


def changes(
    samples: list[CardSample], pick: Callable[[CardSummary], T | None]
) -> Work[list[tuple[CardSample, T | None]]]:
    """The samples at which one thing about a combatant changed, and what it became."""
    found: list[tuple[CardSample, T | None]] = []
    last = None
    for sample in samples:
        if (what := pick(sample.summary) if sample.summary else None) != last:
            found.append((sample, last := what))
        yield
    return found
