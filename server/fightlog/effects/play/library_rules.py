"""Taking a rule from the table's library or the host's, when a command first names it."""

from itertools import pairwise

from fightlog.effects.content.walk import key_of
from fightlog.effects.state import state_of
from fightlog.scene.state import AnyDraft
from fightlog_schemas.base import Event
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.events import CreatureDefined, Defined, PackAdded

LIBRARY = "Library"
"""The name of the pack that a borrowed rule comes in."""


def borrow(draft: AnyDraft, name: str, is_condition: bool) -> list[Definition]:
    """Logs it with all that it needs, since no library is at hand when a bot or a timer plays.

    Gives the rules that it logged, that one first.
    """
    events = (_as_logged if draft.logged else _as_lent)(draft, name, is_condition)
    draft.record(*events)
    return [event.definition for event in events if isinstance(event, Defined)]


def _as_lent(draft: AnyDraft, name: str, is_condition: bool) -> list[Event]:
    """The fight's own namesakes win."""
    if (pack := draft.lender(name, is_condition) if draft.lender else None) is None:
        return []
    book = state_of(draft.state).book
    rules = [
        one
        for one in pack.definitions
        if one.name.casefold() not in (book.conditions if one.identity[0] else book.features)
    ]
    creatures = [one for one in pack.creatures if one.name.casefold() not in book.creatures]
    names = *(one.name for one in rules), *(one.name for one in creatures)
    defined = (Defined(key_of(one), one, True) for one in rules)
    return [PackAdded(LIBRARY, names), *defined, *map(CreatureDefined, creatures)]


def _as_logged(draft: AnyDraft, name: str, is_condition: bool) -> list[Event]:
    """For a commit that is being verified, far from any library."""
    wanted = is_condition, name.casefold()
    for at, pair in enumerate(pairwise(draft.logged)):
        match pair:
            case PackAdded() as pack, Defined(definition=first) if first.identity == wanted:
                if pack.name == LIBRARY:
                    return [*draft.logged[at : at + 1 + len(pack.entries)]]
    return []
