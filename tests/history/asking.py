"""Putting enquiries as a client would."""

from fightlog.history import HistoryQueries, finish
from fightlog_schemas import enquiries as ask
from tests.table import seat


def queries_of(rehearsal):
    return HistoryQueries(rehearsal.ruleset, rehearsal.history)


def enquire(table, enquiry, by="GM", last=None):
    return finish(queries_of(table.rehearsal).answer(enquiry, seat(by), last))


def texts(lines):
    return [line.text for line in lines]


def every_answer(queries, actor, combatants, last):
    """Each kind of enquiry, about everyone and every commit at which the actor read a line."""

    def answer(enquiry):
        return finish(queries.answer(enquiry, actor, last))

    lines, before = [], None
    while True:
        page = answer(ask.SearchStory(with_undone=True, before=before))
        lines[:0] = page.lines
        if (before := page.earlier) is None:
            break
    report = answer(ask.ReportFight())
    enquiries = [
        *(ask.Why(seq) for seq in sorted({line.seq for line in lines})),
        *(ask.SearchStory(combatant=who) for who in combatants),
        *(ask.SearchStory(kinds=(kind,)) for kind in ask.LineKind.__args__),
        *(ask.TraceGauge(t.combatant, curve.gauge) for t in report.tallies for curve in t.health),
        *(ask.TraceCondition(tally.combatant, "Dazed") for tally in report.tallies),
        ask.OutlineFight(),
        ask.ListRewinds(),
        ask.CompareMoments(1, last),
        ask.WriteStory(),
        ask.CutReel(),
    ]
    return [lines, report, *map(answer, enquiries)]
