"""What a full record proves about itself: its chain, its dice and its results."""

from fightlog.verify.report import Note, Report, verify

__all__ = ["Note", "Report", "verify"]
