"""Answers to questions about a fight's past, each built from what one seat saw at the time."""

from fightlog.inquest.inquest import Inquest
from fightlog.inquest.keepsake import reel_as_html
from fightlog.inquest.testimony import same_line
from fightlog.inquest.work import Work, finish

__all__ = ["Inquest", "Work", "finish", "reel_as_html", "same_line"]
