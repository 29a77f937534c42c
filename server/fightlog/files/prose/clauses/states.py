"""Clauses that say what lasts: conditions, advantage, damage on each turn and the like."""

from fightlog.files.prose.clauses import aims, endings
from fightlog.files.prose.clauses.aims import meant
from fightlog.files.prose.clauses.draft import Draft, Lasting, Subject, merge
from fightlog.files.prose.clauses.strikes import damage_in, other_types
from fightlog.files.prose.clauses.tables import inline
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import condition
from fightlog.files.prose.grammar.words import Table

_HELPLESS = "paralyzed", "petrified", "unconscious"
_NO_CHOICE = "prone", "grappled", "swallowed"
_AS_A_STATE = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed"}
_CURABLE = {"cursed": "curse", "diseased": "disease"}


def state(draft: Draft, node: Node, subject: Subject, is_a_choice: bool) -> None:
    body = node.inner[0]
    phrase = draft.repertoire.with_actions(_keys_of(body, subject))
    names = [condition(one.text.strip()) for one in body.every("held")]
    flags = "helps", "able", "once", "is_alone"
    helps, is_able, once, is_alone = (phrase.pop(key, False) for key in flags)
    helps |= any(map(_is_a_boon, phrase.get("modifiers", ())))
    draft.is_inexact |= phrase.pop("inexact", False)
    if phrase.pop("subject", subject) != subject:
        raise Unread
    ending, draft.is_ending_unused = dict(draft.prior_ending), False
    for one in node.every("ending", "until"):
        endings.add(ending, endings.ending_of(draft, one, subject))
    if brought := node.own("while_brought"):
        _last_as_long(draft, brought.text.split()[1], names, ending)
    if subject == "target" and not (names or ending or once or is_alone):
        _go_on_with_a_failure(draft)
    if phrase.pop("marks", False):
        subject = _mark_the_target(draft, ending)
    if body.own("instead") and not draft.is_second_save:
        raise Unread
    if node.own("while_grappled") and not body.own("escape") and not (draft.within or draft.open):
        _enter(draft, draft.bringing("grappled"))
    if "suppresses" in phrase and (subject != "self" or draft.is_standing):
        raise Unread
    if body.rule == "ongoing" and subject == "self" and not draft.is_standing:
        raise Unread
    is_apart = not (draft.is_chosen or draft.is_guarded or draft.outcome or draft.follows_on)
    if "light" in phrase.get("zone", ()) and draft.moment and is_apart and draft.into:
        if subject != "self" or ending or is_a_choice or draft.within:
            raise Unread
        merge(draft.apart, {f"Light of {draft.name}": phrase})
        return
    if (is_a_choice and not is_able) or ("zone" in phrase and not draft.is_standing):
        raise Unread
    if draft.is_standing and (names, subject) == ([condition("invisible")], "self"):
        if ending or draft.standing_test or draft.is_aimed or body.text != "is invisible ":
            raise Unread
        merge(draft.keys, {"includes": names})
        return
    if draft.is_standing:
        if (
            names
            or ending
            or once
            or body.rule == "coined"
            or (subject == "target") != draft.is_aimed
        ):
            raise Unread
        draft.take_sides(helps=helps)
        (_stand_around if draft.is_aimed else _stand)(draft, phrase)
        return
    is_told = body.own("becomes") or draft.outcome or draft.within or draft.open
    if names and not (is_told or (draft.strike and " by " not in body.text)):
        raise Unread  # It may only describe its subject, as in "a creature charmed by it".
    if draft.is_second_save and not {*names} & {*map(condition, _HELPLESS)}:
        raise Unread  # The first effect ends with that save, which only these make no matter.
    if subject == "target":
        draft.touch_target(helps=helps)
    elif draft.within or draft.outcome or set(names) - {condition("invisible")}:
        raise Unread
    is_either = bool(body.own("chooser"))
    if is_either and (draft.open or draft.within or {*names} & {*map(condition, _NO_CHOICE)}):
        raise Unread
    if is_either and ("aura" in (draft.moment or ()) or "{ self" not in body.text):
        raise Unread
    if condition("prone") in names and not draft.within:
        names.remove(condition("prone"))
        draft.add({"apply": condition("prone")})
        if not names and ending:
            raise Unread
    if names or phrase:
        lasting = _joined(draft, subject, is_alone=once or is_alone or bool(body.own("escape")))
        lasting.conditions += names
        lasting.is_a_choice |= is_either
        lasting.is_instead |= bool(body.own("instead"))
        draft.has_remarked |= lasting is draft.within
        if body.rule == "coined":
            if draft.begun or draft.within or subject == "self":
                raise Unread
            lasting.coinage = draft.begun = body.word("coinage")
        merge(lasting.keys, phrase | ({"ends_on": ["hit", "miss"]} if once else {}))
        endings.add(lasting.ending, ending)
        _check_hold(draft, lasting, body)
        if node.own("while_grappled") and not (lasting.is_a_hold or _is_in_a_grapple(draft)):
            raise Unread
        draft.open = None if is_either or (ending and not draft.prior_ending) else lasting


def _last_as_long(draft: Draft, word: str, names: list[str], ending: Table) -> None:
    """As in "paralyzed while poisoned in this way"."""
    if condition(word) in names or (draft.open and draft.open.is_a_hold):
        if condition(word) not in (*names, *(draft.open.conditions if draft.open else ())):
            raise Unread
    elif draft.is_loose and not draft.is_guarded:
        _enter(draft, draft.bringing(word))
    else:
        endings.add(ending, {"ends_if": {"self": {"lacks": [condition(word)]}}})


def _go_on_with_a_failure(draft: Draft) -> None:
    """A new sentence adds to a failure's state while nothing has said how long that lasts."""
    failure = (draft.save or {}).get("fail")
    last = failure[-1] if failure and draft.is_loose and not draft.is_guarded else None
    if not isinstance(last, Lasting) or draft.within or "ends_on" in last.keys:
        return
    if not (last.ending or last.conditions or last.coinage):
        draft.enter("fail")
        draft.open = last


def _mark_the_target(draft: Draft, ending: Table) -> Subject:
    """What it has against one creature is a condition of that creature's."""
    if draft.is_standing or draft.outcome or ending.keys() - {"lasts", "until"}:
        raise Unread
    if "until" in ending:
        ending["until"] = ending["until"].replace("its_", "your_")
    return "target"


def _is_a_boon(modifier: Table) -> bool:
    edge = "disadvantage" if modifier.get("roll") == ["attacked"] else "advantage"
    return not modifier.keys().isdisjoint((edge, "can", "counts_as", "evades"))


def _keys_of(node: Node, subject: Subject) -> Table:
    match node.rule:
        case "state":
            return meant(node)
        case "edge_on":
            return _edge(node, subject)
        case "next_against":
            if subject != "target":
                raise Unread
            edge = {"roll": ["attacked"], node.word("favour"): True}
            return {"modifiers": [edge], "ends_on": ["was_attacked"], "is_alone": True}
        case "extra_against":
            return _extra_damage(node, subject)
        case "coined":
            return {"tags": [_CURABLE.get(node.word("coinage"), node.word("coinage"))]}
        case "ongoing":
            return _ongoing(node)
    return {}


def _extra_damage(node: Node, subject: Subject) -> Table:
    [part], who = damage_in(node), aims.described(node)
    if subject != "self" or not who or other_types(node) or node.first("position"):
        raise Unread
    added = {"roll": ["damage"], "add": part.dice, "if": {"is": ["attack"], "target": who}}
    return {"modifiers": [added | ({"type": part.damage_type} if part.damage_type else {})]}


def _is_in_a_grapple(draft: Draft) -> bool:
    return draft.within is not None and condition("grappled") in draft.within.conditions


def _edge(node: Node, subject: Subject) -> Table:
    """Advantage or disadvantage on each of some rolls."""
    rolls = [meant(one) for one in node.every("roll")]
    if menaces := [meant(one) for one in node.every("menace")]:
        rolls.insert(0, {"roll": ["save"], "if": {"any": menaces}})
    # In "Wisdom saves and ability checks", Wisdom may or may not go for both.
    is_narrowed = any("ability" in one.get("if", ()) for one in rolls[:-1])
    if is_narrowed and "if" not in rolls[-1] and node.text.count(" on ") < len(rolls):
        raise Unread
    if whom := node.own("description"):
        who = aims.described(whom)
        if not who or subject != "self" or whom.first("position") or len(rolls) > 1:
            raise Unread
        merge(rolls[0], {"roll": ["attack"], "if": {"target": who}})
    once = [one.pop("once", False) for one in rolls]
    if any(once) and len(rolls) > 1:
        raise Unread
    return {"modifiers": [one | {node.word("favour"): True} for one in rolls], "once": any(once)}


def _stand_around(draft: Draft, keys: Table) -> None:
    """It is so for all who are near."""
    if draft.keys.get("aim") != "self" or keys.keys() != {"modifiers"}:
        raise Unread
    zone = draft.keys["area"] | {"follows": True, "affects": draft.whom}
    zone |= {"if": draft.standing_test} if draft.standing_test else {}
    merge(draft.keys, {"zone": zone | {"gives": inline(f"Near {draft.name}", **keys)}})


def _stand(draft: Draft, keys: Table) -> None:
    if draft.standing_test and keys.keys() == {"zone"}:
        merge(draft.keys, {"zone": keys["zone"] | {"if": draft.standing_test}})
        return
    if keys.keys() & {"includes", "controls", "ends_on"}:
        raise Unread
    for kind in keys if draft.standing_test else ():
        if kind not in ("modifiers", "triggers"):
            raise Unread
        for one in keys[kind]:
            merge(one, {"if": draft.standing_test})
    merge(draft.keys, keys)


def _ongoing(node: Node) -> Table:
    """Damage on each turn. If the text does not say when, it is as the bearer's turn ends."""
    if other_types(node):
        raise Unread
    parts = [(one.dice, one.damage_type) for one in damage_in(node)]
    steps = [
        {"damage": dice, "to": "self"} | ({"type": kind} if kind else {})
        for dice, kind in parts or [(node.word("amount"), node.word("type"))]
    ]
    trigger: Table = {"on": "turn_start" if node.first("turn_start") else "turn_end", "do": steps}
    if node.first("own_turn"):
        trigger |= {"of": "anyone", "if": {"target": {"is_source": True}}}
    return {"triggers": [trigger]}


def _joined(draft: Draft, subject: Subject, *, is_alone: bool) -> Lasting:
    """In "blinded and deafened for 1 minute", the ending is for both."""
    if draft.open and draft.open.to == subject and not is_alone:
        return draft.open
    lasting = Lasting(subject, is_inner=draft.within is not None, outlasts=draft.is_second_save)
    draft.add(lasting)
    draft.begun = draft.begun.replace("burning", "")
    draft.lastings.append(lasting)
    return lasting


def _check_hold(draft: Draft, lasting: Lasting, node: Node) -> None:
    escape, grappled = node.own("escape"), condition("grappled")
    if (lasting.is_a_hold and lasting.ending) or grappled in lasting.conditions[1:]:
        raise Unread
    if bool(escape) != (grappled.lower() in node.text):
        raise Unread
    if escape:
        reach_ft = draft.strike.reach_ft if draft.strike else draft.keys.get("range_ft")
        reach_ft = reach_ft or draft.repertoire.longest_reach_ft
        merge(draft.keys, {"values": {"escape_dc": escape.number, "reach": reach_ft}})
        lasting.test = {"target": {"lacks_from_you": [draft.hold]}}
        if draft.hold != grappled:
            why = "It only marks which attack has hold of it."
            lasting.inner.append({"apply": inline(draft.hold, quiet=True, no_effect=why)})


def while_held(draft: Draft, node: Node) -> None:
    """The rest of the sentence lasts as long as something that was brought before."""
    word = node.word("held") or node.word("coinage") or _AS_A_STATE.get(node.text.split()[-2], "")
    if draft.is_fresh and draft.is_chosen and node.text.startswith("grappled "):
        aims.aim_at_the_grappled(draft)
    elif draft.is_guarded:
        if not (draft.outcome and node.own("held") and draft.bringing(word).to == "target"):
            raise Unread
        draft.prior_ending = {"ends_if": {"self": {"lacks": [condition(word)]}}}
    elif node.own("coinage") or word == "cursed":
        _enter(draft, draft.called(word))
        draft.open, draft.begun = draft.within, ""
    else:
        _enter(draft, draft.bringing(word) if word else draft.last_lasting(node.text))


def _enter(draft: Draft, lasting: Lasting) -> None:
    if lasting.is_a_choice:
        raise Unread
    draft.within, draft.into, draft.open, draft.subject = lasting, lasting.inner, None, lasting.to
