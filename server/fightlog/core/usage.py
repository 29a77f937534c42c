"""How many bytes of a log each seat has written, and whether it may write more."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog.core.commit_traits import traits_of
from fightlog_schemas.base import Actor, Event
from fightlog_schemas.limits import Limits
from fightlog_schemas.log import Commit
from fightlog_schemas.refusals import Refusal

LARGEST_SHARE = 16
"""A commit may take one part in this many of the room that is left.

So huge rolls are stopped while there is still room for an evening of ordinary ones.
"""


class Usage(Struct, frozen=True):
    """No rewind gives any of it back, since no rewind shortens the log.

    `automatic_bytes` is what the rules have added since a person last moved.
    """

    total_bytes: int = 0
    talk_bytes: Mapping[Actor, int] = {}
    move_bytes: Mapping[Actor, int] = {}
    automatic_bytes: int = 0

    def after(self, commit: Commit[Event], size: int) -> "Usage":
        total, talk, moves = self.total_bytes + size, self.talk_bytes, self.move_bytes
        if commit.cause != "person" or (by := commit.by) is None:
            return Usage(total, talk, moves, self.automatic_bytes + size)
        if (traits := traits_of(commit)).uses_talk_bytes:
            return Usage(total, {**talk, by: talk.get(by, 0) + size}, moves, self.automatic_bytes)
        if traits.rewinds:
            # Or a player could make the rules write without end, by moving and undoing.
            size += self.automatic_bytes
        return Usage(total, talk, {**moves, by: moves.get(by, 0) + size})

    def require_room(self, commit: Commit[Event], size: int, limits: Limits) -> None:
        """Each seat has room of its own, so that none can use up another's."""
        by = commit.by if commit.cause == "person" else None
        if by and traits_of(commit).uses_talk_bytes:
            what = "your talk and free rolls in this fight"
            _require_room(size, self.talk_bytes.get(by, 0), limits.talk_bytes, what)
        elif by and by.role == "player":
            what = "your moves in this fight"
            _require_room(size, self.move_bytes.get(by, 0), limits.player_bytes, what)
        _require_room(size, self.total_bytes, limits.encounter_bytes, "this fight's log")


def _require_room(size: int, used: int, limit: int, what: str) -> None:
    # The size is not told, since it would hint at dice that have yet to be rolled.
    if size * LARGEST_SHARE > limit - used:
        why = f"That is too large for what is left of the {limit:,} bytes allowed for {what}."
        raise Refusal("too_large", why)
