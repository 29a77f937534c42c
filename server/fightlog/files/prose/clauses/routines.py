"""Clauses in which a creature uses its other actions, as in a multiattack."""

import re
from copy import deepcopy
from itertools import pairwise, product

from fightlog.files.prose.clauses.aims import described
from fightlog.files.prose.clauses.draft import Draft, Routine, merge
from fightlog.files.prose.clauses.tables import inline
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import condition
from fightlog.files.prose.grammar.words import Table

MOST_BLOWS = 20
MOST_ROUTINES = 8
_SO_MANY_WITH = re.compile(r"[2-9] (?:\w+ ){0,2}attack (?:with|use) ")
_OWN_TOTAL = re.compile(r" or (?:it )?(?:make )?\d (?:melee|ranged) attack ")
_BARE = re.compile(r"(?:its |self )?@\S+ ")


def _named(draft: Draft, node: Node) -> tuple[str, ...]:
    found = []
    for name in node.every("name"):
        token, version = name.text.partition("{")[0].split()[-1], name.own("version")
        if version and draft.repertoire.spell_levels.get(token) != version.number:
            raise Unread
        found.append(draft.repertoire.ways.get(token, ()))
    if not all(found):
        raise Unread
    return tuple(dict.fromkeys(way for ways in found for way in ways))


def _any(draft: Draft, node: Node) -> tuple[str, ...]:
    known, melee, ranged = draft.repertoire, node.first("melee"), node.first("ranged")
    names = [
        *known.melee * (not ranged or bool(melee)),
        *known.ranged * (not melee or bool(ranged)),
    ]
    if "weapon " in node.text or node.first("spell"):
        names = [one for one in names if (one in known.spell_attacks) == bool(node.first("spell"))]
    return tuple(dict.fromkeys(names))


def _blows(draft: Draft, node: Node) -> Routine:
    counts = [one.number for one in node.every("count", "times")]
    if every := node.first("every_one"):
        counts = [one for one in counts if one != 1]
        counts.append(2 if every.own("both") else every.number)
    if len(counts) > 1 or not all(0 < one <= MOST_BLOWS for one in counts):
        raise Unread
    return [_named(draft, node) or _any(draft, node)] * (counts[0] if counts else 1)


def routines_in(draft: Draft, node: Node) -> list[Routine]:
    """ "And" binds closest, then "or", and then "then". A comma means what the next link does."""
    parts: list[tuple[str, Routine]] = []
    link = ""
    for one in node.inner:
        if one.rule == "link":
            link = "then" if "then " in one.text or "followed " in one.text else one.text.split()[0]
        elif one.rule == "blows":
            parts.append((link, _blows(draft, one)))
            link = ""
    draft.is_inexact |= _is_shared_out(node) or _is_unclear(node, parts)
    stages: list[list[Routine]] = [[[]]]
    for at, (_, blows) in enumerate(parts):
        link = next((said for said, _ in parts[at:] if said), "and") if at else "and"
        if link == "then":
            stages.append([[]])
        elif link == "or":
            stages[-1].append([])
        stages[-1][-1] += blows
    if sum(map(len, stages)) > MOST_ROUTINES:
        raise Unread
    found = [[blow for part in choice for blow in part] for choice in product(*stages)]
    # It may have no attack of a kind that one of them calls for.
    draft.is_inexact |= not all(map(all, found))
    if not (found := [*filter(all, found)]):
        raise Unread
    # An alternative may give a total of its own, as in "or two ranged attacks".
    counted = found[:1] if _OWN_TOTAL.search(node.text) else found
    if (total := node.own("total")) and any(len(one) != total.number for one in counted):
        raise Unread
    if only := node.own("one_only"):
        found = [_only_once(one, _named(draft, only)) for one in found]
    return found


def _is_shared_out(node: Node) -> bool:
    """ "Three attacks with its claws and bite" may be three in all."""
    pairs = pairwise(one.text for one in node.inner if one.rule == "blows")
    return any(_SO_MANY_WITH.search(first) and _BARE.fullmatch(then) for first, then in pairs)


def _is_unclear(node: Node, parts: list[tuple[str, Routine]]) -> bool:
    """A first count may be a total, and a lone last attack a choice for just the one before it."""
    first = node.own("blows")
    is_a_total = bool(first and first.own("any_blows")) and [link for link, _ in parts[1:2]] == [""]
    ends = [(link, len(blows)) for link, blows in parts[-2:]]
    return is_a_total or (ends[-1] == ("or", 1) and ends[0][0] == "and")


def _only_once(routine: Routine, names: tuple[str, ...]) -> Routine:
    others = [tuple(name for name in blow if name not in names) for blow in routine[:-1]]
    if not all(others):
        raise Unread
    return [*others, routine[-1]]


def routine(draft: Draft, node: Node) -> None:
    found = routines_in(draft, node)
    if draft.is_multiattack and not draft.is_guarded:
        if node.first("at_one", "with_advantage", "description"):
            raise Unread
        # What can be done only to one whom it grapples needs no test of its own.
        blows = [name for one in found for blow in one for name in blow]
        if draft.standing_test and not {*blows} <= {*draft.repertoire.on_the_grappled}:
            raise Unread
        draft.standing_test = {}
        _go_on(draft, found)
        return
    if len(found) > 1:
        if any(len(one) > 1 for one in found):
            raise Unread
        found = [[tuple(name for [blow] in found for name in blow)]]
    used = (draft.repertoire.aims.get(name, {}) for blow in found[0] for name in blow)
    if draft.is_multiattack or draft.caught is not None:
        raise Unread
    if draft.moment and any(one.get("aim") == "place" for one in used):
        raise Unread
    steps: list[Table] = [{"use": list(blow)} for blow in found[0]]
    if "alone" in (draft.moment or ()):
        steps = [step | {"to": "self"} for step in steps]  # It picks whom.
    if node.own("with_advantage"):
        edge = [{"roll": ["attack"], "advantage": True}]
        mark = inline(f"Using {draft.name}", quiet=True, modifiers=edge)
        begin = {"apply": mark, "to": "self", "until": "this_turn_ends"}
        steps = [begin, *steps, {"end": [mark["name"]], "to": "self"}]
    if each := node.own("at_each"):
        _aim_at_each(draft, each, steps)
        steps = [{"do": steps, "times": 1}]
    elif whom := node.first("description"):
        _aim(draft, whom, steps)
        if steps[1:] == [] and _is_a_blow_of_its_own(draft, found[0][0]):
            return
    draft.add(*steps)


def _aim(draft: Draft, node: Node, steps: list[Table]) -> None:
    who, within = described(node), node.first("within")
    if not ((who or within) and draft.is_fresh and draft.is_chosen) or node.first("many"):
        raise Unread
    if any(not one.own("within") for one in node.every("position")):
        raise Unread
    if within and not _all_reach(draft, steps, within.number):
        raise Unread
    merge(draft.whom, who | ({"within_ft": within.number} if within else {}))


def _all_reach(draft: Draft, steps: list[Table], feet: int) -> bool:
    aims = (draft.repertoire.aims.get(name, {}) for step in steps for name in step.get("use", ()))
    return all(one.get("range_ft", 0) >= feet for one in aims)


def _aim_at_each(draft: Draft, node: Node, steps: list[Table]) -> None:
    within, known = node.first("within"), draft.repertoire
    if not (within and draft.is_fresh and draft.is_chosen and len(steps) == 1) or draft.keys:
        raise Unread
    are_attacks = {*steps[0]["use"]} <= {*known.melee, *known.ranged}
    if not (are_attacks and _all_reach(draft, steps, within.number)):
        raise Unread
    draft.keys |= {"aim": "self", "area": {"shape": "burst", "size_ft": within.number}}
    merge(draft.whom, described(node) | {"other": True})
    draft.is_aimed = draft.needs_target = True


def _is_a_blow_of_its_own(draft: Draft, names: tuple[str, ...]) -> bool:
    """A bite at one whom it holds is an attack under this name, so that more can follow a hit."""
    strike = draft.repertoire.strikes.get(names[0]) if len(names) == 1 else None
    if strike and draft.whom.get("has_from_you") == [condition("grappled")]:
        draft.strike, draft.subject = deepcopy(strike), "target"
    return draft.strike is not None


def _go_on(draft: Draft, found: list[Routine]) -> None:
    """A later sentence follows on from the last, unless it is an alternative."""
    if draft.routines and not draft.is_alternative:
        if not draft.follows_on:
            raise Unread
        found = [[*before, *after] for before in draft.routines for after in found]
    else:
        found = [*draft.routines, *found]
    if len(found) > MOST_ROUTINES or any(len(one) > MOST_BLOWS for one in found):
        raise Unread
    draft.routines = found


def swap(draft: Draft, node: Node) -> None:
    """Some of the blows may be something else."""
    swapped, names = node.own("swapped"), node.own("names")
    assert swapped
    assert names
    old, new = _named(draft, swapped), _named(draft, names)
    most = swapped.number if swapped.own("number") else 2 if swapped.own("both") else 1
    is_one_for_all = most > 1 and not swapped.own("up_to_so_many")
    # "It can replace two attacks with Spit attacks" has lost the plural that would say how many.
    draft.is_inexact |= is_one_for_all and f" {names.text}attack " in node.text.replace("1 @", "1@")
    most = MOST_BLOWS if swapped.own("every") else most
    attacks = old or (
        *draft.repertoire.melee,
        *draft.repertoire.ranged * ("melee" not in node.text),
    )
    is_done = False
    for one in [*draft.routines]:
        places = [at for at, blow in enumerate(one) if blow[0] in attacks][-most:]
        if is_one_for_all and len(places) == most:
            draft.routines.append([*(blow for at, blow in enumerate(one) if at not in places), new])
            is_done = True
        for at in () if is_one_for_all else places:
            one[at], is_done = tuple(dict.fromkeys((*one[at], *new))), True
    if not is_done or not swapped.text or len(draft.routines) > MOST_ROUTINES:
        raise Unread
