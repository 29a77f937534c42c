"""Clauses that say what happens: damage, conditions, movement and the like."""

from fightlog.files.prose.clauses import aims, endings, routines, states
from fightlog.files.prose.clauses.aims import meant
from fightlog.files.prose.clauses.draft import ANY_SPELL, Draft, Subject, merge
from fightlog.files.prose.clauses.strikes import damage_in, other_types
from fightlog.files.prose.clauses.tables import inline
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import filled, meaning
from fightlog.files.prose.grammar.words import Table
from fightlog_schemas.creatures import Damage


def effects(draft: Draft, node: Node) -> None:
    for one in node.every("effect"):
        effect(draft, one)


def either(draft: Draft, node: Node) -> None:
    """Its user picks one of two things."""
    outer, known, options = draft.into, len(draft.lastings), list[Table]()
    if (
        draft.within
        or "aura" in (draft.moment or ())
        or not node.word("chooser").startswith("{ self")
    ):
        raise Unread
    for one in node.every("effect"):
        draft.into, draft.open = [], None
        options.append(
            {"name": one.text.strip().removeprefix("is ").capitalize()[:120], "do": draft.into}
        )
        effect(draft, one)
    draft.into = outer
    del draft.lastings[known:]
    draft.add({"ask": "Which?", "options": options})


def deals_to(draft: Draft, node: Node) -> None:
    """The damage comes first, and then whom it is dealt to."""
    whom, harms = node.own("aim"), node.own("harms")
    assert whom
    assert harms
    if draft.is_standing or draft.within:
        raise Unread
    aims.aim(draft, whom)
    _hurt(draft, harms, "target", is_a_choice=False)


def effect(draft: Draft, node: Node) -> None:
    body = node.first("basics", "step", "routine", "lasting", "hurt")
    assert body
    if body.first("named_blows") and node.first("pronoun") and not draft.outcome:
        draft.subject, draft.is_it_unclear = "self", False  # Only it has an action of that name.
    if draft.colour and draft.is_standing:
        raise Unread
    subject = aims.subject_of(draft, node)
    if draft.colour or (draft.is_multiattack and body.rule != "routine"):
        raise Unread
    if prior := node.own("prior_ending"):
        draft.prior_ending = endings.ending_of(draft, prior.inner[0], subject)
    bonus = node.own("as_bonus")
    rides = draft.strike or "rides_on" in (draft.moment or ())
    is_a_follow_up = bonus and body.rule == "routine" and rides
    if bonus and not is_a_follow_up:
        aims.spending(draft, bonus)
    outer = draft.into
    if late := node.own("late_guard"):
        aims.guard(draft, late)
        draft.subject = subject
    if is_a_follow_up:
        _put_off(draft)
    is_a_choice = bool(node.own("may"))
    draft.follows_on |= "then " in node.text
    if body.rule == "lasting":
        states.state(draft, body, subject, is_a_choice)
    elif draft.is_second_save or draft.within or draft.prior_ending or draft.is_standing:
        raise Unread
    elif body.rule == "hurt":
        _hurt(draft, body, subject, is_a_choice)
    else:
        _deed(draft, body, subject, is_a_choice)
    draft.into = outer


def _put_off(draft: Draft) -> None:
    """Only a trigger can take a bonus action, so the hit leaves a mark that sets one off."""
    why = "It only marks whom a bonus action may attack."
    mark = inline(f"Open to {draft.name}", quiet=True, no_effect=why)
    draft.add({"apply": mark, "until": "this_turn_ends"})
    draft.into = [{"end": [mark["name"]]}]
    test = {"target": {"has_from_you": [mark["name"]]}}
    merge(draft.keys, {"triggers": [{"on": "used", "bonus": True, "if": test, "do": draft.into}]})


def _hurt(draft: Draft, node: Node, subject: Subject, is_a_choice: bool) -> None:
    is_its_own = subject == "self" and "deal " not in node.text
    is_alone = "alone" in (draft.moment or ()) and not draft.is_aimed and draft.caught is None
    if is_its_own and is_alone and node.text.startswith("take ") and not other_types(node):
        parts = damage_in(node)
        if is_a_choice or not all(one.damage_type for one in parts):
            raise Unread
        draft.add(*({"damage": one.dice, "type": one.damage_type, "to": "self"} for one in parts))
        return
    if is_a_choice or is_its_own:
        raise Unread
    draft.touch_target(helps=False)
    if (kinds := other_types(node)) and draft.is_chosen and not draft.strike:
        _hurt_by_choice(draft, damage_in(node), kinds)
        return
    draft.is_inexact |= bool(kinds)
    usual = draft.strike.damage[0].damage_type if draft.strike and draft.strike.damage else None
    for part in damage_in(node):
        kind = part.damage_type or usual
        draft.add({"damage": part.dice} | ({"type": kind} if kind else {}))


def _hurt_by_choice(draft: Draft, parts: list[Damage], other_kinds: list[str]) -> None:
    if len(parts) > 1 or not parts[0].damage_type:
        raise Unread
    kinds = parts[0].damage_type, *other_kinds
    merge(draft.keys, {"choices": [{"name": one.title()} for one in kinds], "must_choose": True})
    draft.add(
        *({"damage": parts[0].dice, "type": one, "if": {"chose": one.title()}} for one in kinds)
    )


def _deed(draft: Draft, node: Node, subject: Subject, is_a_choice: bool) -> None:
    phrase: Table = meant(node) if node.rule == "step" else {"subject": "self"}
    done_to = phrase.get("done_to", subject)
    is_theirs = is_a_choice and subject == "target"
    if phrase.get("subject", subject) != subject or is_theirs != ("able" in phrase):
        raise Unread
    is_asked = is_a_choice and done_to != subject
    draft.is_optional |= is_a_choice and subject == "self" and not (draft.steps or is_asked)
    if node.rule == "routine":
        routines.routine(draft, node)
        return
    if "casts" in phrase:
        draft.add({"use": _spells(draft, phrase["casts"])})
        return
    steps = [_choice_of_action(node)] if node.rule == "basics" else phrase["do"]
    steps = filled(steps, draft.repertoire.speeds)
    if any(step.get("move") in ("chosen", "aimed") for step in steps):
        _go_by(draft, node.text.split())
    for step in steps:
        if "regain" in step:
            step["regain"] = draft.repertoire.pool_of(step["regain"])
    if done_to == "target":
        draft.touch_target(helps="helps" in phrase)
    elif (draft.outcome or draft.caught is not None) and "dealt" not in phrase:
        raise Unread  # It would be done once for each target.
    if "keys" in phrase and not (draft.is_fresh and draft.is_chosen):
        raise Unread
    merge(draft.keys, phrase.get("keys", {}))
    draft.subject, draft.begun = done_to, phrase.get("begins", draft.begun)
    steps = [step | {"to": "self"} if done_to == "self" else step for step in steps]
    if is_asked:
        options = [{"name": "Yes", "do": steps}, {"name": "No"}]
        steps = [{"ask": f"Use all of {draft.name}?"[:120], "options": options}]
    if "dealt" in phrase:
        _after_damage(draft, phrase["dealt"] or draft.dealt, steps)
    else:
        draft.add(*steps)


def _spells(draft: Draft, kind: str) -> list[str]:
    known = draft.repertoire
    names = known.cantrips if kind == "cantrip" else [ANY_SPELL] * (ANY_SPELL in known.aims)
    if not (names and draft.is_chosen) or draft.strike or draft.is_aimed:
        raise Unread
    return names


def _go_by(draft: Draft, words: list[str]) -> None:
    """A move on the map can go anywhere, but a swim needs water and a climb something to climb."""
    draft.is_inexact |= "burrow" in words or "climb" in words
    if "swim" in words and draft.is_fresh and draft.is_chosen:
        merge(draft.usable, {"self": {"has": ["Swimming"]}})
    else:
        draft.is_inexact |= "swim" in words


def _choice_of_action(node: Node) -> Table:
    options = []
    for basic in node.every("basic"):
        phrase = meaning("step", f"take {basic.text}action ")
        assert phrase
        options.append({"name": basic.text.strip().title(), "do": phrase["do"]})
    return {"ask": "Which action?", "options": options}


def _after_damage(draft: Draft, amount: str, steps: list[Table]) -> None:
    """The steps need to know how much was dealt, by the last damage step or else by the attack."""
    if not amount or draft.dealt not in ("", amount) or (draft.save and draft.save.get("half")):
        raise Unread
    draft.dealt = amount
    last = draft.into[-1] if draft.into else None
    if isinstance(last, dict) and "damage" in last:
        last.setdefault("then", [{"roll": amount, "as": "dealt"}]).extend(steps)
    elif draft.strike and draft.strike.damage and draft.caught is None:
        draft.follows_damage = True
        draft.add(*steps)
    else:
        raise Unread
