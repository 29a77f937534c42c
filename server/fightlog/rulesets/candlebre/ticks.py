"""One tick, from the first step taken to the last plan renewed (CB-1, CB-6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from fightlog.rulesets.candlebre import tasks
from fightlog.rulesets.candlebre.acting import act, due_actions, finish
from fightlog.rulesets.candlebre.attacks import strike
from fightlog.rulesets.candlebre.bubbles import provoked_by_moves
from fightlog.rulesets.candlebre.checks import put_to_the_gm
from fightlog.rulesets.candlebre.concentration import review_concentration
from fightlog.rulesets.candlebre.dying import note_falls, roll_death_saves
from fightlog.rulesets.candlebre.events import WorkLeft
from fightlog.rulesets.candlebre.hits import wound
from fightlog.rulesets.candlebre.manoeuvres import manoeuvre
from fightlog.rulesets.candlebre.movement import TICKS_A_ROUND, move_everyone
from fightlog.rulesets.candlebre.muster import Muster
from fightlog.rulesets.candlebre.orders import review_plans
from fightlog.rulesets.candlebre.reactions import react, roll_reactions
from fightlog.rulesets.candlebre.spells import recharge, unleash
from fightlog.rulesets.candlebre.state import Battle, Play
from fightlog.rulesets.candlebre.tasks import Task
from fightlog.scene import in_action, look, new_part, pass_time


def tick(play: Play) -> None:
    """Movement, the reactions to it, then the actions that are due."""
    pass_time(play)
    before = play.state
    paths = move_everyone(play)
    muster = Muster(play.state)
    reactions = provoked_by_moves(before, play.state, muster, paths)
    work_through(play, [tasks.EndTick(), tasks.DueActions(), *reactions], muster)


def settle(play: Play) -> None:
    """Bring falls, concentration and plans into line with whatever has happened."""
    with in_action(play, None):
        note_falls(play)
        review_concentration(play)
        if play.state.phase == "fighting" and not play.state.rules.work:
            review_plans(play, Muster(play.state))


def work_through(play: Play, work: Sequence[Task], muster: Muster | None = None) -> None:
    """Do tasks from the end of the stack until there are none, or someone has to answer."""
    stack, muster = list(work), muster or Muster(play.state)
    if play.state.rules.work and not play.state.awaits_answer:
        play.record(WorkLeft(()))
    while stack and not (play.state.prompts and play.state.awaits_answer):
        task = stack.pop()
        play.action = task.within
        for follower in reversed(_do(play, muster, task)):
            is_placed = follower.within or not play.action
            stack.append(follower if is_placed else replace(follower, within=play.action))
    play.action = None
    if stack:
        play.record(WorkLeft(_to_keep(stack)))


def _to_keep(stack: list[Task]) -> tuple[Task, ...]:
    """Who is due is worked out afresh after a prompt, since the GM may have changed it."""
    kept: list[Task] = []
    for task in stack:
        if not isinstance(task, tasks.Act):
            kept.append(task)
        elif tasks.DueActions() not in kept:
            kept.append(tasks.DueActions())
    return tuple(kept)


def _do(play: Play, muster: Muster, task: Task) -> list[Task]:
    match task:
        case tasks.Act():
            return act(play, muster, task)
        case tasks.Strike():
            if not task.asked:
                play.action = new_part(play)
            return strike(play, muster, task)
        case tasks.Wound():
            return wound(play, muster, task)
        case tasks.Finish():
            return finish(play, muster, task)
        case tasks.RollReactions():
            return roll_reactions(play, task)
        case tasks.React():
            return react(play, task)
        case tasks.Unleash():
            return unleash(play, muster, task)
        case tasks.Manoeuvre():
            return manoeuvre(play, muster, task)
        case tasks.Improvise():
            return put_to_the_gm(play, task)
        case tasks.DueActions():
            return due_actions(play.state)
        case tasks.EndTick():
            roll_death_saves(play)
            if play.state.now % TICKS_A_ROUND == 0:
                recharge(play)
            if _party_changed(play.steps[0].before, play.state):
                look(play)
            settle(play)
            return []


def _party_changed(before: Battle, after: Battle) -> bool:
    """Whether the party has lost or gained a pair of eyes, which plans must take into account."""
    return any(
        who.down != after.combatants[who.id].down
        for who in before.combatants.values()
        if who.side == "party"
    )
