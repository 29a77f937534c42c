"""Reading format 1, which had no effect engine."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import CONCENTRATING
from fightlog.rulesets.candlebre.clock.plans import Others, Plan
from fightlog.rulesets.candlebre.clock.tasks import TakeBoon
from fightlog.rulesets.candlebre.combat import attacks
from fightlog.rulesets.candlebre.combat.actions import as_reaction, source_of
from fightlog.rulesets.candlebre.combat.rolls import DICE_IN_HAND
from fightlog.rulesets.candlebre.state import Draft, state_of
from fightlog.scene import Json
from fightlog_schemas.base import Name
from fightlog_schemas.board import Square
from fightlog_schemas.effects.definitions import Attack
from fightlog_schemas.effects.work import Answered, CombatantTask, DoSteps, Task


class Unfinished(CombatantTask, frozen=True, tag="unfinished"):
    """Part of an action that format 1 had paid for, and knew only by its name.

    `near` is None unless it is a reaction. `boon` is the reply already given about one.
    """

    stage: Literal["strike", "hit", "critical", "cast"]
    action: Name
    targets: Others
    aim: Square | None = None
    near: bool | None = None
    boon: Name | None = None


def lift(commit: Json) -> None:
    sustained: dict[str, list[str]] = {}
    for event in commit["events"]:
        match event["type"]:
            case "concentrated":
                sustained[event["combatant"]] = [name.casefold() for name in event["conditions"]]
            case "condition_added":
                _lift_condition(event["condition"], event["combatant"], sustained)
            case "joined":
                for condition in event["combatant"].get("conditions", ()):
                    _lift_condition(condition, event["combatant"]["id"], {})
            case "work_left":
                event["tasks"] = [*map(_lift_task, event["tasks"])]
            case "prompted":
                _lift_prompt(event["prompt"])
    commit["events"] = [event for event in commit["events"] if event["type"] != "concentrated"]


def _lift_condition(condition: Json, bearer: str, sustained: dict[str, list[str]]) -> None:
    """A creature had each condition once, so its name and its bearer make its id."""
    name, source = condition["name"].casefold(), condition.get("source")
    condition["id"] = f"{bearer} {name}"
    if name in sustained.get(source or "", ()):
        condition["parent"] = f"{source} {CONCENTRATING.casefold()}"


def _lift_prompt(prompt: Json) -> None:
    task = prompt["resume"] = _lift_task(prompt["resume"])
    if task["type"] == "react":
        uses = (reply for reply in prompt["replies"] if reply["key"].startswith("use-"))
        task["offered"] = [[reply["key"], reply["label"]] for reply in uses]


def _lift_task(task: Json) -> Json:
    stage, blow, boon = task["type"], task.get("strike", task), task.get("boon")
    if stage not in ("strike", "wound", "unleash"):
        return task
    if stage == "wound":
        stage = "critical" if task["critical"] else "hit"
    return {
        "type": "unfinished",
        "within": task.get("within"),
        "stage": "cast" if stage == "unleash" else stage,
        "combatant": blow["combatant"],
        "action": blow["action"],
        "targets": blow["targets"] if "targets" in blow else [blow["target"]],
        "aim": blow.get("aim"),
        "near": blow["reaction"]["near"] if blow.get("reaction") else None,
        "boon": f"use-{task['regain']}" if boon == "use" else boon,
    }


def take_up(draft: Draft, task: Unfinished) -> effects.Tasks:
    """As the engine's own tasks, from the stage that it had reached."""
    fight, who = draft.state, draft.state.combatants[task.combatant]
    last = state_of(fight, who).last
    source = source_of(
        fight, who, last if last and last.action == task.action else Plan("use", task.action)
    )
    targets = tuple(key for key in task.targets if key in fight.combatants)
    if source is None or not targets:
        return []
    source = source if task.near is None else as_reaction(source, task.near)
    use = effects.use_of(fight, who, source, effects.Aim(targets, task.aim))
    if source.definition.concentration and (kept_up := who.condition(CONCENTRATING)):
        use = replace(use, parent=kept_up.id)
    first, in_hand = source.definition.do[0], (*use.tags, *[DICE_IN_HAND] * bool(task.answer))
    if task.stage == "cast" or not isinstance(first, Attack):
        touched = effects.touched(
            fight, who, source, effects.Aim(() if task.aim else targets, task.aim)
        )
        steps = tuple(step for step in source.definition.do if step.to == "target")
        return [
            DoSteps(replace(use, targets=tuple(one.id for one in touched), tags=in_hand), steps)
        ]
    roll = effects.attack_roll(fight, use, first, targets[0])
    if task.stage == "strike":
        return [replace(roll, answer=task.answer)]
    tags = *roll.moment.tags, *in_hand, *["critical"] * (task.stage == "critical")
    roll = replace(roll, moment=replace(roll.moment, outcome=task.stage))
    following = attacks.follow(draft, roll, [DoSteps(replace(use, tags=tags), first.hit)])
    return [*_with_boon(following, task)]


def _with_boon(following: effects.Tasks, task: Unfinished) -> Iterator[Task]:
    reply = task.boon or (task.answer.reply if task.answer else None)
    for one in following:
        is_chosen = isinstance(one, TakeBoon) and reply not in (None, "roll")
        yield replace(one, answer=Answered(reply or "")) if is_chosen else one
