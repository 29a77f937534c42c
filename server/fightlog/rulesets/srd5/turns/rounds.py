"""Starting and ending turns and rounds (SRD-1, SRD-17, SRD-19, SRD-20)."""

from collections.abc import Callable

from fightlog import effects
from fightlog.d20 import dying, dying_in, is_past_harm
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.commands import NextRound
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, state_of
from fightlog.rulesets.srd5.turns import initiative
from fightlog.rulesets.srd5.turns.tasks import DeathSave
from fightlog.scene import end_instance, start_action
from fightlog_schemas.combatants import Condition
from fightlog_schemas.scene_events import TimePassed

LAIR_COUNT = 20


def is_busy(fight: Fight) -> bool:
    return effects.has_work(fight) or fight.awaits_answer


def go_on(draft: Draft) -> None:
    """Between turns: to the next, unless somebody has to say that it comes."""
    fight, coming = draft.state, initiative.up_next(draft.state)
    count = (state_of(fight, coming[0]).initiative or 0) if coming else None
    if not fight.now:
        start_round(draft)
    elif not fight.rules.round.lairs_acted and (count is None or count < LAIR_COUNT):
        draft.record(ev.LairsActed())
        effects.perform(draft, effects.end_round(draft))
    elif len(coming) == 1:
        start_turn(draft, coming[0])
    elif not coming and not awaits_the_gm(fight):
        start_round(draft)


def awaits_the_gm(fight: Fight) -> bool:
    """A round is over, and the next would run by itself or follow a fight that is decided."""
    if fight.phase != "fighting" or fight.rules.turn or is_busy(fight) or not fight.now:
        return False
    is_over = fight.rules.round.lairs_acted and not initiative.still_to_come(fight)
    is_anyone_asked = any(initiative.is_asked(fight, who) for who in fight.standing())
    return is_over and (bool(fight.sides_down) or not is_anyone_asked)


def beat(fight: Fight) -> NextRound | None:
    return NextRound(fight.now + 1) if awaits_the_gm(fight) and not fight.sides_down else None


def start_round(draft: Draft) -> None:
    draft.record(TimePassed(draft.state.now + 1))
    everyone, now = draft.state.combatants, draft.state.now

    def has_no_turn_to_end_on(held: Condition) -> bool:
        source = everyone.get(held.source or "")
        return source is None or is_past_harm(source) or held.ends_at != now

    _run_out(draft, has_no_turn_to_end_on)


def start_turn(draft: Draft, who: Combatant) -> None:
    draft.record(ev.TurnBegan(who.id))
    _run_out(draft, lambda held: held.source == who.id)
    start_action(draft, who.id)
    starting = effects.start_turn(draft, draft.state.combatants[who.id])
    effects.perform(draft, [*starting, DeathSave(who.id)])


def end_turn(draft: Draft, who: Combatant) -> None:
    """Nobody answers the turn of one whom the players cannot see, or that would give it away."""
    draft.record(ev.TurnEnded(who.id))
    start_action(draft, who.id)
    legendary = () if who.unseen else effects.after_action(draft.state, who.id)
    effects.perform(draft, [*effects.end_turn(who), *legendary])


def death_save(draft: Draft, task: DeathSave) -> None:
    if task.combatant in dying_in(draft.state):
        dying.roll_death_save(draft, task.combatant)


def _run_out(draft: Draft, is_due: Callable[[Condition], bool]) -> None:
    """SRD-20: so many rounds are counted from the turn of whoever brought it."""
    for who, held in effects.instances(draft.state):
        if held.ends_at is not None and held.ends_at <= draft.state.now and is_due(held):
            end_instance(draft, who.id, held)
