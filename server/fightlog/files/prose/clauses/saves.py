"""Clauses about a saving throw: calling for it, its outcomes, and repeating it."""

from fightlog.files.prose.clauses import aims, moments
from fightlog.files.prose.clauses.consequences import effects
from fightlog.files.prose.clauses.draft import Draft, Lasting, Steps, merge
from fightlog.files.prose.clauses.strikes import damage_in, other_types
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import condition
from fightlog.files.prose.grammar.words import Table

_ENDS = {"end": ["this"]}
_ONLY_A_MARK = "It only marks that the same thing cannot work on it again."


def _call_for(draft: Draft, node: Node) -> Table:
    dc = said.number if (said := node.own("dc")) else draft.spell_dc
    if dc is None or draft.save or draft.within or draft.is_standing or draft.is_multiattack:
        raise Unread
    draft.save = {"save": node.word("ability")}
    merge(draft.keys, {"dc": dc})
    if immune := draft.whom.pop("not_immune_to", None):
        draft.save["if"] = {"not": {"target": {"immune_to": immune}}}
    draft.add(draft.save)
    draft.subject, draft.needs_target, draft.is_loose = "target", True, True
    draft.harms |= draft.caught is None
    return draft.save


def save(draft: Draft, node: Node) -> None:
    if node.rule == "save" and (
        aims.subject_of(draft, node) == "self" and not node.first("forces")
    ):
        raise Unread
    if node.word("forces").startswith("can ") and "aura" in (draft.moment or ()):
        merge(draft.whom, {"side": "foe"})
    elif node.word("forces").startswith("can "):
        draft.is_optional = True
        draft.is_inexact |= not draft.is_fresh
    table = _call_for(draft, node)
    if edge := node.own("save_edge"):
        table[f"{edge.word('favour')}_if"] = aims.test_of(draft, edge)
        draft.subject = "target"
    if node.first("magic"):
        merge(draft.keys, {"tags": ["magical"]})
    if ailment := node.word("ailment"):
        merge(draft.keys, {"tags": [ailment]})
    if node.own("or_else"):
        draft.enter("fail")


def save_note(draft: Draft, node: Node) -> None:
    """Some make the save with advantage or disadvantage, or need not roll it."""
    who = aims.described(node)
    if draft.save is None or draft.is_guarded or node.first("position") or not who:
        raise Unread
    if favour := node.word("favour"):
        merge(draft.save, {f"{favour}_if": {"target": who}})
    else:
        merge(draft.save, {"foregone": ["fail" if node.own("always_fails") else "succeed", who]})
    draft.has_remarked = True


def timed_save(draft: Draft, node: Node) -> None:
    """The wording of 2024 says who makes it, and when, after the save itself."""
    first, *rest = node.inner
    for part in reversed(rest):
        {"aura": moments.aura, "moment": moments.moment, "aim": aims.aim}[part.rule](draft, part)
    save(draft, first)


def on_failure(draft: Draft, node: Node) -> None:
    if node.text.startswith("second ") and not draft.is_second_save:
        raise Unread
    if draft.is_repeated and node.text.startswith(("on ", "if it ")):
        raise Unread
    draft.enter("fail", is_labelled=bool(node.own("labelled_failure")))


def on_success(draft: Draft, node: Node) -> None:
    if draft.is_repeated and node.text.startswith(("on ", "if ")):
        raise Unread
    draft.enter("succeed", is_labelled=bool(node.own("labelled_success")))


def regardless(draft: Draft, node: Node) -> None:
    if draft.save is None:
        raise Unread
    draft.label, draft.into, draft.outcome, draft.is_loose = None, draft.base, "", False


def margin(draft: Draft, node: Node) -> None:
    draft.enter("fail")
    draft.branch({"at_most": ["margin", -node.number]})


def before_failure(draft: Draft, node: Node) -> None:
    draft.enter("fail")
    effects(draft, node)
    draft.into, draft.outcome, draft.is_loose = draft.base, "", True


def bracketed_save(draft: Draft, node: Node) -> None:
    """A shorthand, as in "27 fire and knocked prone (DC 16 Dex half, not prone)"."""
    table = _call_for(draft, node)
    before_failure(draft, node)
    if (negated := node.first("negates", "not_brought")) and not _is_all(negated, table["fail"]):
        raise Unread
    if node.own("halved"):
        _halve(draft)
        has_more = any(isinstance(one, Lasting) or "damage" not in one for one in table["fail"])
        if has_more != bool(node.own("spared")) or not _spares_all(node, table["fail"]):
            raise Unread


def _spares_all(node: Node, failure: Steps) -> bool:
    """In "stunned and knocked prone (DC 12 Con half, not stunned)", a success may yet fall."""
    spared = {condition(one.word("held")) for one in node.every("escaped") if one.own("held")}
    brought = (
        one.conditions if isinstance(one, Lasting) else [one.get("apply")] for one in failure
    )
    return {name for names in brought for name in names if name} <= spared


def _is_all(negated: Node, failure: Steps) -> bool:
    """In "7 cold and knocked prone (DC 12 Str negates prone)", a success still takes the cold."""
    is_named = negated.text.split()[-1] not in ("negates", "both", "all")
    return not is_named or len(failure) == 1


def half(draft: Draft, node: Node) -> None:
    if draft.outcome != "succeed" and not node.own("when_passed"):
        raise Unread
    _halve(draft)


def _halve(draft: Draft) -> None:
    failure = draft.save.get("fail", ()) if draft.save else ()
    deals = any(isinstance(step, dict) and "damage" in step for step in failure)
    if draft.save is None or not deals or draft.dealt:
        raise Unread
    draft.save["half"] = True


def _repeatable(draft: Draft, node: Node) -> tuple[Lasting, Table]:
    """The one thing that a failure brought, and the later save against it."""
    failure = draft.save.get("fail", ()) if draft.save else ()
    brought = [step for step in failure if isinstance(step, Lasting) and not step.is_a_hold]
    if draft.save is None or len(brought) != 1 or (draft.is_guarded and not draft.outcome):
        raise Unread
    if brought[0].again or draft.is_second_save:
        raise Unread
    draft.has_remarked, dc = True, node.first("dc")
    ability = node.word("ability") or draft.save["save"]
    return brought[0], {"save": ability, "dc": dc.number if dc else draft.keys["dc"]}


def repeats(draft: Draft, node: Node) -> None:
    lasting, again = _repeatable(draft, node)
    named = {"each_turn_end": "turn_end", "each_turn_start": "turn_start", "each_wound": "damaged"}
    draft.is_repeated = not node.own("repeat_result")
    hooks, harms = [named[one.rule] for one in node.every(*named)], damage_in(node)
    assert draft.save
    if node.first("each_harm"):
        if harms or node.own("in_sight") or hooks not in ([], ["turn_end"]):
            raise Unread
        merge(lasting.ending, {"save_ends": hooks} if hooks else {})
        by_a_foe = {"on": "damaged", "if": {"actor": {"side": "foe"}}}
        lasting.again = by_a_foe | {"do": [again | {"succeed": [_ENDS]}]}
        return
    again |= {"disadvantage_if": {"source": {"seen": True}}} if node.own("in_sight") else {}
    if not harms and again == {"save": draft.save["save"], "dc": draft.keys["dc"]}:
        merge(lasting.ending, {"save_ends": hooks})
        return
    if hooks != ["turn_end"] or other_types(node) or not all(one.damage_type for one in harms):
        raise Unread
    again["fail"] = [{"damage": one.dice, "type": one.damage_type} for one in harms]
    lasting.again = {"on": hooks, "do": [again | {"succeed": [_ENDS]}]}


def ended_by_it(draft: Draft, node: Node) -> None:
    """A success at the later save ends the effect."""
    if draft.is_second_save:
        draft.enter("succeed")
        draft.begun = ""
    elif not draft.is_repeated:
        raise Unread
    draft.has_remarked = True


def second_save(draft: Draft, node: Node) -> None:
    """One more save, whose outcomes follow. The text must say that a success ends the effect."""
    lasting, again = _repeatable(draft, node)
    is_timed = bool(node.own("at_its_end"))
    if is_timed and lasting.ending != {"until": "its_turn_ends"}:
        raise Unread
    lasting.again = {"on": "turn_end", "do": [again, _ENDS]}
    lasting.outlives_its_save = not is_timed
    if node.first("own_next_turn"):
        lasting.again |= {"on": "turn_start", "of": "anyone", "if": {"target": {"is_source": True}}}
    draft.save, draft.is_second_save = again, True
    draft.label, draft.outcome, draft.is_loose = None, "", True
    draft.begun = "" if is_timed or node.own("repeat_result") else "second save"


def immunity(draft: Draft, node: Node) -> None:
    """One who is immune once the effect ends is marked at once, since it cannot have it twice."""
    is_on_a_success = node.own("passed") or draft.outcome == "succeed"
    if draft.save is None or draft.is_second_save or not is_on_a_success:
        raise Unread
    name = f"Immune to {draft.name}"[:120]
    mark = {"name": name, "kind": "condition", "outlasts": True, "no_effect": _ONLY_A_MARK}
    step = {"apply": mark, "lasts": f"{node.number} {node.word('unit')}s"}
    for outcome in ("succeed", "fail") if node.own("or_ended") else ("succeed",):
        draft.save.setdefault(outcome, []).append(step)
    test = {"lacks" if node.first("anyones", "of_any") else "lacks_from_you": [name]}
    if draft.caught is None and (draft.is_aimed or (draft.moment and "aura" in draft.moment)):
        merge(draft.whom, test)
    else:
        merge(draft.save, {"if": {"target": test}})
