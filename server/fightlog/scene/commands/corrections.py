"""Checking a correction against the log."""

from collections.abc import Callable

from fightlog.core.snapshot import AppliedCommit
from fightlog.scene.lines.build import describe_commit
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import Command
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Correct


def vet_correction(
    ruleset: AnyRuleset, command: Command, page_at: Callable[[int], AppliedCommit[AnyFight]]
) -> None:
    if isinstance(command, Correct) and command.action:
        told = describe_commit(ruleset, page_at(command.cites))
        if all(one.action_id != command.action for one in told):
            raise Refusal("not_found", f"No line of #{command.cites} belongs to that action.")
