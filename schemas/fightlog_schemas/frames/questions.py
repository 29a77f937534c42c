"""Requests that change nothing: about the past, the odds, the rules and forecasts."""

from typing import Annotated

from msgspec import Meta, Raw

from fightlog_schemas.base import Id, Name, Seq
from fightlog_schemas.cues import Walk
from fightlog_schemas.enquiries import Answer, Enquiry
from fightlog_schemas.forecasts import Progress, Wish
from fightlog_schemas.frames.base import Request, ToClient
from fightlog_schemas.home import Arrangement, Errand
from fightlog_schemas.odds import MOST_WEIGHED, Catch, Odds
from fightlog_schemas.reference import Finding, Query
from fightlog_schemas.views import Line, View


class Recall(Request, frozen=True, tag="recall"):
    """Ask what this seat saw at a commit. The GM may name another seat."""

    encounter: Id
    at: Seq
    seat: Name | None = None


class Recalled(ToClient, frozen=True, tag="recalled"):
    id: Id
    view: View
    lines: tuple[Line, ...]
    walks: tuple[Walk, ...] = ()


class Enquire(Request, frozen=True, tag="enquire"):
    """A question about the past. The GM may ask it as another seat."""

    encounter: Id
    enquiry: Enquiry
    seat: Name | None = None


class Answered(ToClient, frozen=True, tag="answered"):
    id: Id
    answer: Answer


class Weigh(Request, frozen=True, tag="weigh"):
    """Ask for the exact odds of commands, without sending them."""

    encounter: Id
    commands: Annotated[tuple[Raw, ...], Meta(max_length=MOST_WEIGHED)]


class Weighed(ToClient, frozen=True, tag="weighed"):
    """For each command in order, the rolls that would decide it, as things stood at `seq`."""

    id: Id
    seq: Seq
    odds: tuple[tuple[Odds, ...], ...]
    catches: tuple[Catch | None, ...] = ()
    """For each command in order, whom its area would take in, if it has one."""


class Consult(Request, frozen=True, tag="consult"):
    query: Query


class Consulted(ToClient, frozen=True, tag="consulted"):
    id: Id
    answer: Finding


class Arrange(Request, frozen=True, tag="arrange"):
    """For the host or a GM."""

    errand: Errand


class Arranged(ToClient, frozen=True, tag="arranged"):
    id: Id
    answer: Arrangement


class Foresee(Request, frozen=True, tag="foresee"):
    """The GM starts a forecast, asks how far it has got, or stops it.

    A `quick` one goes on beside the socket's other, with few runs and little time.
    """

    wish: Wish
    quick: bool = False


class Foreseen(ToClient, frozen=True, tag="foreseen"):
    id: Id
    progress: Progress
