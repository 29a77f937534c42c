"""A creature going by itself at a definition's word, one square at a time.

So whatever it sets off on the way, be it a zone or a foe's reaction, can stop it there.
"""

from msgspec.structs import replace

from fightlog.effects.game import Tasks, game_of
from fightlog.effects.play.stack import ask
from fightlog.effects.query.loadout import has
from fightlog.effects.query.map import passage, space, speeds, terrain
from fightlog.effects.query.own_choices import is_asked
from fightlog.effects.query.predicates import fits
from fightlog.effects.query.scope import Scope, scope_of_use
from fightlog.scene import board
from fightlog.scene.board import Chase
from fightlog.scene.rules.actions import show
from fightlog.scene.rules.movement import chart_of, travel
from fightlog.scene.rules.positions import body_of, move, occupied
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.board import SQUARE_FT, Grid, Place, Square, Zones
from fightlog_schemas.combatants import Combatant
from fightlog_schemas.effects.definitions import Move, Steps
from fightlog_schemas.effects.work import DoSteps, Use, Walking
from fightlog_schemas.offers import PlaceField
from fightlog_schemas.prompts import Reply

Goal = Place | AnyCombatant


def following(use: Use, steps: Steps, key: str, feet: int) -> list[DoSteps]:
    """Some of a move's own steps, for one creature."""
    values = use.values | {"feet": str(feet)}
    return [DoSteps(replace(use, targets=(key,), values=values), steps)] if steps else []


def allowance_ft(scope: Scope, step: Move, who: AnyCombatant) -> int:
    """One who is prone crawls."""
    if not (speed := speeds.speed_ft(scope.fight, who)):
        return 0
    feet = replace(scope, values={**scope.values, "speed": str(speed)}).number(step.ft)
    return max(0, min(feet, speeds.FASTEST_FT)) // (2 if has(scope.fight, who, "Prone") else 1)


def let_choose(draft: AnyDraft, task: Walking, who: AnyCombatant, feet: int) -> Tasks:
    """Left to itself, it closes on the nearest foe."""
    fight = draft.state
    if who.place is None or feet < SQUARE_FT:
        return []
    foe = space.nearest_foe(fight, who)
    foe = None if foe is None or space.near(fight, who, foe, SQUARE_FT) else foe
    if not is_asked(who):
        return set_off(draft, task, who, foe, feet) if foe else []
    field = PlaceField("place", "To", (foe and foe.place) or who.place)
    go, stay = Reply("go", "Move", (field,), 1 if foe else 0), Reply("stay", "Stay", (), 0.1)
    question = f"{task.use.name}: move up to {feet} ft?"
    ask(draft, who.id, question, (go, stay) if foe else (stay, go), task, rule=task.use.rule)
    return []


def flee(
    draft: AnyDraft, task: Walking, who: AnyCombatant, threat: AnyCombatant, feet: int
) -> Tasks:
    fight = draft.state
    goal: Place | None = None
    if (grid := fight.grid) and (body := body_of(who)) and (there := body_of(threat)):
        chart = chart_of(fight, who, terrain.ground(fight, grid))
        others = (one for one in fight.standing() if one is not who and space.locates(who, one))
        taken = occupied(one for one in others if one.side != who.side)
        taken |= passage.barred(fight, who)
        goal = board.furthest_from(chart, body, there, feet // SQUARE_FT, taken)
    elif isinstance(zones := fight.board, Zones) and isinstance(threat.place, str):
        near = str(who.place), *board.zone_neighbours(zones, str(who.place))
        goal = max(near, key=lambda one: len(board.zone_route(zones, str(threat.place), one) or ()))
    return set_off(draft, task, who, goal, feet)


def set_off(
    draft: AnyDraft, task: Walking, who: AnyCombatant, goal: Goal | None, feet: int
) -> Tasks:
    """Between zones, any walk crosses one border."""
    fight = draft.state
    place = goal.place if isinstance(goal, Combatant) else goal
    if place is None or who.place is None or feet < SQUARE_FT:
        return []
    if isinstance(zones := fight.board, Zones):
        if not (route := board.zone_route(zones, str(who.place), str(place))):
            return []
        move(draft, {who.id: route[0]})
        return following(task.use, task.step.then, who.id, feet)
    if not (fight.grid and isinstance(place, tuple) and isinstance(who.place, tuple)):
        return []
    bound = Chase(goal.id, 0) if isinstance(goal, Combatant) else place
    made = _route(fight, fight.grid, task, who, bound, feet)
    if made.met:
        (game_of(fight).reveal or show)(draft, fight.combatants[made.met])
    return [replace(task, answer=None, path=(who.place, *made.path))] if made.path else []


def walk_on(draft: AnyDraft, task: Walking) -> Tasks:
    before, use, step = draft.state, task.use, task.step
    who = before.combatants.get(task.combatant)
    if who is None or use.owner not in before.combatants:
        return []
    if not task.path:
        feet = allowance_ft(scope_of_use(before, use), step, who)
        goal = task.answer.place if task.answer and task.answer.reply == "go" else None
        return set_off(draft, task, who, goal, feet)
    if who.place != task.path[0] or not task.path[1:] or not speeds.speed_ft(before, who):
        return following(use, step.then, who.id, task.feet) if task.feet else []
    beneath = space.sharing_with(before, who)
    move(draft, {who.id: task.path[1]})
    feet, provoke = task.feet + SQUARE_FT, game_of(before).provoke
    met = space.sharing_with(draft.state, draft.state.combatants[who.id])
    return [
        *((provoke and not step.safely and provoke(draft, before, {who.id: task.path[1:2]})) or ()),
        *(one for k in met if k not in beneath for one in following(use, step.struck, k, feet)),
        replace(task, path=task.path[1:], feet=feet),
    ]


def _route(
    fight: AnyFight, grid: Grid, task: Walking, who: AnyCombatant, goal: Square | Chase, feet: int
) -> board.Move:
    chased, through = goal.target if isinstance(goal, Chase) else None, task.step.through
    present = [one for one in fight.combatants.values() if not one.down or one.id == chased]
    figures = {
        one.id: board.Figure(body, one.side, is_shared=not space.share_a_plane(fight, who, one))
        for one in present
        if (body := body_of(one))
    }
    scope = scope_of_use(fight, task.use)
    shares = {one.id for one in present if through and fits(through, one, scope)}
    unknown = {one.id for one in present if not space.locates(who, one)}
    mover = board.Mover(
        who.id, feet, goal, unknown, way=board.Way(shares=shares) if shares else None
    )
    return travel(fight, grid, figures, [mover])[who.id]
