"""Clauses that say when a trait or a reaction fires, and what it changes before that lands."""

from dataclasses import replace

from fightlog.files.prose.clauses.aims import described, meant, note_a_choice, subject_of, test_of
from fightlog.files.prose.clauses.draft import Draft, merge
from fightlog.files.prose.clauses.strikes import damage_in, other_types
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.words import Table

_OF_AN_ATTACK = {
    "was_hit": "was_hit",
    "was_missed": "was_missed",
    "was_attacked": "was_attacked",
    "would_be_hit": "would_be_hit",
    "is_aimed_at": "attacked",
    "is_aimed_at_it": "attacked",
    "was_targeted": "attacked",
}


def aura(draft: Draft, node: Node) -> None:
    if node.first("position"):
        raise Unread
    hook = "turn_start" if node.own("turn_start") else "turn_end"
    sized = node.own("within") or node.own("emanation")
    zone = {"size_ft": sized.number if sized else 0}
    if draft.is_a_reaction:  # A zone's triggers are its victims', and the reaction is its own.
        who = merge(described(node), {"other": True, "within_ft": zone["size_ft"]})
        trigger = {"on": hook, "of": who.get("side", "anyone"), "if": {"target": who}}
        _begin(draft, {"subject": "target", "witnessed": "target", "triggers": [trigger]})
        draft.is_it_unclear = True
        return
    _begin(draft, {"subject": "target", "aura": zone, "triggers": [{"on": hook}]})
    draft.whom = described(node, draft.name)
    note_a_choice(draft, node, draft.whom)


def moment(draft: Draft, node: Node) -> None:
    _begin(draft, meant(node))


def own_turn_in(draft: Draft, node: Node) -> None:
    """It starts or ends its turn in sunlight, say."""
    draft.subject = "self"
    if (test := test_of(draft, node)).keys() != {"self"}:
        raise Unread
    hook = "turn_start" if node.own("turn_start") else "turn_end"
    _begin(draft, {"alone": True, "triggers": [{"on": hook, "if": test}]})


def _tags_of_a_stroke(node: Node) -> list[str]:
    tags = [one.rule for one in node.every("melee", "ranged", "weapon", "spell")]
    return tags[2:] if tags[:2] == ["melee", "ranged"] else tags


def _party(node: Node) -> Table:
    who = described(node)
    for within in node.every("within"):
        merge(who, {"within_ft": within.number})
    return who


def struck(draft: Draft, node: Node) -> None:
    """Someone attacks it."""
    hook = _OF_AN_ATTACK[next(node.every(*_OF_AN_ATTACK)).rule]
    test = {"is": _tags_of_a_stroke(node), "actor": _party(node)}
    trigger = {"on": hook, "once_a_turn": bool(node.own("first_in_a_turn"))}
    subject = "target" if node.rule == "assailant" else "self"
    _begin(draft, {"subject": subject, "triggers": [trigger | _only_if(test)]})
    if hook == "would_be_hit":
        draft.begun = "change"


def wounded(draft: Draft, node: Node) -> None:
    """It takes damage of some kind, or from someone."""
    tags = _tags_of_a_stroke(node) + ["attack"] * bool(node.own("stroke"))
    who = _party(node) | ({"other": True} if node.own("striker") else {})
    kinds = [one.text.strip() for one in node.every("type")]
    test = {"is": tags, "actor": who, "damage_type": kinds}
    _begin(draft, {"triggers": [{"on": "damaged"} | _only_if(test)]})


def defended(draft: Draft, node: Node) -> None:
    """One creature is about to attack another."""
    attacker, ward = node.own("attacker"), node.own("ward")
    assert attacker
    assert ward
    who = _party(ward) | {"other": True}
    test = {"is": _tags_of_a_stroke(node), "actor": _party(attacker), "victim": who}
    trigger = {"on": "attacked", "of": who.get("side", "anyone")} | _only_if(test)
    _begin(draft, {"triggers": [trigger], "witnessed": "victim"})
    draft.is_it_unclear, draft.begun = True, "change"


def extra_on_hit(draft: Draft, node: Node) -> None:
    [part] = damage_in(node)
    if other_types(node) or node.first("position") or draft.colour or draft.is_a_reaction:
        raise Unread
    test = {"is": _tags_of_a_stroke(node), "target": described(node)}
    trigger = {"on": "hit", "once_a_turn": bool(node.own("once_a_turn"))} | _only_if(test)
    added = {"change": "add_damage", "by": part.dice}
    added |= {"type": part.damage_type} if part.damage_type else {}
    _begin(draft, {"triggers": [trigger], "do": [added]})


def _only_if(parts: Table) -> Table:
    test = {key: value for key, value in parts.items() if value}
    return {"if": test} if test else {}


def witnessed(draft: Draft, node: Node) -> None:
    """Something happens to another, who is then the target."""
    occurrence = node.own("occurrence")
    assert occurrence
    phrase, who = meant(occurrence), _party(node) | {"other": True}
    merge(who, phrase.get("who", {}))
    if bool(node.own("stroke")) != ("stroke" in phrase) or "hp_at_most" in who:
        raise Unread
    tags = _tags_of_a_stroke(node)
    test = merge(phrase.get("if", {}), {phrase["role"]: who} | ({"is": tags} if tags else {}))
    trigger = {"on": phrase["on"], "of": who.get("side", "anyone"), "if": test}
    _begin(draft, {"triggers": [trigger], "witnessed": phrase["role"]})
    draft.is_it_unclear, draft.begun = True, "change" * phrase["on"].startswith("would_")


def answer(draft: Draft, node: Node) -> None:
    """It changes a roll or a blow, and so fires before that lands."""
    change, moment = node.own("change"), draft.moment or {}
    assert change
    phrase, triggers = meant(change), moment.get("triggers", ())
    is_anothers = "witnessed" in moment
    if draft.steps or draft.is_aimed or draft.is_guarded or "aura" in moment or len(triggers) != 1:
        raise Unread
    [trigger] = triggers
    if trigger["on"] not in phrase["after"] or moment.get("witnessed", "victim") != "victim":
        raise Unread
    whose = subject_of(draft, node)
    if ("own" in phrase and (whose == "target") != is_anothers) or (
        "own" not in phrase and whose != "self"
    ):
        raise Unread
    if trigger["on"] == "was_hit" and phrase["on"] == "would_take_damage":
        merge(trigger, {"if": {"is": ["attack"]}})
    trigger["on"] = phrase["on"]
    merge(trigger, {"if": phrase["if"]} if "if" in phrase else {})
    draft.add(*phrase["do"])
    draft.begun, draft.helps = "", True
    draft.is_optional |= bool(node.own("may"))


def _begin(draft: Draft, meaning: Table) -> None:
    """A trait may have several moments, each with steps of its own."""
    if draft.is_a_bonus and draft.is_fresh and "triggers" in meaning and not draft.usable:
        draft.is_chosen = False
        meaning["triggers"] = [one | {"bonus": True} for one in meaning["triggers"]]
    elif draft.is_multiattack and draft.routines and "second_hit" in meaning:
        draft.is_chosen = draft.is_multiattack = False
    if draft.is_chosen or draft.standing_test or draft.colour not in ("", "explodes"):
        raise Unread
    if draft.moment:
        draft.earlier.append(replace(draft, earlier=[]))
        draft.keys, draft.whom, draft.steps, draft.lastings = {}, {}, [], []
        draft.save, draft.label, draft.caught = None, None, None
        draft.is_aimed = draft.needs_target = draft.is_loose = draft.is_optional = False
        draft.is_repeated = False
        draft.start_sentence()
    draft.moment, draft.is_after_a_moment = meaning, True
    draft.subject, draft.colour = draft.moment.get("subject", "self"), ""
    draft.add(*meaning.get("do", ()))
