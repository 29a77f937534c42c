"""Rolling for the order of turns, and who is next (SRD-3, SRD-22)."""

from collections.abc import Container
from math import inf
from operator import attrgetter
from string import digits

from fightlog import d20, effects, scene
from fightlog.d20 import ask_for_dice, is_past_harm
from fightlog.rulesets.srd5.events import InitiativeRolled
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, plays_itself, state_of
from fightlog.rulesets.srd5.turns.tasks import RollInitiative
from fightlog_schemas.terms import Term, Total

IN_STEP = "In step"
"""The condition of a summoned creature that acts with its summoner."""
_INITIATIVE = attrgetter("initiative")


def kind_of(who: Combatant) -> str:
    """Those that an encounter file numbers from one entry are one kind."""
    return who.name.rstrip(digits + " ") or who.name


def group_of(fight: Fight, who: Combatant) -> tuple[str, ...]:
    """Those with the same one share a roll."""
    if fight.options.initiative == "sides":
        return (who.side,)
    return (who.side, who.id) if who.player else (who.side, kind_of(who))


def rollers(fight: Fight) -> list[Combatant]:
    """One of each group that has yet to roll: one whom the players see, if there is any."""
    if None not in map(_INITIATIVE, fight.rules.combatants.values()):
        return []
    waiting = (who for who in fight.combatants.values() if state_of(fight, who).initiative is None)
    groups: dict[tuple[str, ...], Combatant] = {}
    for who in sorted(waiting, key=lambda who: who.unseen):
        groups.setdefault(group_of(fight, who), who)
    return [*groups.values()]


def roll(draft: Draft, task: RollInitiative) -> effects.Tasks:
    """It is a Dexterity check. A side's is a bare d20, which its newcomers take too."""
    fight, who = draft.state, draft.state.combatants[task.combatant]
    counts = [state_of(fight, one).initiative for one in _alike(fight, who)]
    in_step = who.condition(IN_STEP)
    summoner = fight.combatants.get(in_step.source or "") if in_step else None
    if None not in counts:
        return []
    if summoner and (count := state_of(fight, summoner).initiative) is not None:
        settle(draft, who, Total.of(Term("its summoner's", count, "SRD-3")))
    elif fight.options.initiative == "each":
        return [d20.rolls.initiative_roll(who, "SRD-3")]
    elif (count := next((one for one in counts if one is not None), None)) is not None:
        settle(draft, who, Total.of(Term("its side's", count, "SRD-22")))
    elif not ask_for_dice(draft, who, task, "Roll initiative for your side.", ["1d20"]):
        settle(draft, who, scene.roll(draft, who.id, "initiative", "1d20"))
    return []


def settle(draft: Draft, who: Combatant, total: Total) -> None:
    """For all of its group who have none yet."""
    fight = draft.state
    group = [one.id for one in _alike(fight, who) if state_of(fight, one).initiative is None]
    if group:
        draft.record(InitiativeRolled(who.id, total, tuple(group)))


def _alike(fight: Fight, who: Combatant) -> list[Combatant]:
    group = group_of(fight, who)
    return [one for one in fight.combatants.values() if group_of(fight, one) == group]


def in_order(fight: Fight, but: Container[str] = (), highest: float = inf) -> list[Combatant]:
    """A tie goes to the higher Dexterity, then to the party, then to whoever joined first."""
    statuses, by_sides, ranked = fight.rules.combatants, fight.options.initiative == "sides", []
    for joined, who in enumerate(fight.combatants.values()):
        if who.id in but or (who.down and is_past_harm(who)):
            continue
        status = statuses[who.id]
        if status.initiative is not None and status.initiative <= highest:
            dexterity = 0 if by_sides else who.sheet.scores.dexterity
            is_a_foe = who.side != "party"
            ranked.append(
                (-status.initiative, status.precedence, -dexterity, is_a_foe, joined, who)
            )
    return [rank[-1] for rank in sorted(ranked)]


def still_to_come(fight: Fight) -> list[Combatant]:
    """In this round. A newcomer whose count has passed waits for the next."""
    begun, count = set(fight.rules.round.begun), fight.rules.round.count
    return in_order(fight, begun, inf if count is None else count)


def up_next(fight: Fight) -> list[Combatant]:
    """Several, if their players are to choose who goes: those of a side that goes together."""
    coming = still_to_come(fight)
    if not coming or fight.options.initiative == "each":
        return coming[:1]
    side = [who for who in coming if who.side == coming[0].side]
    rest = [who for who in side if not (who.player and is_asked(fight, who))]
    return rest[:1] or side


def is_asked(fight: Fight, who: Combatant) -> bool:
    """Whether the table waits for it on its turn."""
    is_able = effects.can(fight, who, "act") or effects.speed_ft(fight, who) > 0
    return is_able and not plays_itself(fight, who)
