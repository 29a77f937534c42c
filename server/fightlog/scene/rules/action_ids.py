"""Saying which action the events that follow belong to.

An action outlives its commit: a prompt resumes the one that asked it, and a ruleset can keep
`draft.action` in any work that it puts off.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from fightlog.scene.state import AnyDraft
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.prompts import PromptClosed


def start_action(draft: AnyDraft, by: str | None = None) -> ActionRef:
    """A new action. It is a ruling if the GM has just decided it for that combatant."""
    last = draft.action
    ruled = last is not None and last.ruled and (last.by in (None, by) or _answered(draft, by))
    draft.action = ActionRef((draft.new_action_key(),), by, ruled)
    return draft.action


def new_part(draft: AnyDraft) -> ActionRef:
    """A part of the present action that can be corrected alone, such as one blow of several."""
    key, whole = (draft.new_action_key(),), draft.action
    return ActionRef(whole.path + key, whole.by, whole.ruled) if whole else ActionRef(key)


def resume_action(draft: AnyDraft, action: ActionRef | None) -> None:
    """Go on with an earlier command's action. It is a ruling only if this command is one."""
    if action:
        draft.action = replace(action, ruled=draft.action is not None and draft.action.ruled)


@contextmanager
def in_action(draft: AnyDraft, action: ActionRef | None) -> Iterator[None]:
    """Work within an action, or outside any, and then go back to the present one."""
    present, draft.action = draft.action, action
    yield
    draft.action = present


def _answered(draft: AnyDraft, combatant: str | None) -> bool:
    return any(
        step.before.prompts[step.event.prompt].combatant == combatant
        for step in draft.steps
        if isinstance(step.event, PromptClosed) and step.event.reply
    )
