"""Which action an event belongs to."""

from fightlog_schemas.base import Event, Id, Record


class ActionRef(Record, frozen=True, omit_defaults=True):
    """An action, or a part of one: a single blow of several, or an area's work on one victim.

    `path` has its key last, after the keys of whatever it is a part of. It is done `by` a
    combatant, and is `ruled` while the GM is deciding it. No view shows any of this.
    """

    path: tuple[Id, ...]
    by: Id | None = None
    ruled: bool = False


class ActionMarked(Event, frozen=True, tag="action_marked"):
    """The events from here to the next mark, or the end of the commit, belong to this action."""

    action: ActionRef | None
