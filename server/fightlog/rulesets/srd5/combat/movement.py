"""Walking, a step at a time, with all that each step sets off (SRD-6, SRD-7, SRD-10)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import PRONE, hiding, jumping, nature_of, walking, with_one_at
from fightlog.rulesets.srd5.combat import acting, reactions, routes
from fightlog.rulesets.srd5.events import Walked
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, plays_itself, state_of, turn_of
from fightlog.rulesets.srd5.turns.budget import feet_left
from fightlog.rulesets.srd5.turns.tasks import Opportunity, TakeOff, Walk
from fightlog.scene import listed_briefly, mention, move, open_doors, relieve
from fightlog.scene.board import Body
from fightlog_schemas.board import SQUARE_FT, Place
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal

_GO_ON = Reply("go", "Move anyway"), Reply("stay", "Stay here", weight=0)


def walk(draft: Draft, task: Walk) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if task.answer and task.answer.reply == "stay":
        return []
    task = replace(task, warns=task.warns and not task.answer, answer=None)
    arrived, (goal, rises) = [task.then] if task.then else [], _aim_of(fight, who, task)
    if rises and routes.can_stand_up(fight, who):
        stand_up(draft, who)
        return [task]
    if goal is None or goal == who.place:
        return arrived
    feet, diagonals = feet_left(fight, who), state_of(fight, who).diagonals
    crawls = who.condition(PRONE) is not None
    if (stride := routes.next_stride(fight, who, goal, feet, diagonals, crawls)) is None:
        draft.record(Walked(who.id, 0))
        return arrived
    if stride.met:
        hiding.find(draft, stride.met, by=who.id)
        draft.record(Walked(who.id, 0))
        return []
    if stride.to is None:
        open_doors(draft, [stride.door] if stride.door is not None else [])
        return [task]
    provoked = reactions.provoked_by(fight, who, stride.to)
    if waiting := [foe.id for foe in provoked if foe.id not in task.spent]:
        if task.warns:
            _warn(draft, task, waiting)
            return []
        attacks = (Opportunity(foe, who.id, stride.to) for foe in waiting)
        return [*attacks, replace(task, spent=(*task.spent, *waiting))]
    draft.record(Walked(who.id, stride.feet, stride.diagonals, passed=max(0, stride.squares - 1)))
    move(draft, {who.id: stride.to})
    return [*reactions.cued_by(fight, draft.state, who.id), replace(task, spent=())]


def _warn(draft: Draft, task: Walk | TakeOff, foes: Iterable[str]) -> None:
    names = listed_briefly([*map(mention, foes)])
    question = f"{names} could make an opportunity attack as you leave."
    effects.ask(draft, task.combatant, question, _GO_ON, task, rule="SRD-10")


def has_run_up(fight: Fight, who: Combatant) -> bool:
    turn = turn_of(fight, who)
    return bool(turn and turn.run_ft >= jumping.RUN_UP_FT and not who.condition(PRONE))


def checked_jump(fight: Fight, who: Combatant, to: Place | None) -> TakeOff:
    """One who is prone stands up first."""
    if who.condition(PRONE) and not routes.can_stand_up(fight, who):
        raise Refusal("illegal", f"{mention(who.id)} cannot stand up.")
    jump = jumping.checked(fight, who, who.place, to, has_run_up(fight, who))
    longest = jumping.longest_ft(fight, who, jump.running)
    if routes.is_too_far(
        fight, who, Body(*jump.to, who.size), longest + SQUARE_FT * (1 - who.size)
    ):
        raise Refusal("illegal", f"{mention(who.id)} can jump only {longest} ft.")
    cost = _cost_of(fight, who, jumping.flight(fight, who, jump, as_known=True))
    if (feet := cost.feet + walking.standing_up_ft(fight, who)) > feet_left(fight, who):
        raise Refusal("illegal", f"That takes {feet} ft, of the {feet_left(fight, who)} ft left.")
    return TakeOff(who.id, jump)


def take_off(draft: Draft, task: TakeOff) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if task.answer and task.answer.reply == "stay":
        return []
    if routes.can_stand_up(fight, who):
        stand_up(draft, who)
        return [task]
    if who.place is None:
        return []
    made, foes, there = jumping.flight(fight, who, task.jump), list[str](), fight
    for square in () if task.answer else made.path:
        foes += (foe.id for foe in reactions.provoked_by(there, there.combatants[who.id], square))
        there = with_one_at(fight, who, square)
    if foes:
        _warn(draft, task, dict.fromkeys(foes))
        return []
    draft.record(_cost_of(fight, who, made))
    return [jumping.Leap(who.id, task.jump)]


def _cost_of(fight: Fight, who: Combatant, made: jumping.Flight) -> Walked:
    assert isinstance(who.place, tuple)
    diagonals = routes.diagonals_in((who.place, *made.path))
    extra_ft = routes.for_diagonals_ft(fight, state_of(fight, who).diagonals, diagonals)
    return Walked(who.id, made.feet + extra_ft, diagonals)


def _aim_of(fight: Fight, who: Combatant, task: Walk) -> tuple[routes.Goal | None, bool]:
    """Where it is going, and whether it would stand up first, as it does for any attack."""
    if (take := task.then) is None:
        return task.to, not task.crawls
    if (source := acting.source_of(fight, who, take.action.name, take.one_off)) is None:
        return None, False
    goal = routes.goal_for(fight, who, source.definition, acting.aim_of(take.action))
    return goal, goal is not None or nature_of(source.definition).attacks


def press_on(fight: Fight, who: Combatant, attacks: Sequence[effects.Source]) -> effects.Tasks:
    """With no foe left in reach, the GM's creature takes the rest of a multiattack to one."""
    turn = turn_of(fight, who)
    if not turn or turn.on_the_fallen or (who.player and not plays_itself(fight, who)):
        return []
    foes = walking.nearest_foes(fight, who)
    ways = [(effects.Aim((foe.id,)), one.definition) for foe in foes for one in attacks]
    if any(routes.is_in_range(fight, who, action, aim, long=True) for aim, action in ways):
        return []
    for aim, action in ways:
        there = routes.arrival(fight, who, action, aim)
        moved = there.combatants[who.id]
        if moved.place and routes.is_in_range(there, moved, action, aim, long=True):
            return [Walk(who.id, moved.place)] if any(routes.route(fight, who, moved.place)) else []
    return []


def stand_up(draft: Draft, who: Combatant) -> None:
    draft.record(Walked(who.id, walking.standing_up_ft(draft.state, who), stood_up=True))
    relieve(draft, who.id, PRONE)
