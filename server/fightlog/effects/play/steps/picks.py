"""Steps in which their user picks: creatures, a number, a weapon, a kind of creature or an action.

Whoever chooses for itself takes the likeliest, and nobody is asked who has only one way to go.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from fightlog.effects.game import Tasks, game_of
from fightlog.effects.play import actions
from fightlog.effects.play.stack import ask, is_looping
from fightlog.effects.query import aiming, picks
from fightlog.effects.query.own_choices import is_asked
from fightlog.effects.query.predicates import fits
from fightlog.effects.query.scope import scope_of_use
from fightlog.effects.query.weighing import worth
from fightlog.scene.lines.types import listed_briefly, mention
from fightlog.scene.offers.fields import one_of
from fightlog.scene.state import AnyDraft
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.words import CHOICE, WEAPON
from fightlog_schemas.effects.work import Asking, DoSteps, Task, Use
from fightlog_schemas.offers import Choice, CombatantField, Field, NumberField
from fightlog_schemas.prompts import Reply

MOST_BUTTONS = 8
_MOST_PICKED = 1_000_000
_LONGEST_KEY = 100


def one_from(
    draft: AnyDraft, task: Asking, question: str, ways: Mapping[str, tuple[Field, ...]]
) -> str | None:
    """Each way has what else it needs to know. None once it has asked, or if there is no way."""
    names = {name[:_LONGEST_KEY].strip(): name for name in ways}
    if answer := task.answer:
        picked = answer.text if answer.reply == "pick" else answer.reply.removeprefix("use ")
        # What was picked may have gone while the question was open.
        return names.get(_as_spelt(picked, names)) or next(iter(ways), None)
    is_a_choice = len(ways) > 1 or any(ways.values())
    if not (is_a_choice and is_asked(draft.state.combatants[task.use.owner])):
        return next(iter(ways), None)
    choices = [Choice(key, name, ways[name]) for key, name in names.items()]
    if len(choices) > MOST_BUTTONS:
        replies = [Reply("pick", "Pick", (one_of("text", "Which", choices),))]
    else:
        replies = [
            Reply(f"use {one.value}", one.label, one.fields, weight=float(one is choices[0]))
            for one in choices
        ]
    _ask(draft, task, question, replies)
    return None


def pick_creatures(draft: AnyDraft, task: Asking, step: d.Pick) -> Tasks:
    """One at a time, or all at once if there is room for them."""
    use, picked, answer = replace(task.use, spreads=False), task.picked, task.answer
    scope = scope_of_use(draft.state, use)
    some = [one.id for one in picks.creatures(scope, step, use.targets) if one.id not in picked]
    room = max(0, scope.number(step.count) - len(picked))
    if answer and answer.reply == "pick":
        more = (key for key in some if key == answer.target)
        return [replace(task, picked=(*picked, *more), answer=None)]
    is_a_choice = some and room and (len(some) > room or step.optional)
    if is_a_choice and not answer and is_asked(scope.owner):
        replies = [Reply("pick", "Pick", (_whom(some),))]
        question = "Whom else?" if picked else "Whom?"
        if 1 < len(some) <= room:
            question += f" There are {listed_briefly([*map(mention, some)])}."
            replies.insert(0, Reply("all", "All of the rest" if picked else "All of them"))
        if picked or step.optional:
            replies.append(Reply("done", "Nobody else" if picked else "Nobody", weight=0))
        _ask(draft, task, question, replies)
        return []
    picked += () if answer and answer.reply == "done" else tuple(some[:room])
    present = filter(None, map(draft.state.combatants.get, picked))
    picked = tuple(one.id for one in present if fits(step.pick, one, scope))
    rest = tuple(key for key in use.targets if key not in picked)
    done = [DoSteps(replace(use, targets=picked), step.do)] if picked else []
    is_left = rest if step.among_targets else not picked
    return [*done, *([DoSteps(replace(use, targets=rest), step.else_)] if is_left else [])]


def pick_number(draft: AnyDraft, task: Asking, step: d.PickNumber) -> Tasks:
    if not (targets := [key for key in task.use.targets if key in draft.state.combatants]):
        return []
    use = replace(task.use, targets=(targets[0],))
    scope, left = scope_of_use(draft.state, use), task.left
    if left is None:
        left = max(0, min(scope.number(step.in_all), _MOST_PICKED)) if step.in_all else _MOST_PICKED
    most = max(0, min(scope.number(step.up_to), left))
    if most and not task.answer and is_asked(scope.owner):
        field = NumberField("number", f"From 0 to {most}", most, 0, most)
        whom = f" ({mention(targets[0])})" * (targets != [use.owner])
        _ask(draft, task, step.pick_number + whom, [Reply("pick", "Pick", (field,))])
        return []
    number = min(task.answer.number, most) if task.answer else most
    rest = Asking(replace(use, targets=(*targets[1:],)), step, left=left - number)
    return [_with(use, step.do, picked=str(number)), rest] if number else [rest]


def pick_weapon(draft: AnyDraft, task: Asking, step: d.PickWeapon) -> Tasks:
    scope = scope_of_use(draft.state, task.use)
    names = picks.weapons(scope, step, bearer) if (bearer := scope.who("target")) else []
    name = one_from(draft, task, "Which weapon?", dict.fromkeys(names, ()))
    return [_with(task.use, step.do, **{WEAPON: name.casefold()})] if name else []


def pick_kind(draft: AnyDraft, task: Asking, step: d.PickKind) -> Tasks:
    """Once one of several has been picked, the rest share what is left at that challenge."""
    scope, answer = scope_of_use(draft.state, task.use), task.answer
    highest = picks.highest_challenge(scope, step)
    if not (blocks := picks.kinds(scope, step, highest)):
        return []
    usual = max(1, scope.number(step.count))
    doubled = {one.name: picks.doubling(highest, one) if step.splits else 1 for one in blocks}
    if answer is None and len(blocks) > 1 and is_asked(scope.owner):
        listed = sorted(blocks, key=lambda one: (-(one.challenge or 0), one.name))
        labels = {one.name: _label(one, usual * doubled[one.name]) for one in listed}
        field = (one_of("text", "Kind", labels, blocks[0].name),)
        replies = [Reply("pick", "Pick", field)]
        if usual * max(doubled.values()) > 1:
            replies.append(Reply("one", "Just one, then pick again", field, weight=0))
        _ask(draft, task, "Which creature?", replies)
        return []
    name = (answer and _as_spelt(answer.text, doubled)) or blocks[0].name
    count, rest = usual * doubled[name], list[Task]()
    if answer and answer.reply == "one" and count > 1:
        lower = min(step.divided_by * doubled[name], 100)
        others = replace(step, count=str(count - 1), divided_by=lower, splits=False)
        count, rest = 1, [Asking(task.use, others)]
    return [_with(task.use, step.do, picked=str(count), **{CHOICE: name.casefold()}), *rest]


def use_another(draft: AnyDraft, task: Asking, step: d.UseAction) -> Tasks:
    """It counts towards the depth of a chain, since two actions may name each other."""
    scope, depth = scope_of_use(draft.state, task.use), task.depth + 1
    ways = picks.ways_to_use(scope, step, task.use)
    if not ways and task.use.spreads and (press_on := game_of(scope.fight).press_on):
        named = picks.actions_named(scope.fight, scope.owner, step.use)
        attacks = [
            one
            for one in named
            if one.definition.aim == "foe" and not aiming.why_not_use(scope.fight, scope.owner, one)
        ]
        if walk := press_on(scope.fight, scope.owner, attacks):
            return [*walk, task]
    if len(ways) > 1:
        ways.sort(key=lambda way: -worth.worth_of(scope.fight, scope.owner, way[0], way[1][0]))
    fields = {
        source.name: (_whom([aim.targets[0] for aim in aims]),) if aims[1:] else ()
        for source, aims in ways
    }
    name = one_from(draft, task, "With what?" if ways[1:] else "At whom?", fields)
    if name is None or is_looping(draft, name, depth):
        return []
    source, aims = next(way for way in ways if way[0].name == name)
    meant = (task.answer.target,) if task.answer else ()
    aim = next((one for one in aims if one.targets == meant), aims[0])
    using = actions.use_action(draft, scope.owner, source, aim)
    return [replace(one, depth=depth) for one in using]


def _as_spelt(said: str, names: Iterable[str]) -> str:
    return next((one for one in names if one.casefold() == said.strip().casefold()), "")


def _whom(among: Sequence[str]) -> CombatantField:
    return CombatantField("target", "Whom", among[0], tuple(among))


def _label(block: StatBlock, count: int) -> str:
    several = f" \u00d7 {count}" * (count > 1)
    return f"{block.name}{several} (challenge {Fraction(block.challenge or 0)})"


def _with(use: Use, steps: tuple[d.Step, ...], **values: str) -> DoSteps:
    return DoSteps(replace(use, values=use.values | values), steps)


def _ask(draft: AnyDraft, task: Asking, question: str, replies: Sequence[Reply]) -> None:
    use = task.use
    ask(draft, use.owner, f"{use.name}: {question}", replies, task, rule=use.rule)
