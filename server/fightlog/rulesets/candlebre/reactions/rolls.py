"""Rolling for a reaction, and taking it (CB-13 to CB-16, CB-34)."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import (
    ALSO_A_REACTION,
    Improvise,
    ability_term,
    exposed,
    nature_of,
    passes,
    within,
)
from fightlog.effects import Loadout, Source, worth_on
from fightlog.rulesets.candlebre.clock import tasks
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat.friendly_fire import asks_first
from fightlog.rulesets.candlebre.events import Reacted, ReactionRolled
from fightlog.rulesets.candlebre.reactions.triggers import policy_of
from fightlog.rulesets.candlebre.sheet.library import PHRASES
from fightlog.rulesets.candlebre.sheet.sheet import Policy, Sheet
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, rank, state_of
from fightlog.scene import (
    faces,
    in_action,
    maximum,
    meets,
    parse,
    remembered,
    roll,
    start_action,
)
from fightlog_schemas.effects.work import Task
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.scene_events import SheetChanged
from fightlog_schemas.terms import Term, Total

_STANDING: dict[str, Policy] = {"always": "attack", "never": "never"}


def reaction_dc(sheet: Sheet, taken: tuple[int, ...] = ()) -> Total:
    """CB-13, CB-14"""
    base, rise = (8, 3) if sheet.quick else (11, 5)
    risen = (Term("a reaction since acting", rise, "CB-14", seq) for seq in taken)
    return Total.of(Term("base", base, "CB-13"), *risen)


def taken_by(fight: Fight, who: Combatant, cause: tasks.Provocation) -> tuple[int, ...]:
    """CB-34: those that raise its DC. Each further reaction that 5e gives it excuses one."""
    tags = () if cause.trigger == "feature" else ("opportunity",)
    return state_of(fight, who).reactions[max(0, effects.reactions_of(fight, who, tags) - 1) :]


def roll_reactions(draft: Draft, task: tasks.RollReactions) -> effects.Tasks:
    """Each reactor rolls once and all are asked together. Whoever is provoked twice rolls again
    afterwards, against the DC that the first reaction has left."""
    fight = draft.state
    first: dict[str, tasks.Provocation] = {}
    later = []
    for cause in task.provocations:
        if _is_worth_a_roll(fight, cause) and first.setdefault(cause.combatant, cause) is not cause:
            later.append(cause)
    reactors = sorted((fight.combatants[key] for key in first), key=lambda who: rank(fight, who))
    earned: list[tuple[Combatant, tasks.React]] = []
    for who in reactors:
        # Only a reaction that the GM grants is a ruling, not one to what the GM decided.
        with in_action(draft, task.within if first[who.id].trigger == "ruling" else None):
            reaction = tasks.React(first[who.id], within=start_action(draft, who.id))
            if _qualifies(draft, who, reaction.provocation):
                earned.append((who, reaction))
    asked = {who.id for who, one in earned if _is_asked(fight, who, one.provocation)}
    work: list[Task] = []
    for who, reaction in earned:
        if who.id in asked:
            with in_action(draft, reaction.within):
                _ask(draft, who, reaction, alone=len(asked) == 1)
            work.append(reaction)
        else:
            work.append(replace(reaction, action=_unasked(fight, who, reaction.provocation)))
    return [*work, *([tasks.RollReactions(tuple(later))] if later else [])]


def why_no_roll(fight: Fight, who: Combatant, cause: tasks.Provocation) -> str | None:
    """CB-16: no die is thrown when it could not succeed, or nothing could come of it."""
    if why := _why_hopeless(fight, who, cause):
        return why
    if not who.player and _saves_its_reaction(fight, who, cause):
        return "keeps its reaction for a spell"
    if (who.player and cause.trigger == "ruling") or any(_attacks(fight, who, cause)):
        return None
    if _is_asked(fight, who, cause) and _abilities(fight, who, cause):
        return None
    return None if _unasked(fight, who, cause) else "has no attack to react with"


def earns_reaction(draft: Draft, who: Combatant, provoker: str) -> bool:
    """CB-34: one of 5e's reactions must qualify as any other does."""
    cause = tasks.Provocation(who.id, provoker, "feature", near=False)
    return not _why_hopeless(draft.state, who, cause) and _qualifies(draft, who, cause)


def reacted(draft: Draft, who: Combatant, provoker: str) -> None:
    draft.record(Reacted(who.id, provoker, None, by_trigger=True))


def chosen(fight: Fight, task: tasks.React, reply: str, text: str = "") -> tasks.React:
    """What a reply makes of the reaction that was asked about."""
    cause = task.provocation
    if reply == "improvise":
        return replace(task, text=text.strip() or "something unexpected")
    if reply == "always" and cause.provoker in fight.combatants:
        attacks = _best_first(fight, fight.combatants[cause.combatant], cause)
        return replace(task, action=attacks[0].name if attacks else None)
    return replace(task, action=dict(task.offered).get(reply))


def react(draft: Draft, task: tasks.React) -> effects.Tasks:
    """CB-15: it leaves the declared action alone, and provokes nobody."""
    fight, cause = draft.state, task.provocation
    if task.answer:
        _take_answer(draft, task, task.answer.reply, task.answer.text)
        return []
    if not (task.action or task.text) or not _still_stands(fight, cause):
        return []
    who = fight.combatants[cause.combatant]
    if task.action is None:
        draft.record(Reacted(who.id, cause.provoker, None))
        return [Improvise(who.id, task.text)]
    source = effects.action_named(fight, who, task.action)
    if source is None or effects.why_not_use(fight, who, source):
        return []
    plan = plan_of(fight, source, cause)
    if source.definition.area:
        touched = effects.touched(fight, who, source, plan.aiming)
        if asks_first(draft, who, source.definition, touched, task):
            return []
    draft.record(Reacted(who.id, cause.provoker, source.name))
    return [tasks.CarryOut(who.id, plan, "reaction", cause.near)]


def plan_of(fight: Fight, source: Source, cause: tasks.Provocation) -> Plan:
    ally = cause.ally if cause.ally in fight.combatants else None
    friend = {"ally": ally or cause.combatant, "self": cause.combatant}.get(source.definition.aim)
    return Plan("use", source.name, friend or cause.provoker)


def _take_answer(draft: Draft, task: tasks.React, reply: str, text: str) -> None:
    """The reaction keeps its place among those that wait, until everyone has answered."""
    cause = task.provocation
    choice = replace(chosen(draft.state, task, reply, text), answer=None)

    def filled_in(waiting: Task) -> Task:
        is_it = isinstance(waiting, tasks.React) and waiting.provocation == cause
        return choice if is_it else waiting

    effects.revise(draft, filled_in)
    if policy := _STANDING.get(reply):
        sheet = draft.state.combatants[cause.combatant].sheet
        policies = replace(sheet.reactions, **{cause.trigger: policy})
        draft.record(SheetChanged(cause.combatant, replace(sheet, reactions=policies)))


def _is_worth_a_roll(fight: Fight, cause: tasks.Provocation) -> bool:
    return _still_stands(fight, cause) and not why_no_roll(
        fight, fight.combatants[cause.combatant], cause
    )


def _still_stands(fight: Fight, cause: tasks.Provocation) -> bool:
    who, provoker = fight.combatants.get(cause.combatant), fight.combatants.get(cause.provoker)
    if who is None or provoker is None or policy_of(who, cause.trigger) == "never":
        return False
    return effects.can(fight, who, "react") and not provoker.down and exposed(fight, provoker)


def _why_hopeless(fight: Fight, who: Combatant, cause: tasks.Provocation) -> str | None:
    taken = taken_by(fight, who, cause)
    if _good_faces(fight, who, taken):
        return None
    return f"cannot reach DC {reaction_dc(who.sheet, taken).value} on a d{who.sheet.secondary_die}"


def _good_faces(fight: Fight, who: Combatant, taken: tuple[int, ...]) -> int:
    """How many faces of its die could qualify, once it has `taken` those reactions."""
    sheet, modified = who.sheet, effects.modified(fight, who, "reaction")
    dc, best = reaction_dc(sheet, taken).value, sheet.scores.modifier("dexterity")
    best += sum(bonus.value for bonus in who.bonuses if bonus.purpose == "reaction")
    best += sum(term.value for term in modified.flat)
    best += sum(maximum(parse(extra.dice)) for extra in modified.dice)
    least_face = dc - best + (not meets(dc, dc, fight.options.ties_succeed))
    return max(0, sheet.secondary_die + 1 - max(1, least_face))


def _saves_its_reaction(fight: Fight, who: Combatant, cause: tasks.Provocation) -> bool:
    """CB-16: unless it has a policy, it makes no attack unasked that would halve its chance of one
    of 5e's reactions. The GM's creatures think only a spell worth that."""
    if cause.trigger == "ruling" or getattr(who.sheet.reactions, cause.trigger, None):
        return False
    has_one_ready = any(
        trigger.reaction
        and (who.player or source.definition.kind == "spell")
        and who.answers.get(source.name) != "never"
        and effects.payment(who, source.definition)
        for on_a_hook in effects.loadout(fight, who).triggers.values()
        for source, trigger in on_a_hook
    )
    if not has_one_ready:
        return False
    taken = taken_by(fight, who, cause)
    return 2 * _good_faces(fight, who, (*taken, 0)) <= _good_faces(fight, who, taken)


def _qualifies(draft: Draft, who: Combatant, cause: tasks.Provocation) -> bool:
    """Outside a tick, a failure is told at once."""
    fight, sheet = draft.state, who.sheet
    dc, modified = (
        reaction_dc(sheet, taken_by(fight, who, cause)),
        effects.modified(fight, who, "reaction"),
    )
    terms = ability_term(sheet, "dexterity"), *modified.reasons
    total = roll(draft, who.id, "reaction", modified.notation(sheet.secondary_die), *terms)
    total = total.plus(*effects.added_terms(draft, who.id, modified))
    passed = passes(fight, total, dc.value)
    folded = not passed and effects.is_waiting(draft, lambda task: isinstance(task, tasks.EndTick))
    draft.record(ReactionRolled(who.id, passed, total, dc, cause, folded))
    return passed


def _is_asked(fight: Fight, who: Combatant, cause: tasks.Provocation) -> bool:
    """With no policy of its own, a character is also asked whenever it has more to weigh."""
    if policy_of(who, cause.trigger) == "ask":
        return True
    is_usual = who.player is not None and not getattr(who.sheet.reactions, cause.trigger, None)
    return is_usual and bool(
        _abilities(fight, who, cause) or _saves_its_reaction(fight, who, cause)
    )


def _unasked(fight: Fight, who: Combatant, cause: tasks.Provocation) -> str | None:
    """Its best attack. The GM's creatures also weigh any ability that could catch no friend."""
    options = _best_first(fight, who, cause)[:1]
    if not who.player:
        options += (one for one in _abilities(fight, who, cause) if not one.definition.area)
    if len(options) > 1:
        options.sort(key=lambda source: -_worth(fight, who, source, cause))
    return options[0].name if options else None


def _worth(fight: Fight, who: Combatant, source: Source, cause: tasks.Provocation) -> float:
    target = plan_of(fight, source, cause).target or who.id
    return worth_on(fight, who, source, fight.combatants[target])


def _best_first(fight: Fight, who: Combatant, cause: tasks.Provocation) -> list[Source]:
    """Close up, a blade beats a bow."""

    def order(source: Source) -> tuple[bool, float]:
        return cause.near and nature_of(source.definition).shoots, -_worth(
            fight, who, source, cause
        )

    attacks = [*_attacks(fight, who, cause)]
    return sorted(attacks, key=order) if len(attacks) > 1 else attacks


def _attacks(fight: Fight, who: Combatant, cause: tasks.Provocation) -> Iterator[Source]:
    plain = _plain_attacks(effects.loadout(fight, who))
    return (one for one in plain if _fits(fight, who, one, cause))


@remembered
def _plain_attacks(held: Loadout) -> list[Source]:
    return [one for one in held.actions.values() if nature_of(one.definition).plain]


def _abilities(fight: Fight, who: Combatant, cause: tasks.Provocation) -> list[Source]:
    held = effects.loadout(fight, who).actions.values()
    marked = (one for one in held if ALSO_A_REACTION in one.definition.tags)
    return [one for one in marked if _fits(fight, who, one, cause)]


def _fits(fight: Fight, who: Combatant, source: Source, cause: tasks.Provocation) -> bool:
    """One who leaves a bubble is struck as it goes."""
    provoker = fight.combatants[cause.provoker]
    if not effects.may_attack(fight, who, source.name, provoker):
        return False
    if not cause.near and source.definition.aim == "foe":
        feet = effects.furthest_ft(source.definition)
        is_leaving = cause.trigger == "leaves" and effects.gap_ft(who, provoker) <= feet
        if not (is_leaving or within(fight, who, provoker, feet)):
            return False
    return effects.why_not_use(fight, who, source) is None


def _ask(draft: Draft, who: Combatant, task: tasks.React, alone: bool) -> None:
    fight, cause = draft.state, task.provocation
    attacks, names = _best_first(fight, who, cause), [*effects.loadout(fight, who).actions]
    options = {
        f"use-{names.index(one.name.casefold())}": one
        for one in (*attacks, *_abilities(fight, who, cause))
    }
    # Entered dice belong to one command, and only the last answer sets the reactions going.
    takes_die = alone and not who.sheet.own_dice
    die = (faces(f"d{who.sheet.secondary_die} to hit"),) if takes_die else ()
    is_saved = _saves_its_reaction(fight, who, cause)
    best = "pass" if is_saved else next(iter(options), "pass")
    replies = [
        Reply(key, one.name, die if nature_of(one.definition).attacks else (), float(key == best))
        for key, one in options.items()
    ]
    replies.append(Reply("pass", "Let it go", weight=float(best == "pass")))
    replies.append(Reply("improvise", "Something else", (TextField("text", "What"),), weight=0))
    if cause.trigger != "ruling":
        replies += [Reply("always", "Always attack", die, weight=0)] if attacks else []
        replies.append(Reply("never", "Always let it go", weight=0))
    question = f"{PHRASES.say('provocation', cause)}. React?"
    if is_saved:
        dc = reaction_dc(who.sheet, (*taken_by(fight, who, cause), 0)).value
        question += f" Your next reaction would then need {dc}."
    offered = tuple((key, one.name) for key, one in options.items())
    effects.ask(draft, who.id, question, replies, replace(task, offered=offered), rule="CB-15")
