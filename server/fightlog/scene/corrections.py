"""Checking a correction against the log."""

from collections.abc import Callable

from fightlog.core.moment import Page
from fightlog.scene.fight import AnyFight
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.story import tell
from fightlog_schemas.base import Command
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Correct


def vet_correction(
    ruleset: AnyRuleset, command: Command, page_at: Callable[[int], Page[AnyFight]]
) -> None:
    if isinstance(command, Correct) and command.action:
        told = tell(ruleset, page_at(command.cites))
        if all(one.action_id != command.action for one in told):
            raise Refusal("not_found", f"No line of #{command.cites} belongs to that action.")
