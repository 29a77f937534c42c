"""Opportunity attacks and readied actions (SRD-10, SRD-11)."""

from collections.abc import Mapping

from fightlog import effects
from fightlog.d20 import REACTION, changed, exposed, nature_of, singly, with_one_at
from fightlog.effects import Aim, Source
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.combat import routes
from fightlog.rulesets.srd5.sheet.library import READIED
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, plays_itself, state_of, turn_of
from fightlog.rulesets.srd5.turns import budget, tasks
from fightlog.scene import faces, mention, relieve, start_action
from fightlog_schemas.board import Place, Square
from fightlog_schemas.combatants import Standing
from fightlog_schemas.effects.definitions import Apply
from fightlog_schemas.effects.events import LimitReached, StandingAnswerSet
from fightlog_schemas.effects.parts import Targets
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.prompts import Reply

OPPORTUNITY_ATTACKS = "Opportunity attacks"
"""The name of their standing answer."""
_STANDING: dict[str | None, Standing] = {"always": "always", "never": "never"}
_OPPORTUNITY = "opportunity"
_LONGEST_REACH_FT = 60
_HOLD = (Apply(READIED, until="your_turn_starts", to="self"),)


def can_react(fight: Fight, who: Combatant, *tags: str) -> bool:
    return effects.can(fight, who, "react") and bool(effects.next_reaction(fight, who, tags))


def spend_reaction(draft: Draft, who: Combatant, *tags: str) -> None:
    if limit := effects.next_reaction(draft.state, who, tags):
        draft.record(LimitReached(who.id, limit))


def provoked_by(fight: Fight, mover: Combatant, to: Place) -> list[Combatant]:
    """A foe that lies in wait keeps hidden."""
    if not exposed(fight, mover) or "leave_safely" in effects.loadout(fight, mover).can:
        return []
    foes = (foe for foe in fight.standing() if foe.side != mover.side and exposed(fight, foe))
    return [foe for foe in foes if attacks_on(fight, foe, mover, to)]


def provoked_by_paths(
    draft: Draft, before: Fight, paths: Mapping[str, tuple[Square, ...]]
) -> effects.Tasks:
    """For a jump, or a walk that a definition has made."""
    attacks = [
        tasks.Opportunity(foe.id, key)
        for key, path in paths.items()
        for foe in (provoked_by(before, before.combatants[key], path[-1]) if path else ())
    ]
    return [*attacks, *(cue for key in paths for cue in cued_by(before, draft.state, key))]


def attacks_on(fight: Fight, who: Combatant, mover: Combatant, to: Place | None) -> list[Source]:
    """Its melee attacks whose reach that step would leave, the best first."""
    if to is not None and (who.place is None or not _could_reach(fight, who, mover)):
        return []
    if mover.down or not (can_react(fight, who, _OPPORTUNITY) and effects.sees(fight, who, mover)):
        return []
    after, aim = with_one_at(fight, mover, to), Aim((mover.id,))

    def is_left(source: Source) -> bool:
        was_in = routes.is_in_range(fight, who, source.definition, aim, long=False)
        return was_in and not routes.is_in_range(after, who, source.definition, aim, long=False)

    found = [
        source
        for source in effects.loadout(fight, who).actions.values()
        if (nature := nature_of(source.definition)).plain and not nature.shoots
        if (to is None or is_left(source)) and not effects.why_not_use(fight, who, source)
        if effects.may_target(fight, who, source, mover)
    ]
    return sorted(found, key=lambda source: -effects.worth_on(fight, who, source, mover))


def opportunity(draft: Draft, task: tasks.Opportunity) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    mover, reply = fight.combatants.get(task.provoker), task.answer and task.answer.reply
    if reply in _STANDING:
        draft.record(StandingAnswerSet(who.id, OPPORTUNITY_ATTACKS, _STANDING[reply]))
    attacks = attacks_on(fight, who, mover, task.to) if mover else []
    answer = reply or effects.standing_answer(who, OPPORTUNITY_ATTACKS)
    if not attacks or answer in ("pass", "never"):
        return []
    if answer == "ask" and not plays_itself(fight, who):
        dice = () if who.sheet.own_dice else (faces("d20 to hit, then the damage"),)
        replies = [Reply(one.name, one.name, dice, float(one is attacks[0])) for one in attacks]
        replies += Reply("pass", "Let it go", weight=0), Reply("always", "Always attack", dice, 0)
        replies.append(Reply("never", "Always let it go", weight=0))
        question = f"{mention(task.provoker)} is leaving your reach. Attack?"
        effects.ask(draft, who.id, question, replies, task, rule="SRD-10")
        return []
    start_action(draft, who.id)
    spend_reaction(draft, who, _OPPORTUNITY)
    draft.record(ev.Reacted(who.id, task.provoker))
    attack = singly(
        next((one for one in attacks if one.name == answer), attacks[0]), REACTION, _OPPORTUNITY
    )
    return effects.use_action(draft, who, attack, Aim((task.provoker,)))


def earns_reaction(draft: Draft, who: Combatant, provoker: str) -> bool:
    """SRD-5 holds for a spell that is a reaction on its caster's own turn."""
    turn, definition = turn_of(draft.state, who), effects.firing(draft)
    is_barred = turn and definition and budget.why_not_cast(turn, definition)
    return not is_barred and can_react(draft.state, who)


def reacted(draft: Draft, who: Combatant, provoker: str) -> None:
    spend_reaction(draft, who)
    if definition := effects.firing(draft):
        budget.note_spell(draft, who, definition)


def ready(draft: Draft, who: Combatant, readied: ev.Readied, source: Source) -> None:
    """A spell is cast now, and held by concentration."""
    is_a_spell = source.definition.kind == "spell"
    held = changed(source, do=_HOLD, aim="self", area=None, targets=Targets(), choices=(), tags=())
    held = changed(held, concentration=is_a_spell, cost=held.definition.cost * is_a_spell)
    held = changed(held, quiet=not is_a_spell, lasts=None, higher=())
    budget.spend(draft, who, held)
    draft.record(readied)
    effects.perform(draft, effects.use_action(draft, who, held, Aim(slot=readied.slot)))


def readied_by(fight: Fight, who: Combatant) -> ev.Readied | None:
    """If it could let it loose now."""
    readied = state_of(fight, who).readied
    return readied if readied and who.condition(READIED) and can_react(fight, who) else None


def release(draft: Draft, who: Combatant, readied: ev.Readied, aim: Aim) -> effects.Tasks:
    start_action(draft, who.id)
    spend_reaction(draft, who)
    draft.record(ev.Reacted(who.id, None))
    relieve(draft, who.id, READIED)
    if readied.action is None:
        return [tasks.Walk(who.id, aim.place, warns=True)]
    how = aim.targets, aim.place, readied.slot, readied.choice
    return [tasks.Use(who.id, TakeAction(who.id, readied.action, *how), readied=True)]


def cued_by(before: Fight, fight: Fight, key: str) -> effects.Tasks:
    """Whoever has readied an action is asked as a foe comes into its range."""
    return [
        tasks.Cue(who.id, key)
        for who in fight.standing()
        if state_of(fight, who).readied
        and _awaits(fight, who, key)
        and not _awaits(before, who, key)
    ]


def cue(draft: Draft, task: tasks.Cue) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if not (_awaits(fight, who, task.foe) and (readied := readied_by(fight, who))):
        return []
    if task.answer is None and not plays_itself(fight, who):
        replies = Reply("go", f"Use {readied.action}"[:120]), Reply("wait", "Not yet", weight=0)
        question = f"{mention(task.foe)} comes into range."
        effects.ask(draft, who.id, question, replies, task, rule="SRD-11")
    elif task.answer is None or task.answer.reply == "go":
        return release(draft, who, readied, Aim((task.foe,)))
    return []


def _awaits(fight: Fight, who: Combatant, key: str) -> bool:
    foe, readied = fight.combatants.get(key), readied_by(fight, who)
    source = effects.action_named(fight, who, readied.action or "") if readied else None
    if not (foe and source) or foe.side == who.side or foe.down or not exposed(fight, foe):
        return False
    return (
        source.definition.aim == "foe"
        and effects.may_target(fight, who, source, foe)
        and routes.is_in_range(fight, who, source.definition, Aim((key,)), long=False)
    )


def _could_reach(fight: Fight, who: Combatant, other: Combatant) -> bool:
    """A quick first look, as it is asked of every foe at every step."""
    return (
        effects.gap_ft(who, other) <= _LONGEST_REACH_FT if fight.grid else who.place == other.place
    )
