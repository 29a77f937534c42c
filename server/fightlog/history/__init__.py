"""Answers to questions about a fight's past, each built from what one seat saw at the time."""

from fightlog.history.export.replay_data import replay_as_html
from fightlog.history.queries import HistoryQueries
from fightlog.history.seen_lines import same_line
from fightlog.history.slicing import Work, finish

__all__ = ["HistoryQueries", "Work", "finish", "replay_as_html", "same_line"]
