"""Clauses that add to what came before them. `data/remarks.toml` says what their keys mean."""

import re

from fightlog.effects.query.pools import pool_key
from fightlog.files.prose.clauses import endings
from fightlog.files.prose.clauses.aims import meant
from fightlog.files.prose.clauses.draft import Draft, Lasting, merge
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import filled
from fightlog.files.prose.grammar.words import Table

_ONLY_ITSELF = re.compile(r"(?<! on)(?<! including)(?<! or) itself (?!or )")
"""As in "a creature can use an action to free itself"."""


def remark(draft: Draft, node: Node) -> None:
    values = {"this": draft.name, "pool": pool_key(draft.name), "hold": draft.hold}
    phrase = draft.repertoire.with_actions(filled(meant(node), values))
    held = _needed(draft, phrase.get("needs", ""))
    if draft.is_guarded and "keys" in phrase:
        raise Unread
    if "while_held" in phrase and (held is None or draft.within is not held):
        raise Unread
    merge(draft.keys, phrase.get("keys", {}))
    merge(draft.usable, phrase.get("usable", {}))
    merge(draft.save or {}, phrase.get("save", {}))
    draft.has_remarked = True
    draft.is_inexact |= "inexact" in phrase
    draft.once_a_round |= "once_a_round" in phrase
    draft.begun = phrase.get("begins", "" if "finishes" in phrase else draft.begun)
    if "ending" in phrase:
        if "remedy" in phrase["ending"] and _ONLY_ITSELF.search(node.text):
            phrase["ending"]["remedy"]["own"] = True
        endings.add((held or draft.last_lasting(node.text)).ending, phrase["ending"])
    if "hit" in phrase and not draft.is_guarded:
        draft.is_loose = False
    if held and "holds" in phrase:
        marks = [phrase["by"]] if "by" in phrase else held.conditions[:1]
        others = {"anyone": {"has_from_you": marks}, "as_many_as": phrase["holds"]}
        merge(held.test, {"not": others})
    if "move" in phrase:
        merge(_last_move(draft, phrase["way"]), phrase["move"])
    if "ground" in phrase:
        _lay_ground(draft, phrase["ground"])
    if draft.moment:
        draft.moment |= phrase.get("moment", {})
        for trigger in draft.moment.get("triggers", ()):
            merge(trigger, phrase.get("trigger", {}))
        merge(draft.moment.get("aura", {}), phrase.get("aura", {}))
    if "do" in phrase:
        draft.add(*phrase["do"])
    if "after_poison" in phrase:
        _after_poison(draft, phrase["after_poison"])
    if held and "inner" in phrase:
        held.inner += phrase["inner"]
    if phrase.get("opens") == "struck":
        draft.turn_to(_last_move(draft, "aimed").setdefault("struck", []))
    elif "opens" in phrase:
        draft.turn_to(draft.into)
    if "in_form" in phrase:
        if not (forms := [one for words, one in draft.shapes if words == [phrase["form"]]]):
            raise Unread
        for form in forms:
            merge(form, phrase["in_form"])
    if "regeneration" in phrase:
        merge(_regeneration(draft), phrase["regeneration"])
    if "with" in phrase:
        draft.apart[f"{phrase['with']} ({draft.name})"[:120]] = {"like": phrase["with"]}
    if "while_able" in phrase:
        _while_able(draft)
    for limit in phrase.get("limits", ()):
        _limit_attacks(draft, limit)


def _regeneration(draft: Draft) -> Table:
    """The trigger that heals it at the start of its turn."""
    first: Table = next(iter(draft.keys.get("triggers", ())), {})
    if not draft.is_standing or first.get("on") != "turn_start" or "heal" not in first["do"][0]:
        raise Unread
    return first


def _while_able(draft: Draft) -> None:
    moment = draft.moment or {}
    own = [moment["aura"]] if "aura" in moment else moment.get("triggers", ())
    standing = [draft.keys["zone"]] if "zone" in draft.keys else draft.keys.get("modifiers", ())
    for one in own or standing or [None]:
        if one is None or draft.is_chosen:
            raise Unread
        merge(one, {"if": {"self": {"can": ["act"]}}})


def _limit_attacks(draft: Draft, limit: Table) -> None:
    """All of them, or `only` those named, or all `but` those."""
    known = draft.repertoire
    named = known.ways.get(limit.get("only") or limit.get("but", ""), ())
    if not known.attacks or not {*named} <= {*known.attacks} or (len(limit) > 1 and not named):
        raise Unread
    if attacks := [one for one in known.attacks if (one in named) == ("only" in limit)]:
        name = f"Limit {len(draft.apart) + 1} of {draft.name}"
        draft.apart[name] = {"rides_on": attacks, "if": limit["if"], "quiet": True}


def _after_poison(draft: Draft, steps: list[Table]) -> None:
    """They are done if its poison fells the target."""
    failure = (draft.save or {}).get("fail", ())
    doses = [one for one in failure if isinstance(one, dict) and one.get("type") == "poison"]
    kinds = [one.damage_type for one in draft.strike.damage] if draft.strike else []
    if draft.save and len(doses) == 1 and "poison" not in kinds:
        merge(draft.save, {"if": {"target": {"down": False}}})
        doses[0].setdefault("then", []).append({"if": {"target": {"down": True}}, "do": steps})
    elif "poison" in kinds and not draft.steps:
        test = {"named": [draft.name], "damage_type": ["poison"]}
        merge(draft.keys, {"triggers": [{"on": "kill", "if": test, "do": steps}]})
    else:
        raise Unread


def _needed(draft: Draft, needs: str) -> Lasting | None:
    """If it needs a condition, what brought that."""
    moment = draft.moment or {}
    had = {
        "": True,
        "area": "area" in draft.keys,
        "aura": "aura" in moment,
        "bonus action": draft.is_a_bonus,
        "dealt": draft.dealt,
        "guard": draft.is_guarded and not (draft.into or draft.outcome),
        "lasting": draft.lastings,
        "limited": "is_limited" in moment,
        "one blow": draft.is_chosen and bool(draft.strike) != bool(draft.save),
        "only a save": draft.save and draft.base == [draft.save],
        "parry": draft.steps == [{"change": "outcome", "outcome": "miss"}],
        "save": draft.save,
        "second success": draft.is_second_save and draft.outcome == "succeed",
        "shape": draft.shapes,
        "steps": draft.steps or draft.strike,
        "strike": draft.strike,
        "triggers": "triggers" in moment and "aura" not in moment and not draft.earlier,
    }
    if needs not in had:
        return draft.bringing(needs)
    if not had[needs]:
        raise Unread
    return None


def _last_move(draft: Draft, way: str) -> Table:
    steps = *draft.steps, *(draft.save or {}).get("fail", ())
    moves = [step for step in steps if isinstance(step, dict) and step.get("move") in way.split()]
    if len(moves) != 1 or (draft.save or {}).get("succeed") or draft.is_guarded:
        raise Unread
    return moves[0]


def _lay_ground(draft: Draft, step: Table) -> None:
    area = draft.keys["area"]
    if area["shape"] not in ("burst", "cylinder") or not draft.is_chosen or draft.is_guarded:
        raise Unread
    step["apply"] |= {"name": draft.name, "kind": "condition", "zone": area | step["apply"]["zone"]}
    if step.get("lasts", "").startswith("1 "):
        step["lasts"] = step["lasts"].removesuffix("s")
    draft.steps.append(step | {"to": "self"})
