"""The long jump: how far it goes, what stops it, and the landing."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.combat import hiding, walking
from fightlog.d20.conditions import PRONE
from fightlog.d20.events import Jumped
from fightlog.d20.game import rule_ids
from fightlog.effects.play.steps.walking import walk_on
from fightlog.effects.query.map import layouts, passage, space, terrain
from fightlog.scene import board, body_of, check_place, mention, relieve
from fightlog.scene.board import Body, Figure, Mover, Way
from fightlog.scene.rules.movement import chart_of
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.base import Record
from fightlog_schemas.board import SQUARE_FT, Place, Square
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.work import CombatantTask, DoSteps, Moment, Use, Walking
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

RUN_UP_FT = 10
_JUMPING = "Jumping"
_KEEP_FOOTING = d.Check("acrobatics", "10", fail=(d.Apply(PRONE),))


class Jump(Record, frozen=True):
    """In a straight line. One that is `running` has had its run-up."""

    to: Square
    running: bool = False


class Leap(CombatantTask, frozen=True, tag="leap"):
    """A jump whose movement has been paid for. With a `landing`, only that last step is left."""

    jump: Jump
    landing: Walking | None = None


class Flight(NamedTuple):
    """The squares that it passes and lands on, their cost, and any hidden foe that it has `met`."""

    path: tuple[Square, ...] = ()
    feet: int = 0
    met: str | None = None


def longest_ft(fight: AnyFight, who: AnyCombatant, running: bool) -> int:
    held = effects.loadout(fight, who)
    if held.medium or space.OFF_THE_GROUND in held.names or not effects.speed_ft(fight, who):
        return 0
    usual = Term("Strength", held.profile.scores.strength // (1 if running else 2))
    moment = Moment(who.id, tags=("running",) * running)
    return max(0, effects.stat(fight, who, "jump", Total.of(usual), moment).value)


def could_help(fight: AnyFight, who: AnyCombatant) -> bool:
    """Whether the map has ground worth clearing, and it could clear a square of that."""
    if not (fight.grid and isinstance(who.place, tuple)):
        return False
    is_rough = chart_of(fight, who, fight.grid).difficult or any(
        one.zone.difficult or one.zone.cost > 1 or one.zone.each_square
        for one in terrain.terrain_of(fight)
        if not one.owner.unseen or one.owner.side == who.side
    )
    return bool(is_rough) and longest_ft(fight, who, running=True) > SQUARE_FT


def checked(
    fight: AnyFight, who: AnyCombatant, start: Place | None, to: Place | None, running: bool
) -> Jump:
    """By what it knows, or a refusal would tell of a hidden foe or a wall under fog."""
    if not (isinstance(start, tuple) and isinstance(to, tuple)) or start == to:
        raise Refusal("illegal", "A jump goes from one square of a grid to another.")
    check_place(fight.board, to, who.size)
    feet, name = longest_ft(fight, who, running), mention(who.id)
    if board.gap_ft(Body(*start), Body(*to)) > feet:
        how = "" if running else f" without a {RUN_UP_FT} ft run"
        why = f"can jump only {feet} ft{how}" if feet else "cannot jump"
        raise Refusal("illegal", f"{name} {why}.")
    jump = Jump(to, running)
    if flight(fight, replace(who, place=start), jump, as_known=True).path[-1:] != (to,):
        raise Refusal("illegal", f"Something is in the way, so {name} cannot jump there.")
    return jump


def flight(fight: AnyFight, who: AnyCombatant, jump: Jump, as_known: bool = False) -> Flight:
    """As far as it gets. With no heights, whatever would stop a walker stops it too."""
    if not (fight.grid and (body := body_of(who))):
        return Flight()
    mover = _mover(fight, replace(who, conditions=(*who.conditions, Condition(_JUMPING))))
    way, figures = mover.way or Way(), passage.figures(fight, walking.figures_in(fight))
    grid = way.ground or terrain.ground(fight, fight.grid)
    grid = chart_of(fight, who, grid) if as_known else grid
    others = {k: one for k, one in figures.items() if not (as_known and k in mover.unknown)}
    feared = [others[key].body for key in mover.shuns if key in others]
    best, path, feet = Flight(), list[Square](), 0
    for x, y in [*layouts.way(body.square, jump.to)][
        : longest_ft(fight, who, jump.running) // SQUARE_FT
    ]:
        ahead = Body(x, y, body.size)
        if (
            not board.can_step(grid, body, x - body.x, y - body.y)
            or any(square in way.barred for square in board.squares(ahead))
            or any(board.gap_ft(ahead, one) < board.gap_ft(body, one) for one in feared)
        ):
            break
        there = dict(_beneath(fight, who, ahead, others, way))
        for key, one in there.items():
            if one.side != who.side and not (one.passable or key in way.passes):
                return best._replace(met=key if key in mover.unknown else None)
        path.append(ahead.square)
        body, feet = ahead, feet + SQUARE_FT + way.extra_ft(body, ahead, is_walled=False)
        best = best if there else Flight((*path,), feet)
    return best


def take_off(draft: AnyDraft, who: AnyCombatant, jump: Jump, feet: int) -> bool:
    """For a game in which movement comes a little at a time. False until `feet` will pay for it."""
    if is_paid := flight(draft.state, who, jump).feet <= feet:
        effects.perform(draft, [Leap(who.id, jump)])
    return is_paid


def leap(draft: AnyDraft, task: Leap) -> effects.Tasks:
    """It is back on the ground for its last square, so what lies there has its effect."""
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if task.landing:
        # In one task, or it would come down in a zone without having entered it.
        relieve(draft, who.id, _JUMPING)
        return walk_on(draft, task.landing)
    made = Flight() if who.condition(PRONE) else flight(fight, who, task.jump)
    if made.met:
        hiding.find(draft, made.met, by=who.id)
    if not (made.path and isinstance(who.place, tuple)):
        return []
    draft.record(Jumped(who.id, SQUARE_FT * len(made.path)))
    use = Use("Jump", who.id, who.id, (who.id,), rule=rule_ids(fight).moving)
    path, is_rough = (who.place, *made.path), _is_difficult(fight, who, made.path[-1])
    last_step = d.Move("aimed", then=(_KEEP_FOOTING,) * is_rough)
    return [
        DoSteps(use, (d.Apply(_JUMPING, "1 tick"),)),
        Walking(use, d.Move("aimed"), who.id, path[:-1]),
        replace(task, landing=Walking(use, last_step, who.id, path[-2:])),
    ]


def _mover(fight: AnyFight, who: AnyCombatant) -> Mover:
    fight = replace(fight, combatants={**fight.combatants, who.id: who})
    return passage.mover(fight, walking.mover_for(fight, who, (0, 0), 0))


def _beneath(
    fight: AnyFight, who: AnyCombatant, body: Body, figures: dict[str, Figure], way: Way
) -> Iterator[tuple[str, Figure]]:
    """Those on whose squares it cannot stop. The fallen block nobody."""
    for key, one in figures.items():
        is_down = key in fight.combatants and fight.combatants[key].down
        is_free = key == who.id or is_down or one.is_shared or key in way.shares
        if not is_free and board.gap_ft(body, one.body) == 0:
            yield key, one


def _is_difficult(fight: AnyFight, who: AnyCombatant, square: Square) -> bool:
    assert fight.grid
    mover = _mover(fight, who)
    ground = (mover.way and mover.way.ground) or terrain.ground(fight, fight.grid)
    under = set(board.squares(Body(*square, who.size)))
    return not (mover.is_nimble or under.isdisjoint(ground.difficult))
