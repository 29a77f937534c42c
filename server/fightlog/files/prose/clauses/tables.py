"""Turns a finished draft into the table of a definition, as a pack would have it."""

import re
from copy import deepcopy
from dataclasses import replace

from fightlog.files.prose.clauses.draft import Draft, Lasting, Steps, merge
from fightlog.files.prose.grammar.parsing import Unread
from fightlog.files.prose.grammar.phrasebook import condition
from fightlog.files.prose.grammar.words import Table

_TIMING = "lasts", "lasts_times", "until", "save_ends"
_OF_A_SUCCESS = re.compile(r"half|success|succeeds|advantage|automatically", re.IGNORECASE)
_AIMING = "aim", "range_ft", "must_see", "area", "targets"
_ENDS: Table = {"end": ["this"]}
_BESIDE = {"shape": "burst", "size_ft": 5, "follows": True}


def inline(name: str, **keys: object) -> Table:
    """A condition that is written out on the spot."""
    return {"name": name[:120], "kind": "condition", **keys}


def once_a_round(table: Table) -> Table:
    mark = inline(f"Has used {table['name']}", quiet=True, outlasts=True)
    mark["no_effect"] = "It only marks that this must wait for its next turn."
    step = {"apply": mark, "to": "self", "until": "your_turn_starts"}
    return merge(table | {"do": [*table["do"], step]}, {"if": {"self": {"lacks": [mark["name"]]}}})


class Writer:
    """If the GM is to settle some `rest`, that step comes last, and a condition needs no end."""

    def __init__(self, draft: Draft, rest: Table | None) -> None:
        self._draft, self._rest = draft, rest
        self._is_in_a_zone = bool(draft.moment and "aura" in draft.moment)
        self._names = 0

    def steps(self) -> list[Table]:
        draft = self._draft
        rest = [self._rest] if self._rest else []
        if draft.save and not (draft.save.get("fail") or draft.save.get("succeed")):
            # The save is rolled, and the GM told of each who fails, unless more hangs on it.
            if not rest or _OF_A_SUCCESS.search(rest[0]["gm"]):
                raise Unread
            draft.save["fail"], rest = rest, []
        has_target = (
            draft.strike or draft.is_aimed or (draft.moment and "alone" not in draft.moment)
        )
        if draft.caught == []:
            raise Unread
        if (draft.needs_target and not (has_target or draft.caught)) or (
            "area" in draft.keys and not draft.is_aimed
        ):
            raise Unread
        if (draft.is_aimed and not draft.needs_target) or (draft.begun and not self._rest):
            raise Unread
        return self._written(draft.steps) + rest

    def _written(self, steps: Steps) -> list[Table]:
        written: list[Table] = []
        for step in steps:
            if isinstance(step, Lasting):
                written += self._applied(step)
                continue
            if "as_written" in step:
                written += step["as_written"]
                continue
            if self._is_in_a_zone and (step.get("to") == "self" or "use" in step):
                raise Unread
            inner = {
                key: self._written(step[key])
                for key in ("do", "else", "fail", "succeed", "struck")
                if key in step
            }
            if "options" in step:
                inner["options"] = self._written(step["options"])
            written += _with_any_foregone(step | inner)
        return written

    def _applied(self, lasting: Lasting) -> list[Table]:
        if lasting.is_a_choice:
            ways = (
                replace(lasting, conditions=[one], is_a_choice=False) for one in lasting.conditions
            )
            options = [{"name": one.conditions[0], "do": self._applied(one)} for one in ways]
            return [{"ask": "Which?", "options": options}]
        if "each_turn" in lasting.keys:
            lasting = self._ruling_its_turns(lasting)
        ending = dict(lasting.ending)
        # A cure for the condition must also stop its saves, so where it can, it holds them.
        holds_its_saves = bool(lasting.conditions) and ending.keys() <= {*_TIMING}
        if again := lasting.again:
            holds_its_saves &= not _renews(again["do"][0], lasting)
            ends = {"end": lasting.conditions[:1], "given_by": {"is_source": True}}
            steps = _with_ending(again["do"], ends) if holds_its_saves else again["do"]
            if holds_its_saves and lasting.outlives_its_save:
                steps = _carried_on(lasting, steps, ends)
            merge(ending, {"triggers": [again | {"do": self._repeated(steps)}]})
        if lasting.outlasts and ({"until", "save_ends", "ends_if"} & ending.keys()):
            raise Unread  # Its giver is its bearer, whose turns are not the ones meant.
        is_endless = not (
            ending or lasting.is_inner or lasting.is_a_hold or "ends_on" in lasting.keys
        )
        waits_for_a_cure = lasting.conditions == [condition("petrified")] or bool(
            {"curse", "disease"} & {*lasting.keys.get("tags", ())}
        )
        if is_endless and not waits_for_a_cure and not self._rest:
            raise Unread
        timing = {key: ending.pop(key) for key in _TIMING if key in ending}
        if timing.get("lasts", "").startswith("1 "):
            timing["lasts"] = timing["lasts"].removesuffix("s")
        rolls = [{"roll": timing["lasts_times"], "as": "length"}] if "lasts_times" in timing else []
        timing |= {"lasts_times": "length"} if rolls else {}
        timing |= {"to": "self"} if lasting.to == "self" else {}
        timing |= {"if": lasting.test} if lasting.test else {}
        outlasts = (self._is_in_a_zone or lasting.outlasts) and not lasting.is_inner
        timing |= {"outlasts": True} if outlasts else {}
        named: list[Table] = [{"apply": name} for name in lasting.conditions]
        own = [{"apply": self._own(lasting, ending)}] if lasting.keys or ending else []
        # The first holds the others, so that all end together. Only its own can have an ending.
        first, *others = [*named, *own] if holds_its_saves or not ending else [*own, *named]
        inner = self._written(lasting.inner)
        if not (ending or inner or lasting.is_a_hold or "save_ends" in timing):
            return [*rolls, *(one | timing for one in (*named, *own))]
        if inner:
            holder: Table = (named or own)[0]
            holder["then"] = inner
        then = [*others, *first.get("then", ())]
        return [*rolls, first | timing | ({"then": then} if then else {})]

    def _ruling_its_turns(self, lasting: Lasting) -> Lasting:
        """Its `each_turn` steps take the place of each turn that its bearer has it for."""
        keys, until = dict(lasting.keys), lasting.ending.get("until")
        steps, hooks = keys.pop("each_turn"), (self._draft.moment or {}).get("triggers", ())
        starts = [one for one in hooks if "turn_start" in one["on"]]
        if starts and (self._is_in_a_zone or any("of" in one for one in starts)):
            # That turn has begun, so a trigger would first fire in the next.
            if not self._is_in_a_zone or until not in ("its_turn_starts", "this_turn_ends"):
                raise Unread
            return replace(lasting, keys=keys, inner=[*lasting.inner, {"as_written": steps}])
        triggers = [{"on": "begins", "do": [{"apply": "Halted"}]}]
        triggers += [{"on": "turn_start", "do": steps}] * (until != "its_turn_starts")
        return replace(lasting, keys=merge(keys, {"triggers": triggers}))

    def _repeated(self, steps: Steps) -> list[Table]:
        """A later save is made by the bearer of the condition that calls for it."""
        return [step | {"to": "self"} for step in self._written(steps)]

    def _own(self, lasting: Lasting, ending: Table) -> Table:
        self._names += 1
        name = f"Affected by {self._draft.name}"[:110] + f" ({self._names})" * (self._names > 1)
        own = merge(inline(name, **deepcopy(lasting.keys)), ending)
        remedy = own.pop("remedy", None)
        if remedy is not None and "own" in remedy:
            check = {key: value for key, value in remedy.items() if key != "own"}
            ends = [check | {"succeed": [_ENDS]} if check else _ENDS]
            own["grants"] = [{"name": f"End {self._draft.name}"[:120], "aim": "self", "do": ends}]
        elif remedy is not None:
            own["zone"] = _BESIDE | {"gives": _remedy(name, self._draft.name, remedy)}
        return own


def _with_any_foregone(save: Table) -> list[Table]:
    """Those whose outcome is certain come to it with no roll."""
    if "foregone" not in save:
        return [save]
    outcome, who = save.pop("foregone")
    steps = save.get(outcome, [])
    # Half of the damage, or a repeat, needs the save itself.
    if (outcome == "succeed" and save.get("half")) or "'save_ends'" in repr(steps):
        raise Unread
    # They come first, or one whom the save has just made such would come to it twice.
    certain = [merge({"if": save.get("if", {}), "do": steps}, {"if": {"target": who}})] * bool(
        steps
    )
    if steps and who.keys() & {"lacks", "lacks_from_you", "hurt", "hp_at_least"}:
        raise Unread  # The steps may make it one who must save as well.
    return [*certain, merge(save, {"if": {"not": {"target": who}}})]


def _renews(save: Table, lasting: Lasting) -> bool:
    """Its failure brings the same condition again, which must not end with the first."""
    brought = (one for one in save.get("fail", ()) if isinstance(one, Lasting))
    return any({*one.conditions} & {*lasting.conditions} for one in brought)


def _carried_on(first: Lasting, steps: Steps, ends: Table) -> Steps:
    """The steps of a second save, whose failure keeps the first conditions while the worse last."""
    save = steps[0]
    worse = [one for one in save.get("fail", ()) if isinstance(one, Lasting)]
    if not worse or any(o.is_instead or condition("petrified") in o.conditions for o in worse):
        return steps
    if len(worse) > 1 or first.ending:
        raise Unread
    both = replace(worse[0], conditions=[*worse[0].conditions, *first.conditions])
    failure = (both if one is worse[0] else one for one in save["fail"])
    return [save | {"succeed": save.get("succeed") or [ends], "fail": [ends, *failure]}]


def _with_ending(steps: Steps, ends: Table) -> Steps:
    """The steps of a later save, with `ends` wherever they end their own condition."""
    inner = (
        one | {"succeed": _with_ending(one["succeed"], ends)}
        if isinstance(one, dict) and "succeed" in one
        else one
        for one in steps
    )
    return [ends if one == _ENDS else one for one in inner]


def _remedy(condition_name: str, name: str, check: Table) -> Table:
    """Its bearer, and anyone beside it, can take an action to end it."""
    ends = [{"end": [condition_name]}]
    action = {
        "name": f"End {name}"[:120],
        "aim": "ally",
        "either_side": True,
        "targets": {"if": {"has": [condition_name]}},
        "do": [check | {"by_you": True, "succeed": ends}] if check else ends,
    }
    return inline(f"Able to end {name}", quiet=True, grants=[action])


def action_table(draft: Draft, rest: Table | None) -> Table:
    """Of something that is chosen, and is no attack."""
    steps, table = Writer(draft, rest).steps(), deepcopy(draft.keys)
    if not draft.steps or (draft.helps and draft.harms):
        raise Unread
    table |= {"do": steps} | ({"if": draft.usable} if draft.usable else {})
    whom = dict(draft.whom)
    is_a_threat = any(step.keys() & {"save", "damage"} for step in steps)
    if draft.harms and "area" in table and table.get("aim") == "self" and not is_a_threat:
        whom["other"] = True  # Only a save or damage spares its user unasked.
    if whom:
        merge(table, {"area": {"affects": whom}} if "area" in table else {"targets": {"if": whom}})
    if (draft.helps or draft.whom.get("side") == "ally") and "aim" not in table:
        table["aim"] = "ally"
    if not (draft.is_aimed or "aim" in table):
        first = next((step for step in steps if "apply" not in step), steps[0])
        table |= aim_for(draft, [first["use"]] if "use" in first else [])
    return table


def aim_for(draft: Draft, blows: list[list[str]]) -> Table:
    """For using other actions: as far off as each of the blows can be made in some way."""
    aims = [[draft.repertoire.aims.get(name, {}) for name in blow] for blow in blows]
    if len(aims) == 1 and aims[0][0].get("aim") in ("place", "ally"):
        return {key: aims[0][0][key] for key in ("aim", "range_ft") if key in aims[0][0]}
    reaches = [
        [one.get("range_ft", 5) for one in blow if one.get("aim") != "self"] for blow in aims
    ]
    furthest = [max(some) for some in reaches if some]
    return {"range_ft": min(furthest)} if furthest else {"aim": "self"}


def rider_table(draft: Draft, attacks: list[str], rest: Table | None) -> Table:
    """What an attack does beside its usual damage. It is empty if that is nothing."""
    steps, table = Writer(draft, rest).steps(), deepcopy(draft.keys)
    if draft.follows_damage:
        steps.insert(0, {"roll": draft.dealt, "as": "dealt"})
        merge(table, {"triggers": [{"on": "damage_dealt", "if": {"named": attacks}, "do": steps}]})
    elif steps:
        table["do"] = steps
    table |= {"targets": {"if": draft.whom}} if draft.whom else {}
    table |= {"if": draft.usable} if draft.usable else {}
    return table | ({"rides_on": attacks} if {"do", "targets", "if"} & table.keys() else {})


def trait_table(draft: Draft, rest: Table | None, *, is_a_reaction: bool) -> Table:
    """Of something that stands, or fires by itself."""
    table: Table = {}
    for one in (*draft.earlier, draft):
        merge(table, {key: deepcopy(one.keys[key]) for key in one.keys if key not in _AIMING})
        if one.moment:
            steps = Writer(one, rest if one is draft else None).steps()
            merge(table, _fired(one, one.moment, steps, is_a_reaction))
    if not (table.keys() - {"tags"}) or (is_a_reaction and not draft.moment):
        raise Unread
    return table


def _on_a_second_hit(name: str, steps: list[Table]) -> Table:
    mark = inline(f"Hit once in {name}", quiet=True, no_effect="It only marks a first hit.")
    return {
        "if": {"target": {"has_from_you": [mark["name"]]}},
        "do": [{"end": [mark["name"]]}, *steps],
        "else": [{"apply": mark, "until": "this_turn_ends"}],
    }


def _both_blows(draft: Draft) -> list[str]:
    if [len(one) for one in draft.routines] != [2]:
        raise Unread
    return [*dict.fromkeys(name for blow in draft.routines[0] for name in blow)]


def _once_a_turn_to_each(name: str, steps: list[Table]) -> Table:
    mark = inline(f"Just met {name}", quiet=True, no_effect="It only marks a first time in a turn.")
    return {
        "if": {"target": {"lacks_from_you": [mark["name"]]}},
        "do": [{"apply": mark, "until": "this_turn_ends"}, *steps],
    }


def _once_it_has_landed(trigger: Table) -> list[Table]:
    """A hit is known before its damage is, and nobody strikes back from a blow that fells them."""
    if trigger["on"] not in ("was_hit", "was_attacked"):
        return [trigger]
    hooks = "after_hit", *["was_missed"] * (trigger["on"] == "was_attacked")
    return [trigger | {"on": hook} for hook in hooks]


def _fired(draft: Draft, moment: Table, steps: list[Table], is_a_reaction: bool) -> Table:
    if not draft.steps or (draft.is_aimed and draft.keys.get("aim") != "self"):
        raise Unread
    if draft.is_aimed:
        around = draft.keys["area"] | ({"affects": draft.whom} if draft.whom else {})
        steps = [{"do": steps, "to": "self", "around": around}]
    if "once_each" in moment:
        steps = [_once_a_turn_to_each(draft.name, steps)]
    if "rides_on" in moment:
        known = draft.repertoire
        attacks = known.ways.get(moment["rides_on"], ()) if moment["rides_on"] else known.melee
        if "second_hit" in moment and not moment["rides_on"]:
            attacks = _both_blows(draft)
        if not {*attacks} & {*draft.repertoire.melee} or is_a_reaction:
            raise Unread
        if "second_hit" in moment:
            steps = [_on_a_second_hit(draft.name, steps)]
        steps = [{"do": steps, "if": moment["if"]}] if "if" in moment else steps
        return {"rides_on": list(attacks), "do": steps}
    hooks = moment["triggers"]
    if "witnessed" in moment:
        # The GM's creatures react unasked, so each must know whom it would do this for.
        if draft.helps and draft.harms:
            raise Unread
        side = "ally" if draft.helps else "foe"
        if hooks[0]["of"] == "ally" and any("use" in step for step in steps):
            raise Unread
        is_open = hooks[0]["of"] == "anyone" and (is_a_reaction or draft.is_optional)
        hooks = [one | {"of": side} if is_open else one for one in hooks]
    if is_a_reaction and not all(step.get("temporary") for step in steps):
        hooks = [after for one in hooks for after in _once_it_has_landed(one)]
    asks = {"reaction": True} if is_a_reaction else {"optional": True} if draft.is_optional else {}
    triggers = [one | asks | {"do": steps} for one in hooks]
    if "aura" not in moment:
        return {"triggers": triggers}
    if asks or draft.is_aimed:
        raise Unread
    zone = _BESIDE | moment["aura"] | {"affects": {"other": True, **draft.whom}}
    return {"zone": zone | {"gives": inline(f"Near {draft.name}", quiet=True, triggers=triggers)}}
