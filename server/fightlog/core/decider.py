"""All that the core knows about a game."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

from msgspec import Raw, Struct
from msgspec.json import Decoder

from fightlog.core.decoding import Decodes, decode
from fightlog.core.draft import Draft, S
from fightlog.core.snapshot import AppliedCommit
from fightlog_schemas.base import Actor, Command, Event
from fightlog_schemas.log import Commit

Upcasts = Mapping[type[Event], Callable[[Any], Event]]
"""For each retired event type, the event that it means today."""


class Decider(Struct, Generic[S], frozen=True, kw_only=True):
    blank: S
    commands: Decoder[Command]
    commits: Decodes[Commit[Event]]
    upcasts: Upcasts
    decide: Callable[[Draft[S], Actor, Command, str], None]
    """Record what a command does, or refuse. The last argument is the commit's secret nonce."""
    advance: Callable[[Draft[S]], None]
    """Record the next automatic step, or nothing while the game waits for a person."""
    evolve: Callable[[S, Event, int], S]
    rewind: Callable[[S, S], S]
    """From the present state and an earlier one, the earlier with all that outlasts a rewind."""
    rolls_for: Callable[[S, Actor, str], bool]
    """Whether this actor may enter that roller's dice."""
    is_over: Callable[[S], bool]
    takes_pace: Callable[[S], bool]
    last_command: type[Command]
    """The one command of the game that a full log still takes."""
    check_references: Callable[[Command, Callable[[int], AppliedCommit[S]]], None]
    """Refuses a command that names something in the log which is not there."""

    def read_command(self, data: bytes | Raw) -> Command:
        return decode(self.commands, data, "The command")
