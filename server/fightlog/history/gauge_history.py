"""The history of one gauge or condition, as its card showed it."""

from collections.abc import Callable
from typing import TypeVar

from fightlog.history.context import Case
from fightlog.history.index import Dossier, Glimpse, Looks
from fightlog.history.search import lines_between
from fightlog.history.slicing import Work, sift
from fightlog_schemas.enquiries import Shift, Trace, TraceCondition, TraceGauge
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import Meter, Tag

T = TypeVar("T")


def trace(case: Case, dossier: Dossier, wanted: TraceGauge | TraceCondition) -> Work[Trace]:
    def pick(looks: Looks) -> Meter | Tag | None:
        if isinstance(wanted, TraceGauge):
            return meter_of(looks, wanted.gauge)
        name = wanted.name.casefold()
        return next((tag for tag in looks.tags if tag.label.casefold() == name), None)

    if not (glimpses := (yield from live_glimpses(case, dossier, wanted.combatant))):
        raise Refusal("not_found", "There is no such combatant.")
    found = yield from changes(glimpses, pick)
    if wanted.before is not None:
        found = [(glimpse, what) for glimpse, what in found if glimpse.seq < wanted.before]
    shifts = tuple(
        Shift(
            seq=glimpse.seq,
            time=glimpse.time,
            in_view=glimpse.looks is not None,
            meter=what if isinstance(what, Meter) else None,
            tag=what if isinstance(what, Tag) else None,
            lines=tuple(
                filed.line
                for filed in lines_between(dossier, glimpse.seq, glimpse.seq)
                if wanted.combatant in filed.involved
            ),
        )
        for glimpse, what in found[-wanted.limit :]
    )
    return Trace(shifts, shifts[0].seq if len(found) > len(shifts) else None)


def live_glimpses(case: Case, dossier: Dossier, combatant: str) -> Work[list[Glimpse]]:
    return sift(dossier.glimpses.get(combatant, ()), lambda glimpse: case.stands(glimpse.seq))


def meter_of(looks: Looks, gauge: str) -> Meter | None:
    return next((meter for meter in looks.meters if meter.key == gauge), None)


def changes(
    glimpses: list[Glimpse], pick: Callable[[Looks], T | None]
) -> Work[list[tuple[Glimpse, T | None]]]:
    """The glimpses at which one thing about a combatant changed, and what it became."""
    found: list[tuple[Glimpse, T | None]] = []
    last = None
    for glimpse in glimpses:
        if (what := pick(glimpse.looks) if glimpse.looks else None) != last:
            found.append((glimpse, last := what))
        yield
    return found
