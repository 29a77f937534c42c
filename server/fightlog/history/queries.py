"""Answering enquiries into one fight."""

from functools import lru_cache
from typing import assert_never

from msgspec.structs import replace

from fightlog.core.history import History
from fightlog.history.compare import compare
from fightlog.history.context import Case
from fightlog.history.export.replay_data import cut_reel
from fightlog.history.export.story import write_story
from fightlog.history.gauge_history import trace
from fightlog.history.index import Dossier
from fightlog.history.report import report
from fightlog.history.rewinds import retractions
from fightlog.history.search import outline, search
from fightlog.history.slicing import Work
from fightlog.history.why import explain
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas import enquiries as ask
from fightlog_schemas.base import SPECTATOR, Actor

MOST_DOSSIERS = 10
"""Each weighs about as much as the log, so only those of the latest seats to ask are kept."""


class HistoryQueries:
    def __init__(self, ruleset: AnyRuleset, history: History[AnyFight]) -> None:
        self._ruleset = ruleset
        self._history = history
        self._dossier_of = lru_cache(MOST_DOSSIERS)(lambda _actor: Dossier(ruleset))

    def answer(
        self, enquiry: ask.Enquiry, actor: Actor, last: int | None = None, title: str | None = None
    ) -> Work[ask.Answer]:
        """Answer from what the actor saw, as if the log ended at `last`.

        `title` is what the fight is called now, if not what it was opened as.
        Answers may be worked on side by side or dropped midway, and the log may grow meanwhile.
        """
        history = self._history
        head = history.head if last is None else history.at(last)
        case = Case(self._ruleset, history, actor, head, title or head.state.title)
        match enquiry:
            case ask.Why(seq):
                return (yield from explain(case, seq))
            case ask.CompareMoments(first, second):
                return (yield from compare(case, first, second))
            case ask.WriteStory(after):
                return (yield from write_story(replace(case, actor=SPECTATOR), after))
            case ask.CutReel(after):
                return (yield from cut_reel(replace(case, actor=SPECTATOR), after))

        dossier = self._dossier_of(actor)
        yield from dossier.catch_up(case)
        match enquiry:
            case ask.SearchStory():
                return (yield from search(case, dossier, enquiry))
            case ask.OutlineFight(after):
                return (yield from outline(case, dossier, after))
            case ask.TraceGauge() | ask.TraceCondition():
                return (yield from trace(case, dossier, enquiry))
            case ask.ListRewinds():
                return (yield from retractions(case, dossier, enquiry))
            case ask.ReportFight():
                return (yield from report(case, dossier))
            case _:
                assert_never(enquiry)
