"""An attack, a save or a check, from its declaration to what comes of it.

The game throws and judges it. Triggers can step in before the throw, after it, and once it is
settled.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.content.natural_weapons import NATURAL, is_natural
from fightlog.effects.content.walk import parts
from fightlog.effects.game import Tasks, game_of
from fightlog.effects.play import redirecting
from fightlog.effects.play.actions import use_of
from fightlog.effects.play.hooks import is_heard, triggered
from fightlog.effects.play.stack import has_parties, judged, new_moment
from fightlog.effects.query import riders
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import can, with_included
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.map import space
from fightlog.effects.query.map.zones import in_the_way
from fightlog.effects.query.modifiers import Modified, attack_tags, on_roll
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.scope import parties_to, scope_of_use
from fightlog.scene.rules.actions import new_part
from fightlog.scene.state import AnyDraft, AnyFight
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.creatures import ABILITIES, SKILLS
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.events import Cancelled, RollSettled
from fightlog_schemas.effects.words import Hook
from fightlog_schemas.effects.work import (
    Announce,
    DoSteps,
    Harm,
    Moment,
    Roll,
    Task,
    Triggered,
    Use,
)
from fightlog_schemas.terms import Term, Total

AnyRoll = TypeVar("AnyRoll", bound=Roll)

_OF_AN_ATTACK = (
    "attack",
    "melee",
    "ranged",
    "close",
    "far",
    "weapon",
    "critical",
    "advantage",
    "disadvantage",
    *ABILITIES,
)
_STAND_ALONE = frozenset(("death_save", "initiative"))
"""The tags of rolls that are no part of a larger action."""
_FAR_FT = 20
"""The height of one who is off the ground."""
_ACTOR, _VICTIM = "actor", "victim"
_HOOKS: dict[tuple[str, str, str | None], tuple[tuple[Hook, str], ...]] = {
    ("attack", "declared", None): (("attack", _ACTOR), ("attacked", _VICTIM)),
    ("attack", "rolled", None): (
        ("attack_rolled", _ACTOR),
        ("would_miss", _ACTOR),
        ("would_be_hit", _VICTIM),
    ),
    ("attack", "settled", "critical"): (
        ("critical_hit", _ACTOR),
        ("hit", _ACTOR),
        ("was_hit", _VICTIM),
    ),
    ("attack", "settled", "hit"): (("hit", _ACTOR), ("was_hit", _VICTIM)),
    ("attack", "settled", "miss"): (("miss", _ACTOR), ("was_missed", _VICTIM)),
    ("attack", "settled", "fumble"): (("miss", _ACTOR), ("was_missed", _VICTIM)),
    ("attack", "settled", None): (("was_attacked", _VICTIM),),
    ("save", "declared", None): (("save", _VICTIM),),
    ("save", "rolled", None): (("save_rolled", _VICTIM), ("would_fail_save", _VICTIM)),
    ("save", "settled", "failure"): (("save_failed", _VICTIM),),
    ("save", "settled", "success"): (("save_passed", _VICTIM),),
    ("check", "declared", None): (("check", _ACTOR),),
    ("check", "rolled", None): (("check_rolled", _ACTOR),),
}
"""By the kind of roll, its stage and any outcome: each hook, and whom it happens to."""


def attack_roll(fight: AnyFight, use: Use, step: d.Attack, target: str) -> Roll:
    """It is `close` from within 5 ft, or with no grid if it is made in melee."""
    attacker = use.user if use.user and use.user in fight.combatants else use.owner
    origin = space.acting_from(fight, fight.combatants[attacker], use.tags)
    gap_ft = space.gap_ft(origin, fight.combatants[target])
    is_close = gap_ft <= SQUARE_FT if fight.grid else step.attack == "melee"
    own = _tags_of_an_attack(use.name, use.tags)
    how_far = ["close"] * is_close + ["far"] * (step.attack == "melee" and use.range_ft >= _FAR_FT)
    tags = "attack", step.attack, *how_far, *own, *_damage_types(step.hit)
    roll = _roll(use, step, attacker, target, tags, None)
    if not (gained := [*attack_tags(fight, fight.combatants[attacker], roll.moment)]):
        return roll
    return replace(roll, moment=replace(roll.moment, tags=tuple(dict.fromkeys((*tags, *gained)))))


@lru_cache(4096)
def _tags_of_an_attack(name: str, tags: tuple[str, ...]) -> tuple[str, ...]:
    """Those of its use, less any that an earlier roll added."""
    own = (tag for tag in tags if tag not in ("close", "critical", "advantage", "disadvantage"))
    return *own, *[NATURAL] * ("weapon" in tags and is_natural(name, tags))


def save_roll(use: Use, step: d.Save, target: str, dc: Total) -> Roll:
    brought = (one.apply for one in parts(step.fail, d.Apply))
    conditions = ((one if isinstance(one, str) else one.name).casefold() for one in brought)
    tags = "save", step.save, *as_save(use).tags, *_damage_types(step.fail), *conditions
    return _roll(use, step, use.user, target, tags, dc)


def as_save(use: Use) -> Use:
    """What a save brings is no part of any attack that led to it."""
    return replace(use, tags=tuple(tag for tag in use.tags if tag not in _OF_AN_ATTACK), extra=())


def check_roll(use: Use, step: d.Check, target: str, dc: Total) -> Roll:
    """`step.check` is an ability or a skill, in lower case."""
    tags = "check", SKILLS.get(step.check, step.check), step.check
    return _roll(use, step, target, None, tags, dc)


def dc_setter(fight: AnyFight, roll: Roll) -> str | None:
    """Whose number the DC of a save or a check is. That of a condition is its giver's."""
    use = roll.use
    setter = roll.moment.actor if isinstance(roll.step, d.Save) else use.user
    is_own = use.instance and setter == roll.tested and use.owner in fight.combatants
    held = scope_of_use(fight, use).held() if is_own else None
    return held.source if held and held.source else setter


def make_roll(draft: AnyDraft, roll: Roll) -> Tasks:
    game, moment = game_of(draft.state), roll.moment
    if roll.stage == "declared":
        return _declare(draft, roll)
    if not has_parties(draft, roll):
        return []
    if moment.redirection:
        return _turned(draft, roll)
    if moment.cancelled:
        draft.record(Cancelled(moment.actor or roll.use.owner, moment.name))
        return []
    if roll.stage == "ready":
        if (thrown := game.throw(draft, roll)) is None:
            return []
        roll = judged(draft, replace(thrown, stage="rolled", answer=None))
        if interrupting := _triggers(draft.state, roll, None):
            return [*interrupting, roll]
    if roll.stage == "rolled":
        roll = _settled(draft, judged(draft, roll))
        outcome = roll.moment.outcome
        if answering := _triggers(draft.state, roll, outcome) + _triggers(draft.state, roll, None):
            return [*answering, roll]
    branch = _branch(draft.state, roll)
    following = game.follow(draft, roll, branch) if game.follow else branch
    return [*(following or ()), *_after_a_hit(draft.state, roll)]


def _after_a_hit(fight: AnyFight, roll: Roll) -> list[Task]:
    moment = roll.moment
    is_a_hit = isinstance(roll.step, d.Attack) and moment.outcome in ("hit", "critical")
    victim = fight.combatants.get(moment.victim or "")
    if not (is_a_hit and victim and is_heard(fight, "after_hit", victim)):
        return []
    return [Announce("after_hit", victim.id, replace(moment, id=""))]


def _turned(draft: AnyDraft, roll: Roll) -> Tasks:
    """It is made afresh. Its use has a moment, so that no game aims it again."""
    step, moment = roll.step, roll.moment
    if not (target := redirecting.new_target(draft, roll)) or isinstance(step, d.Check):
        return []
    use = redirecting.turned(roll)
    anew = Moment(moment.actor, target, use.name, use.tags, moment.level)
    use = replace(use, targets=(target,), moment=anew)
    if isinstance(step, d.Attack):
        return [attack_roll(draft.state, use, step, target)]
    dc = use.dc if moment.reversed else moment.against
    return [save_roll(use, step, target, dc or Total.of())]


def _roll(
    use: Use,
    step: d.Attack | d.Save | d.Check,
    actor: str | None,
    victim: str | None,
    tags: tuple[str, ...],
    against: Total | None,
) -> Roll:
    """The first tag is the kind of roll."""
    level = int(use.values.get("slot", 0))
    moment = Moment(actor, victim, use.name, tuple(dict.fromkeys(tags)), level, against=against)
    return Roll(use=use, moment=moment, step=step)


def _damage_types(steps: tuple[d.Step, ...]) -> list[str]:
    return [step.type.casefold() for step in steps if isinstance(step, d.Damage) and step.type]


def _declare(draft: AnyDraft, roll: Roll) -> Tasks:
    fight, prepare = draft.state, game_of(draft.state).prepare
    if roll.use.owner not in fight.combatants:
        return []
    if roll.answer is None and _STAND_ALONE.isdisjoint(roll.moment.tags):
        draft.action = new_part(draft)
    prepared = prepare(draft, roll) if prepare else roll if is_still_on(draft, roll) else None
    if prepared is None or not (
        has_parties(draft, prepared) and _is_allowed(draft.state, prepared)
    ):
        return []
    moment = new_moment(draft, _as_things_stand(draft.state, prepared))
    roll = replace(prepared, moment=moment, within=None, answer=None)
    return [*_triggers(draft.state, roll, None), replace(roll, stage="ready")]


def _is_allowed(fight: AnyFight, roll: Roll) -> bool:
    """A game may aim an attack by its own rules, which know nothing of these limits."""
    who, target = parties_to(fight, roll.moment)
    if not (isinstance(roll.step, d.Attack) and who and target):
        return True
    is_in_reach = not space.are_cut_off(fight, who, target)
    return is_in_reach and riders.may_attack(fight, who, roll.moment.name, target)


def _as_things_stand(fight: AnyFight, roll: Roll) -> Moment:
    """With any edge that its own step gives it. An attack that a zone stops will miss."""
    step, use, moment = roll.step, roll.use, roll.moment
    if isinstance(step, d.Check):
        return moment
    if isinstance(step, d.Save):
        tags = *moment.tags, *_included(fight, use, step)
        moment = replace(moment, tags=tuple(dict.fromkeys(tags)))
    if step.advantage_if or step.disadvantage_if:
        scope, why = scope_of_use(fight, use, moment.victim), Term(use.name, 0, use.rule)
        if step.advantage_if and holds(step.advantage_if, scope):
            moment = replace(moment, advantage=(*moment.advantage, why))
        if step.disadvantage_if and holds(step.disadvantage_if, scope):
            moment = replace(moment, disadvantage=(*moment.disadvantage, why))
    if isinstance(step, d.Attack) and (zone := in_the_way(fight, moment)):
        why = Term(f"stopped by {zone.name}", 0, zone.rule, zone.seq)
        moment = replace(moment, terms=(*moment.terms, why), forced="miss")
    return moment


def _included(fight: AnyFight, use: Use, step: d.Save) -> Iterator[str]:
    """A save against a condition, or to be rid of one, is against all that it includes."""
    names, held = names_in(fight), scope_of_use(fight, use).held()
    brought = (one.apply for one in parts(step.fail, d.Apply))
    against = [names.condition(one) if isinstance(one, str) else one for one in brought]
    if held and any("this" in one.end for one in parts(step.succeed, d.End)):
        against.append(names.of_instance(held))
    return (one.name.casefold() for whole in against for one in with_included(names, whole))


def is_still_on(draft: AnyDraft, roll: Roll) -> bool:
    """The rest of a sequence is not spent on the fallen."""
    if not has_parties(draft, roll) or not isinstance(roll.step, d.Attack):
        return True
    fight, moment = draft.state, roll.moment
    attacker, target = fight.combatants[moment.actor or ""], fight.combatants[moment.victim or ""]
    return can(fight, attacker, "attack") and not (target.down and target.side == "foes")


def _settled(draft: AnyDraft, roll: Roll) -> Roll:
    moment = roll.moment
    if moment.outcome == "critical":
        moment = replace(moment, tags=(*moment.tags, "critical"))
    roll = replace(roll, moment=moment, stage="settled")
    if record := game_of(draft.state).record:
        return record(draft, roll) or roll
    record_plainly(draft, roll)
    return roll


def under_modifiers(roll: AnyRoll, modified: Modified) -> AnyRoll:
    """With the tags of its edge. If a modifier fails it, its outcome is `forced` with no die."""
    moment = replace(roll.moment, tags=tuple(dict.fromkeys((*roll.moment.tags, *modified.tags))))
    if why := modified.fails:
        moment = replace(moment, total=Total.of(why), forced="failure")
    return replace(roll, moment=moment)


def record_plainly(draft: AnyDraft, roll: Roll) -> None:
    moment, use = roll.moment, roll.use
    assert moment.against
    assert moment.outcome
    kind = moment.tags[0]
    by, other = (moment.victim, moment.actor) if kind == "save" else (moment.actor, moment.victim)
    test = use.name if kind == "attack" else getattr(roll.step, kind)
    draft.record(
        RollSettled(
            by or use.owner,
            kind,
            test,
            other,
            moment.total,
            moment.against,
            moment.outcome,
            use.rule,
        )
    )


def _triggers(fight: AnyFight, roll: Roll, outcome: str | None) -> list[Task]:
    """Any of the party's would give a secret roll away."""
    found: list[Task] = []
    moment = roll.moment
    for hook, role in _HOOKS.get((moment.tags[0], roll.stage, outcome), ()):
        found += triggered(fight, hook, getattr(moment, role), moment)
    if found and roll.is_secret:
        party = {who.id for who in fight.party}
        return [one for one in found if not (isinstance(one, Triggered) and one.owner in party)]
    return found


def _branch(fight: AnyFight, roll: Roll) -> Tasks:
    """The steps that its outcome brings, on its one target."""
    step, moment = roll.step, roll.moment
    target = moment.victim or moment.actor or roll.use.owner
    use = replace(roll.use, targets=(target,), moment=replace(moment, id=""))
    if isinstance(step, d.Attack):
        hits = moment.outcome in ("hit", "critical")
        use = replace(use, tags=moment.tags, extra=moment.damage if hits else ())
        return _hit(fight, use, step.hit) if hits else _do(use, step.miss)
    passed = moment.outcome == "success"
    if isinstance(step, d.Check):
        return _do(use, step.succeed if passed else step.fail)
    # What the other party threw against is no DC, so the game has put that in the use.
    use = replace(as_save(use), save=step.save, dc=use.dc if moment.reversed else moment.against)
    evades = on_roll(fight, moment).evades if step.half else None
    if not passed:
        return _do(replace(use, halved=evades), step.fail)
    harm = tuple(one for one in step.fail if isinstance(one, d.Damage) and step.half and not evades)
    half = replace(use, tags=(*use.tags, "saved"), halved=Term("saved for half", 0, use.rule))
    return [*_do(half, harm), *_do(use, step.succeed)]


def _hit(fight: AnyFight, use: Use, steps: tuple[d.Step, ...]) -> Tasks:
    """A rider's extra damage lands with the blow. As a second one, it would strike the fallen."""
    extra, following = [*use.extra], list[Task]()
    has_a_blow = bool(steps) and isinstance(steps[0], d.Damage)
    for rider in _riding(fight, use):
        scope, rest = scope_of_use(fight, rider.use), rider.steps
        if has_a_blow:
            first = rest[0]
            if isinstance(first, d.Group) and first == d.Group(first.do, if_=first.if_):
                rest = (
                    first.do + rest[1:] if _is_extra(first.do) and holds(first.if_, scope) else rest
                )
            while _is_extra(rest) and isinstance(one := rest[0], d.Damage):
                if holds(one.if_, scope):
                    dice = amounts.resolve(one.damage, scope.value)
                    extra.append(Harm(dice, (), one.type, rider.use.name, rider.use.rule))
                rest = rest[1:]
        following += _do(rider.use, rest)
    return [*_do(replace(use, extra=tuple(extra)), steps), *following]


def _is_extra(steps: tuple[d.Step, ...]) -> bool:
    """Whether they start with damage to the target from which nothing follows."""
    first = next(iter(steps), None)
    return isinstance(first, d.Damage) and first.to == "target" and not (first.then or first.spares)


def _riding(fight: AnyFight, hit: Use) -> Iterator[DoSteps]:
    """Each rider has its own numbers, and the tags of the attack."""
    who = fight.combatants.get(hit.user or "")
    for rider in riders.riders_on(fight, who, hit.name) if who else ():
        if who and rider.definition.do:
            use = use_of(fight, who, rider, Aim(hit.targets))
            tags = tuple(dict.fromkeys((*hit.tags, *use.tags)))
            yield DoSteps(replace(use, tags=tags, moment=hit.moment), rider.definition.do)


def _do(use: Use, steps: tuple[d.Step, ...]) -> Tasks:
    return [DoSteps(use, steps)] if steps else []
