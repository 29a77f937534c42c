"""Clauses that say whom an entry is aimed at, and what must hold."""

import re

from fightlog.files.prose.clauses.draft import Draft, Subject, merge
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import condition, filled, meaning, slot_value
from fightlog.files.prose.grammar.words import Table

_LEADS_TO_A_TARGET = "", "at", "on", "of", "to", "and", "around", "toward", "upon", "onto"
_A_VERB = re.compile(r"[a-z]{2,30}[^su]s")
"""As in "baffles a creature". An adjective, as in "a sleeping creature", would narrow it."""
WHERE_OR_WHEN = (
    *("in", "on", "at", "during", "under", "near", "among", "above", "below", "beneath"),
    *("inside", "outside", "indoors", "outdoors", "underground", "given", "upon"),
)
_HOW = "by|from|with|of|for|to|that|which|as|through|made|and|or"
_NARROWS = re.compile(rf"(?:{'|'.join(WHERE_OR_WHEN)}|{_HOW}|\w{{3,30}}(?:ed|ing)) ")
_OF_AN_ATTACK = "is", "charged_ft"
_STANDING = {"modifiers", "triggers", "zone", "includes"}
_TOUCH_FT = 5
_ANY_RANGE_FT = 1000
_ANY_NUMBER = 20
_LONGEST_HOLD_FT = 30
_SIDES: dict[str, Table] = {"friend": {"side": "ally", "other": True}, "foe": {"side": "foe"}}


def meant(node: Node) -> Table:
    """Of a node that is one of the phrasebook's."""
    if (found := meaning(node.rule, node.text)) is None:
        raise Unread
    return found


def subject_of(draft: Draft, node: Node) -> Subject:
    """With none, or with "it", the last one goes on."""
    if said := node.own("subject"):
        if not said.own("pronoun"):
            draft.subject, draft.is_it_unclear = "self" if said.own("itself") else "target", False
        draft.colour = draft.colour if said.own("pronoun") else ""
    names_a_third = "attacker " in node.text and (draft.moment or {}).get("witnessed") == "victim"
    if draft.is_it_unclear or names_a_third:
        raise Unread
    return draft.subject


def described(node: Node, name: str = "") -> Table:
    """Those of its own kind are known by having the rule of this `name`."""
    who: Table = {}
    for part in node.every("quality", "kinds", *_SIDES):
        if part.rule == "kinds":
            merge(who, {"creature_type": slot_value("kinds", part.text)})
        else:
            merge(who, _SIDES.get(part.rule) or meant(part))
    if "$this" in who.get("lacks", ()) and not name:
        raise Unread
    return dict(filled(who, {"this": name}))


def test_of(draft: Draft, tests: Node) -> Table:
    whole: Table = {}
    for test in tests.every("test"):
        if fact := test.own("fact"):
            draft.subject = "self" if fact.text.startswith("self ") else draft.subject
            merge(whole, meant(fact))
            continue
        if test.first("position", "many"):
            raise Unread
        role, who = subject_of(draft, test), described(test)
        if "hp_at_most" in who:
            who["hp_at_most"] = str(who["hp_at_most"]).replace("target.", f"{role}.")
        draft.needs_target |= role == "target"
        merge(whole, {role: who} if who else {})
    return whole


def guard(draft: Draft, node: Node) -> None:
    test = test_of(draft, node)
    if node.own("unless"):
        if not (draft.is_standing and test):
            raise Unread
        test = {"not": test}
    if "aura" in (draft.moment or ()) and test.keys() - {"target"}:
        raise Unread  # In an aura's steps, "self" is whoever stands in it.
    if not (test.keys().isdisjoint(_OF_AN_ATTACK) or _is_about_an_attack(draft)):
        raise Unread
    if draft.is_standing:
        merge(draft.standing_test, test)
    elif draft.is_multiattack and test == {"anyone": {"has_from_you": [condition("grappled")]}}:
        draft.standing_test = test
    elif draft.is_fresh and draft.is_chosen:
        merge(draft.usable, test)
    elif node.rule == "guard" and node.text.startswith("while ") and _narrows_a_moment(draft, test):
        for trigger in (draft.moment or {})["triggers"]:
            merge(trigger, {"if": test})
    elif node.text.startswith(("while ", "when ")) or draft.within:
        raise Unread
    else:
        draft.branch(test)
        # How the attack was made has nothing to do with an earlier save.
        draft.is_loose &= test.keys().isdisjoint(_OF_AN_ATTACK)


def _is_about_an_attack(draft: Draft) -> bool:
    """Its steps know nothing of how an attack went if they only `use` it."""
    return bool(draft.strike or not draft.is_chosen) and not draft.has_used_another


def _narrows_a_moment(draft: Draft, test: Table) -> bool:
    """As in "at the end of its turn while bloodied"."""
    return "triggers" in (draft.moment or ()) and draft.is_fresh and test.keys() == {"self"}


def requirement(draft: Draft, node: Node) -> None:
    draft.subject = "self"
    if not draft.is_chosen or draft.is_guarded or "target" in (test := test_of(draft, node)):
        raise Unread
    merge(draft.usable, {"not": test} if node.own("barred") else test)


def otherwise(draft: Draft, node: Node) -> None:
    if draft.group is None or not draft.into or draft.into[-1] is not draft.group:
        raise Unread
    draft.into, draft.is_guarded, draft.is_loose = draft.group.setdefault("else", []), True, False


def place(draft: Draft, node: Node) -> None:
    if draft.strike or draft.is_aimed:
        raise Unread
    keys = meant(node)
    draft.is_inexact |= keys.pop("inexact", False)
    merge(draft.keys, keys)


def aim(draft: Draft, node: Node) -> None:
    is_counted = bool(node.first("each", "up_to", "single", "aiming", "and_itself"))
    if draft.has_acted and not draft.strike:
        _aim_again(draft, node)
        return
    is_an_object = draft.colour in _LEADS_TO_A_TARGET or _A_VERB.fullmatch(draft.colour)
    if draft.is_aimed or draft.strike or not (is_counted or is_an_object):
        raise Unread
    if node.own("means") and (node.own("each") or not (draft.colour or node.first("touch"))):
        raise Unread  # Only "baffles a creature with jargon" is description.
    up_to, within, around = node.own("up_to"), node.first("within"), node.first("around_point")
    for one in node.every("place"):
        place(draft, one)
    merge(
        draft.whom, described(node, draft.name) | ({"other": True} if node.first("another") else {})
    )
    if around and "can see it " in node.text:  # What it sees is the thing at that point.
        draft.whom.pop("sees_you", None)
        merge(draft.whom, {"can": ["see"]})
    is_in_it = "area" in draft.keys and not within
    is_all = node.own("each") or (not up_to and (node.first("many") or _is_with_all(node)))
    if is_in_it or is_all:
        if up_to or node.own("single"):
            raise Unread
        _catch_all(draft, within, around)
    elif (within or node.first("touch")) and not ({"area", "range_ft"} & draft.keys.keys()):
        draft.keys["range_ft"] = within.number if within else _TOUCH_FT
        if up_to:
            count = _ANY_NUMBER if up_to.own("any_number") else up_to.number
            draft.keys["targets"] = {"count": count}
    elif draft.whom.get("has_from_you") == [condition("charmed")] and not up_to:
        merge(draft.keys, {"range_ft": _ANY_RANGE_FT})
    elif draft.whom.get("has_from_you") == [condition("grappled")]:
        aim_at_the_grappled(draft)
    elif draft.whom.get("within_ft") != 0 or up_to:
        raise Unread
    if node.first("or_itself"):
        if "area" in draft.keys or not draft.is_chosen:
            raise Unread
        draft.whom.pop("other", None)
        draft.helps = True
    if node.own("and_itself"):
        if draft.keys.get("aim") != "self" or draft.moment:
            raise Unread
        draft.whom.pop("other", None)
        draft.helps = True  # An area that does harm would spare it.
    elif draft.is_standing:
        draft.whom["other"] = True
    draft.is_aimed, draft.subject, draft.colour = True, "target", ""
    note_a_choice(draft, node, draft.whom)


def _is_with_all(node: Node) -> bool:
    """ "It and its allies" has lost its plural."""
    return bool(node.own("and_itself") and node.first("friend")) and not node.own("single")


def note_a_choice(draft: Draft, node: Node, who: Table) -> None:
    draft.chosen = who if any(" choice " in one.text for one in node.every("quality")) else None


def _aim_again(draft: Draft, node: Node) -> None:
    """After something else, it catches all who are then near it."""
    within = node.first("within")
    if not (within and node.own("each")) or node.first("means", "and_itself", "place"):
        raise Unread
    if draft.is_aimed and not within.text.endswith(" of self "):
        raise Unread  # "It" may be the first target.
    _catch_around(draft, node, within.number, {"to": "self"})


def splash(draft: Draft, node: Node) -> None:
    """Those near its one target, or near where it has just teleported from or to."""
    if place := node.first("left_behind", "arrival"):
        if draft.steps != [{"move": "teleport", "to": "self"}] or node.own("with_centre"):
            raise Unread
        _catch_around(draft, node, place.number, {"to": "self"})
        if place.rule == "left_behind":
            draft.steps.reverse()
        return
    beside = node.first("beside", "beside_it")
    assert beside
    if not (draft.strike or draft.is_aimed) or draft.keys.keys() & {"area", "targets"}:
        raise Unread
    _catch_around(draft, node, beside.number, {"with_centre": bool(node.own("with_centre"))})


def _catch_around(draft: Draft, node: Node, size_ft: int, keys: Table) -> None:
    if draft.outcome or draft.is_guarded or draft.is_standing or "aura" in (draft.moment or ()):
        raise Unread
    if draft.is_chosen and not (draft.is_aimed or draft.strike or "aim" in draft.keys):
        if draft.has_used_another:
            raise Unread
        draft.keys["aim"] = "self"
    who = described(node, draft.name)
    around = {"shape": "burst", "size_ft": size_ft} | ({"affects": who} if who else {})
    group: Table = {**keys, "around": around, "do": []}
    draft.steps.append(group)
    draft.turn_to(group["do"])
    note_a_choice(draft, node, who)


def aim_at_the_grappled(draft: Draft) -> None:
    merge(draft.whom, {"has_from_you": [condition("grappled")]})
    merge(draft.keys, {"range_ft": draft.repertoire.longest_reach_ft})
    draft.is_aimed, draft.subject, draft.colour = True, "target", ""


def _catch_all(draft: Draft, within: Node | None, around: Node | None) -> None:
    keys = draft.keys
    if within and "range_ft" in keys and "area" not in keys and within.text.endswith(" of it "):
        within, around = None, within  # "It" is the point that was just chosen.
    if draft.whom.get("within_ft") == 0 and not (within or around):
        merge(keys, {"area": {"shape": "burst", "size_ft": draft.whom.pop("within_ft")}})
    elif not (within or around or "area" in keys) and condition("grappled") in (
        *draft.whom.get("has_from_you", ()),
        *draft.whom.get("gave_you", ()),
    ):
        size_ft = max(_LONGEST_HOLD_FT, draft.repertoire.longest_reach_ft)
        merge(keys, {"area": {"shape": "burst", "size_ft": size_ft}})
    elif sized := within or around:
        merge(keys, {"area": {"shape": "burst", "size_ft": sized.number}})
    if "area" not in keys or (within and "range_ft" in keys) or (around and "range_ft" not in keys):
        raise Unread
    if keys["area"]["shape"] in ("burst", "cylinder") and "range_ft" not in keys:
        keys["aim"] = "self"


def spending(draft: Draft, node: Node) -> None:
    """A trait that takes an action or a bonus action is chosen, as an action is."""
    if draft.moment and (node.own("as_action") or "rides_on" in draft.moment):
        raise Unread
    if draft.moment:
        for trigger in draft.moment["triggers"]:
            trigger["bonus"] = True
    else:
        if draft.is_chosen or draft.keys.get("modifiers") or draft.standing_test:
            raise Unread
        draft.is_chosen, draft.keys["takes"] = True, "action" if node.own("as_action") else "bonus"


def colour(draft: Draft, node: Node) -> None:
    """Description, such as "exhales fire". It may only lead up to the rule."""
    if (
        not draft.is_fresh
        or draft.is_multiattack
        or draft.idle
        or draft.standing_test
        or draft.keys.keys() & _STANDING
    ):
        raise Unread
    if draft.is_after_a_moment and _NARROWS.match(node.text):
        raise Unread  # As in "when it takes damage from a silver blade".
    draft.colour, draft.is_after_a_moment = node.text.split()[-1], False


def idle(draft: Draft, node: Node) -> None:
    phrase = meant(node)
    if draft.standing_test or not (draft.is_fresh or "anywhere" in phrase):
        raise Unread
    if "goes_on" in phrase and not draft.idle:
        raise Unread
    draft.idle = phrase.get("why", draft.idle)
