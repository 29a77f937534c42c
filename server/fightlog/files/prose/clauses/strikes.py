"""The clause that is an attack roll and its usual damage."""

from fightlog.files.prose.clauses.aims import described, test_of
from fightlog.files.prose.clauses.draft import Draft, Strike, merge
from fightlog.files.prose.clauses.remarks import remark
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.words import Table
from fightlog_schemas.creatures import Damage


def damage_in(node: Node, kind: str = "") -> list[Damage]:
    """Where there is a choice of type, it is this `kind` if that is among them, or the first."""
    found = []
    for harm in node.every("harm"):
        kinds = [one.text.strip() for one in harm.every("type")]
        chosen = kind if kind in kinds else next(iter(kinds), None)
        found.append(Damage(harm.word("amount"), chosen))
    return found


def other_types(node: Node) -> list[str]:
    return [one.text.strip() for harm in node.every("harm") for one in [*harm.every("type")][1:]]


def attack(draft: Draft, node: Node) -> None:
    if not (draft.is_fresh and draft.is_chosen) or "area" in draft.keys:
        raise Unread
    manner = node.own("manner") or Node("manner", "", ())
    strike = Strike(is_spell=bool(manner.own("spell")))
    strike.is_ranged = bool(manner.own("ranged") and not manner.own("melee"))
    draft.strike, draft.subject, draft.colour = strike, "target", ""
    if bonus := node.own("bonus"):
        strike.bonus = bonus.number * (-1 if bonus.word("sign") == "-" else 1)
    for distance in node.every("distance"):
        _distance(strike, distance)
    draft.is_inexact = bool(node.first("unread_whom", "unread_bracket"))
    if (edge := node.own("edge")) and edge.own("tests"):
        test = merge({"named": [draft.name]}, test_of(draft, edge))
        merge(draft.keys, {"modifiers": [{"roll": ["attack"], "advantage": True, "if": test}]})
    if (whom := node.own("whom")) and whom.own("description"):
        draft.whom = described(whom)
        draft.whom.pop("within_ft", None)  # Its reach says so already.
        draft.is_inexact |= bool(whom.first("position"))
    if note := node.own("remark"):
        remark(draft, note)
    if blow := node.own("blow"):
        strike.damage = damage_in(blow)
        strike.others = {kind: damage_in(blow, kind) for kind in other_types(blow)}
    if other := node.own("other_blow"):
        _other_blow(draft, strike, other)
    draft.subject = "target"


def _distance(strike: Strike, node: Node) -> None:
    near, far = int(node.word("near")), node.word("far")
    is_unlabelled_range = strike.is_ranged or strike.reach_ft is not None
    if far or node.own("range") or (is_unlabelled_range and not node.own("reach")):
        strike.range_ft, strike.long_range_ft = near, int(far) if far else None
    else:
        strike.reach_ft = near


def _other_blow(draft: Draft, strike: Strike, node: Node) -> None:
    """Damage that follows both, as in "or 1d10 with two hands, plus 1d6 fire", is added to both."""
    harms, more = node.first("all_harms", "harms"), node.own("more_harms")
    assert harms
    instead, added = damage_in(harms), damage_in(more) if more else []
    draft.is_inexact |= bool(strike.others or other_types(node))
    # With one part against several, the text does not say whether the rest goes too.
    draft.is_inexact |= len(instead) < len(strike.damage)
    if tests := node.own("tests"):
        test = test_of(draft, tests)
        if tests.first("pronoun") and {"hp_at_most", "hurt"} & test.get("target", {}).keys():
            draft.is_inexact = True  # A swarm would mean itself by "it", and a shark its target.
        else:
            _replace_damage(draft, strike.damage, instead, test)
    else:
        strike.others["two hands" if node.own("two_hands") else "at range"] = instead + added
    strike.damage += added


def _replace_damage(draft: Draft, usual: list[Damage], instead: list[Damage], test: Table) -> None:
    """Its first dice may change, and more parts may follow those that stay."""
    test = merge({"named": [draft.name], "is": ["attack"]}, test)
    is_alike = [one.damage_type for one in usual[:1]] == [instead[0].damage_type]
    is_alike &= instead[1 : len(usual)] == usual[1:]
    more = instead[len(usual) :]
    if not (is_alike and all(one.damage_type for one in more)):
        draft.is_inexact = True
        return
    changes: list[Table] = [
        {"dice": instead[0].dice},
        *({"add": o.dice, "type": o.damage_type} for o in more),
    ]
    merge(draft.keys, {"modifiers": [{"roll": ["damage"], "if": test} | one for one in changes]})
