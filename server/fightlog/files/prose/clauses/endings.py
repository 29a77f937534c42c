"""Clauses that say what ends a condition or a state."""

from fightlog.files.prose.clauses.aims import meant
from fightlog.files.prose.clauses.draft import Draft, Subject, merge
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.words import Table


def add(ending: Table, more: Table) -> Table:
    """Whichever comes first ends it."""
    if "ends_if" in ending and "ends_if" in more:
        more = more | {"ends_if": {"any": [ending.pop("ends_if"), more["ends_if"]]}}
    return merge(ending, more)


def ending_of(draft: Draft, node: Node, bearer: Subject) -> Table:
    """Of a set `ending`, or of a row of events."""
    if node.rule == "ending":
        phrase = meant(node)
        whose = phrase.pop("during", None)
        if whose and _whose_turn(draft) != (bearer if whose == "its" else whose):
            raise Unread
        return _as_before(draft) if "same" in phrase else phrase
    ending: Table = {}
    for event in draft.repertoire.with_actions([*map(meant, node.every("event"))]):
        if event.pop("bearer", bearer) != bearer:
            raise Unread
        if keys := event.pop("keys", None):
            if not draft.is_chosen or draft.strike:
                raise Unread
            merge(draft.keys, keys)
        add(ending, event)
    return ending


def _whose_turn(draft: Draft) -> Subject | None:
    if not draft.moment or "rides_on" in draft.moment:
        return "self"
    triggers = draft.moment["triggers"]
    if not all("turn_start" in one["on"] for one in triggers):
        return None
    return "target" if "aura" in draft.moment or "of" in triggers[0] else "self"


def _as_before(draft: Draft) -> Table:
    ending = draft.last_lasting().ending
    if len(draft.lastings) > 1 or not (ending and ending.keys() <= {"lasts", "until"}):
        raise Unread
    return dict(ending)


def ends_early(draft: Draft, node: Node) -> None:
    lasting = draft.last_lasting(node.text)
    if lasting.is_a_hold or (draft.is_guarded and not draft.outcome):
        raise Unread
    for one in [*node.every("ending", "until")] if node.own("it_lasts") else [node]:
        add(lasting.ending, ending_of(draft, one, lasting.to))
    draft.has_remarked = True


def lead_ending(draft: Draft, node: Node) -> None:
    """As in "for 1 minute, each ally within 30 feet has advantage"."""
    if not (draft.is_fresh and draft.is_chosen) or " its " in node.text:
        raise Unread
    draft.prior_ending = ending_of(draft, node.inner[0], "target")
    draft.is_ending_unused = True
