"""What a GM can change for one encounter."""

from typing import Annotated

from msgspec import Meta

from fightlog_schemas.base import Record
from fightlog_schemas.captions import caption

Small = Annotated[int, Meta(ge=-1000, le=1000)]


class Options(Record, frozen=True):
    defence_base: Annotated[
        Small, caption("Defence base", "Added to a foe's attack bonus for the DC to fend it off.")
    ] = 12
    short_rest_percent: Annotated[
        int,
        Meta(ge=0, le=100),
        caption("Short rest (%)", "The share of maximum HP that a short rest heals."),
    ] = 25
