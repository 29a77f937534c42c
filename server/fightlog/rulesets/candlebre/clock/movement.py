"""A tick's movement, for everyone at once (CB-7 to CB-9)."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import PRONE, exposed, hiding, jumping, within
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.actions import source_of
from fightlog.rulesets.candlebre.events import Obstacle, Strode
from fightlog.rulesets.candlebre.state import (
    Combatant,
    CombatantState,
    Draft,
    Fight,
    order_of,
    state_of,
)
from fightlog.scene import body_of, look, move, relieve, travel
from fightlog.scene.board import Body, Chase, Figure, Move, Mover, at_door, gap_ft
from fightlog_schemas.board import SQUARE_FT, Grid, Square
from fightlog_schemas.scene_events import DoorUsed

TICKS_A_ROUND = 6

Paths = dict[str, tuple[Square, ...]]


def stride_sixths(speed: int, dashing: bool) -> int:
    """CB-7, CB-8: a tick's movement. A sixth of the speed is kept exact by counting in sixths."""
    return 2 * speed if dashing else speed


def is_dashing(fight: Fight, who: Combatant) -> bool:
    """CB-8: on a map, only while it is really on the move."""
    plan, state = state_of(fight, who).plan, fight.rules
    if plan is None or not plan.dash:
        return False
    return fight.grid is None or who.id in state.moved or who.id in state.stride.spare


def in_position(fight: Fight, who: Combatant, plan: Plan) -> bool:
    """CB-9. A long shot is taken only by someone who will not, or cannot, come closer."""
    if plan.deed == "ready" and awaited_foe(fight, who, plan) is None:
        return False
    if fight.grid is None or body_of(who) is None:
        return True
    if state_of(fight, who).bound_for not in (None, who.place):
        return False
    return in_range(fight, who, plan, plan.to is not None or who.id in fight.rules.stride.blocked)


def awaited_foe(fight: Fight, who: Combatant, plan: Plan) -> Combatant | None:
    """CB-40: whom a readied action would be let loose on now."""
    if (source := source_of(fight, who, plan)) is None:
        return None
    feet, foes = effects.reach_ft(source.definition), effects.candidates(fight, who, source)
    return next(
        (foe for foe in foes if exposed(fight, foe) and within(fight, who, foe, feet)), None
    )


def in_range(fight: Fight, who: Combatant, plan: Plan, long: bool = True) -> bool:
    source, feet = source_of(fight, who, plan), SQUARE_FT
    if source:
        feet = (effects.furthest_ft if long else effects.reach_ft)(source.definition)
        who = effects.acting_from(fight, who, source.definition.tags)
    if plan.aim and source:
        return effects.is_in_range(fight, who, source.definition, plan.aim, feet)
    if plan.aim:
        return effects.reaches(fight, who, plan.aim, feet)
    if plan.target is None:
        return True
    target = fight.combatants[plan.target]
    if plan.deed == "help" and (theirs := state_of(fight, target).plan):
        foe = fight.combatants.get(theirs.target or "")
        if foe and foe.side != who.side and within(fight, who, foe, feet):
            return True
    return within(fight, who, target, feet)


def move_everyone(draft: Draft) -> Paths:
    """Those with a plan stand up, or else walk. Gives the squares that each stepped on."""
    fight, last = draft.state, draft.state.rules.stride
    grid = fight.grid
    rising: dict[str, int] = {}
    blocked: dict[str, Obstacle] = {}
    budgets: dict[str, int] = {}
    goals: dict[str, Square | Chase] = {}
    for who in fight.standing():
        status = fight.rules.combatants[who.id]
        if (plan := status.plan) is None:
            continue
        # A move is part of a declared action, which the incapacitated cannot take.
        is_able = not (who.conditions and effects.has(fight, who, "Incapacitated"))
        speed = effects.speed_ft(fight, who) if is_able else 0
        if speed and who.conditions and who.condition(PRONE):
            rising[who.id] = last.rising.get(who.id, 0) + 1
        elif grid and who.place and (goal := _goal(fight, who, status, plan)):
            if speed or goal == who.place:
                goals[who.id] = goal
                budgets[who.id] = last.spare.get(who.id, 0) + stride_sixths(speed, plan.dash)
            elif not in_position(fight, who, plan):
                blocked[who.id] = "rooted"
    for risen in [who for who, ticks in rising.items() if ticks >= fight.options.standing_up_ticks]:
        del rising[risen]
        relieve(draft, risen, PRONE)

    moves = _walk(draft, grid, goals, budgets) if grid and goals else {}
    for key, made in moves.items():
        who, plan = draft.state.combatants[key], fight.rules.combatants[key].plan
        if plan and plan.jump and who.place == plan.to:
            feet = budgets[key] // TICKS_A_ROUND - made.spent_ft
            if not jumping.take_off(draft, who, plan.jump, feet):
                moves[key] = replace(made, outcome="on_way")
    stride = _what_is_left(draft.state, goals, budgets, moves)
    stride = replace(stride, rising=rising, blocked=stride.blocked | blocked)
    if stride != last:
        draft.record(stride)
    return {who: made.path for who, made in moves.items() if made.path}


def _goal(
    fight: Fight, who: Combatant, status: CombatantState, plan: Plan
) -> Square | Chase | None:
    if plan.to:
        return status.bound_for
    if plan.aim or plan.deed == "help":
        if in_position(fight, who, plan):
            return None
        if isinstance(plan.aim, tuple):
            return plan.aim
    if plan.target is None or plan.target == who.id:
        return None
    target = fight.combatants.get(plan.target)
    if target is None or target.place is None:  # It has just left the fight, or this plane.
        return None
    source = source_of(fight, who, plan)
    if source and effects.acting_from(fight, who, source.definition.tags) is not who:
        return None
    return Chase(plan.target, effects.reach_ft(source.definition) if source else SQUARE_FT)


def _walk(
    draft: Draft, grid: Grid, goals: dict[str, Square | Chase], budgets: dict[str, int]
) -> dict[str, Move]:
    fight = draft.state
    figures: dict[str, Figure] = {}
    unknown: dict[str, set[str]] = {"party": set(), "foes": set()}
    chased = {goal.target for goal in goals.values() if isinstance(goal, Chase)}
    for who in fight.combatants.values():
        # The fallen block nobody, so they are on the board only as something to walk up to.
        if (not who.down or who.id in chased) and (body := body_of(who)):
            figures[who.id] = Figure(body, who.side, who.down or bool(effects.plane_of(fight, who)))
            if not exposed(fight, who):
                unknown["party" if who.side == "foes" else "foes"].add(who.id)
    strangers = {side: frozenset(keys) for side, keys in unknown.items()}

    def mover(key: str, goal: Square | Chase) -> Mover:
        return Mover(key, budgets[key] // TICKS_A_ROUND, goal, strangers[figures[key].side])

    moves = travel(fight, grid, figures, [mover(key, goal) for key, goal in goals.items()])

    doors, to_doors = set(), []
    for key, made in moves.items():
        if made.door is None or not made.doorstep or not _opens_doors(fight, key):
            continue
        if at_door(grid, made.door, figures[key].body):
            doors.add(made.door)
            moves[key] = Move("on_way", spent_ft=budgets[key] // TICKS_A_ROUND)
        else:
            to_doors.append(mover(key, made.doorstep))
    if to_doors:
        for key, made in moves.items():
            if made.path:
                figure = figures[key]
                figures[key] = replace(figure, body=Body(*made.path[-1], figure.body.size))
        for key, made in travel(fight, grid, figures, to_doors).items():
            moves[key] = replace(made, outcome="on_way") if made.outcome == "arrived" else made

    draft.record(*(DoorUsed(door, True) for door in sorted(doors)))
    places = {key: made.path[-1] for key, made in moves.items() if made.path}
    move(draft, places)
    if doors and not places:
        look(draft)
    for key, made in moves.items():
        if made.met:
            hiding.find(draft, made.met, by=key)
    return moves


def _opens_doors(fight: Fight, key: str) -> bool:
    """A creature left to itself stays in its room, so that the GM's dungeon keeps its order."""
    who, declared = fight.combatants[key], fight.rules.combatants[key].declared
    return order_of(fight, who) != "guard" or (declared is not None and declared.how != "ordered")


def _what_is_left(
    fight: Fight, goals: dict[str, Square | Chase], budgets: dict[str, int], moves: dict[str, Move]
) -> Strode:
    spare: dict[str, int] = {}
    blocked: dict[str, Obstacle] = {}
    arrived = []
    for key, made in moves.items():
        goal = goals[key]
        if made.outcome == "on_way":
            if left := budgets[key] - made.spent_ft * TICKS_A_ROUND:
                spare[key] = min(left, 1_000_000)
        elif made.outcome == "walled_off":
            blocked[key] = "walls" if made.door is None else "door"
        elif not isinstance(goal, Chase) and _is_there(fight.combatants[key], goal, made):
            arrived.append(key)
        elif made.outcome == "held_up":
            blocked[key] = "crowd"
    halted = tuple(key for key in fight.rules.provoked if not _under_way(moves.get(key)))
    return Strode(spare, {}, blocked, tuple(arrived), halted)


def _is_there(who: Combatant, goal: Square, made: Move) -> bool:
    """Next to a square that someone else holds is as good as on it."""
    body = body_of(who)
    beside = body is not None and gap_ft(body, Body(*goal, who.size)) <= SQUARE_FT
    return made.outcome == "arrived" or (made.outcome == "held_up" and beside)


def _under_way(made: Move | None) -> bool:
    return made is not None and (bool(made.path) or made.outcome in ("on_way", "held_up"))
