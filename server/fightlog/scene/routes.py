"""A ruleset's `commands` and its `decide`, from one table."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from fightlog.core.log_commands import require_gm
from fightlog.scene.state import AnyDraft
from fightlog_schemas.base import Actor, Command


class Routes(Struct, frozen=True, kw_only=True):
    """The rule that takes each command. One that anyone may send checks the actor itself."""

    for_anyone: Mapping[type[Command], Callable[[AnyDraft, Actor, Any], None]]
    for_the_gm: Mapping[type[Command], Callable[[AnyDraft, Any], None]]

    @property
    def commands(self) -> tuple[type[Command], ...]:
        return *self.for_anyone, *self.for_the_gm

    def decide(self, draft: AnyDraft, actor: Actor, command: Command) -> None:
        if rule := self.for_anyone.get(type(command)):
            rule(draft, actor, command)
        else:
            require_gm(actor)
            self.for_the_gm[type(command)](draft, command)
