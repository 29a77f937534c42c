"""Legendary actions: everyone in the way saves, all at once (F6-18)."""

from collections.abc import Iterator

from fightlog import effects, scene
from fightlog.rulesets.fudge6e.combat.reach import chosen_characters, reaches
from fightlog.rulesets.fudge6e.combat.saves import roll_for
from fightlog.rulesets.fudge6e.commands import Recur, Unleash
from fightlog.rulesets.fudge6e.events import Scheduled, Unleashed
from fightlog.rulesets.fudge6e.sheet.library import look_up
from fightlog.rulesets.fudge6e.sheet.sheet import Legendary, by_name
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene.board import cone, line, squares
from fightlog_schemas.base import GM
from fightlog_schemas.board import SQUARE_FT, Square
from fightlog_schemas.refusals import Refusal


def caught(
    fight: Fight, foe: Combatant, action: Legendary, towards: Square | None
) -> list[Combatant]:
    """A burst is centred on the foe. Without a grid, every area takes in everyone (ALL-7)."""
    party, grid, origin = fight.standing("party"), fight.grid, scene.body_of(foe)
    if action.area == "everyone" or grid is None or origin is None:
        return party
    if action.area == "burst":
        return [who for who in party if reaches(fight, foe, who, action.reach_spaces)]
    shape = cone if action.area == "cone" else line
    area = shape(grid, origin, towards or origin.square, action.reach_spaces * SQUARE_FT)
    return [
        who for who in party if (body := scene.body_of(who)) and not area.isdisjoint(squares(body))
    ]


def most_caught(fight: Fight, foe: Combatant, action: Legendary) -> list[Combatant]:
    if action.area not in ("cone", "line") or fight.grid is None:
        return caught(fight, foe, action, None)
    near = (w for w in fight.standing("party") if reaches(fight, foe, w, action.reach_spaces))
    aims = (who.place for who in near if isinstance(who.place, tuple))
    return max((caught(fight, foe, action, aim) for aim in aims), key=len, default=[])


def unleash(draft: Draft, command: Unleash) -> None:
    fight = draft.state
    foe, action = _action_of(fight, command)
    scene.require_standing(foe)
    if not effects.can(fight, foe, "act"):
        raise Refusal("illegal", f"{scene.mention(foe.id)} cannot act.")
    if command.aim == "chosen":
        targets = chosen_characters(fight, command.targets)
    elif command.aim == "best":
        targets = most_caught(fight, foe, action)
    elif isinstance(command.towards, tuple):
        scene.check_place(fight.board, command.towards)
        targets = caught(fight, foe, action, command.towards)
    else:
        raise Refusal("illegal", "Give a square to aim towards.")
    _fire(draft, foe, action, targets)


def recur(draft: Draft, command: Recur) -> None:
    foe, action = _action_of(draft.state, command)
    _schedule(draft, foe, action, command.every_ticks)


def recurrences(fight: Fight) -> Iterator[Scheduled]:
    for foe in fight.standing("foes"):
        yield from (due for due in fight.rules.of(foe.id).schedule.values() if due.every_ticks)


def fire_recurring(draft: Draft) -> None:
    """One that is due is held until the party can see the foe and somebody is in the way."""
    for foe in draft.state.standing("foes"):
        for action in by_name(foe.sheet.legendary).values():
            due = draft.state.rules.of(foe.id).schedule.get(action.name)
            if due is None and action.every_ticks:
                _schedule(draft, foe, action, action.every_ticks)
            is_due = due and due.every_ticks and due.due_at <= draft.state.now and not foe.unseen
            is_able = foe.id in draft.state.combatants and effects.can(draft.state, foe, "act")
            if is_due and is_able and (targets := most_caught(draft.state, foe, action)):
                with scene.in_action(draft, None):
                    _fire(draft, foe, action, targets)


def _action_of(fight: Fight, command: Unleash | Recur) -> tuple[Combatant, Legendary]:
    scene.require_fighting(fight)
    foe = scene.known(fight, GM, command.combatant)
    if foe.side != "foes":
        raise Refusal("illegal", f"{scene.mention(foe.id)} is not a foe.")
    return foe, look_up(by_name(foe.sheet.legendary), command.action, "legendary action")


def _schedule(draft: Draft, foe: Combatant, action: Legendary, every_ticks: int) -> None:
    draft.record(Scheduled(foe.id, action.name, every_ticks, draft.state.now + every_ticks))


def _fire(draft: Draft, foe: Combatant, action: Legendary, targets: list[Combatant]) -> None:
    scene.begin_action(draft, foe.id)
    draft.record(Unleashed(foe.id, action.name, tuple(who.id for who in targets)))
    due = draft.state.rules.of(foe.id).schedule.get(action.name)
    if due and due.every_ticks:
        _schedule(draft, foe, action, due.every_ticks)
    tn = foe.sheet.tn if action.tn is None else action.tn
    skill, stakes = action.skill, (action.minor, action.major)
    # Each is started by itself, so that nobody waits for another's answer.
    for who in targets:
        effects.perform(
            draft, [roll_for(draft, who, "save", skill, tn, stakes, action.name, foe.id)]
        )
