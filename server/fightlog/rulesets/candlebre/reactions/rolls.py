"""Rolling for a reaction, and taking it (CB-13 to CB-16)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock import tasks
from fightlog.rulesets.candlebre.clock.nearby import distance_ft, exposed, within
from fightlog.rulesets.candlebre.combat import areas, conditions, friendly_fire, rolls, spells
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.tactics import has_uses, worths
from fightlog.rulesets.candlebre.events import Reacted, ReactionRolled
from fightlog.rulesets.candlebre.reactions.triggers import BUBBLE_FT, policy_of
from fightlog.rulesets.candlebre.sheet.sheet import Sheet, ability_term
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, rank, state_of
from fightlog.scene import ask, faces, in_action, meets, mention, roll, start_action
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Answer, Prompt, Reply
from fightlog_schemas.terms import Term, Total

_CAUSES = {
    "enters": "comes into your bubble",
    "leaves": "leaves your bubble",
    "moves": "moves in your bubble",
    "acts": "acts in your bubble",
    "ally_hit": "hits your ally",
    "ruling": "gives you an opening",
}


def reaction_dc(sheet: Sheet, taken: tuple[int, ...] = ()) -> Total:
    """CB-13, CB-14"""
    base, rise = (8, 3) if sheet.quick else (11, 5)
    risen = (Term("a reaction since acting", rise, "CB-14", seq) for seq in taken)
    return Total.of(Term("base", base, "CB-13"), *risen)


def roll_reactions(draft: Draft, task: tasks.RollReactions) -> list[tasks.Task]:
    """Each reactor rolls once and all are asked together. Whoever is provoked twice rolls again
    afterwards, against the DC that the first reaction has left."""
    fight = draft.state
    first: dict[str, tasks.Provocation] = {}
    later = []
    for cause in task.provocations:
        if _still_stands(fight, cause) and first.setdefault(cause.combatant, cause) is not cause:
            later.append(cause)
    reactors = sorted((fight.combatants[key] for key in first), key=lambda who: rank(fight, who))
    earned: list[tuple[Combatant, tasks.React]] = []
    for who in reactors:
        # Only a reaction that the GM grants is a ruling, not one to what the GM decided.
        with in_action(draft, task.within if first[who.id].trigger == "ruling" else None):
            reaction = tasks.React(first[who.id], within=start_action(draft, who.id))
            if _earns(draft, who, reaction.provocation):
                earned.append((who, reaction))
    asked = {who.id for who, one in earned if policy_of(who, one.provocation.trigger) == "ask"}
    work: list[tasks.Task] = []
    for who, reaction in earned:
        if who.id in asked:
            with in_action(draft, reaction.within):
                _ask(draft, who, reaction, alone=len(asked) == 1)
            work.append(reaction)
        else:
            attack = _attacks(fight, who, reaction.provocation)[0]
            work.append(replace(reaction, action=attack.name))
    return [*work, *([tasks.RollReactions(tuple(later))] if later else [])]


def why_no_roll(fight: Fight, who: Combatant, cause: tasks.Provocation) -> str | None:
    """CB-16: no die is thrown when it could not succeed, or nothing could come of it."""
    sheet = who.sheet
    dc = reaction_dc(sheet, state_of(fight, who).reactions).value
    granted = sum(bonus.value for bonus in who.bonuses if bonus.purpose == "reaction")
    best = sheet.secondary_die + sheet.scores.modifier("dexterity") + granted
    if not meets(best, dc, fight.options.ties_succeed):
        return f"cannot reach DC {dc} on a d{sheet.secondary_die}"
    if policy_of(who, cause.trigger) != "ask" and not _attacks(fight, who, cause):
        return "has no attack to react with"
    return None


def chosen(prompt: Prompt[tasks.React], answer: Answer) -> tasks.React:
    task = prompt.resume
    if answer.reply == "improvise":
        return replace(task, text=answer.text.strip() or "something unexpected")
    if answer.reply == "pass":
        return task
    # The label is the action's name, which holds even if the sheet has been edited since.
    return replace(task, action=next(r.label for r in prompt.replies if r.key == answer.reply))


def react(draft: Draft, task: tasks.React) -> list[tasks.Task]:
    """CB-15: it leaves the declared action alone, and provokes nobody."""
    fight, cause = draft.state, task.provocation
    if not (task.action or task.text) or not _still_stands(fight, cause):
        return []
    who = fight.combatants[cause.combatant]
    action = who.sheet.action(task.action)
    if task.action and not (action and has_uses(who, action)):
        return []
    if action and action.area and not task.confirmed:
        touched = areas.touched_by(fight, who, action, _as_cast(fight, action, cause))
        if areas.friends_harmed(who, action, touched):
            friendly_fire.ask_first(draft, who, action, touched, task)
            return []
    draft.record(Reacted(who.id, cause.provoker, task.action))
    if action is None:
        return [tasks.Improvise(who.id, task.text)]
    spells.begin_using(draft, who, action)
    if action.rolls_to_hit:
        return [tasks.AttackRoll(who.id, cause.provoker, action.name, reaction=cause)]
    return [_as_cast(fight, action, cause)]


def _as_cast(fight: Fight, action: Action, cause: tasks.Provocation) -> tasks.Cast:
    who = fight.combatants[cause.combatant]
    ally = cause.ally if cause.ally in fight.combatants else None
    target = {"foe": cause.provoker, "ally": ally or who.id, "self": who.id}[action.aim]
    return tasks.Cast(who.id, action.name, (target,))


def _still_stands(fight: Fight, cause: tasks.Provocation) -> bool:
    who, provoker = fight.combatants.get(cause.combatant), fight.combatants.get(cause.provoker)
    if who is None or provoker is None:
        return False
    return conditions.can_act(who, fight.options) and not provoker.down and exposed(fight, provoker)


def _earns(draft: Draft, who: Combatant, cause: tasks.Provocation) -> bool:
    fight, sheet = draft.state, who.sheet
    if why_no_roll(fight, who, cause):
        return False
    dc = reaction_dc(sheet, state_of(fight, who).reactions)
    dexterity = ability_term(sheet, "dexterity")
    total = roll(draft, who.id, "reaction", f"1d{sheet.secondary_die}", dexterity)
    passed = rolls.passes(fight, total, dc.value)
    draft.record(ReactionRolled(who.id, passed, total, dc, cause))
    return passed


def _attacks(fight: Fight, who: Combatant, cause: tasks.Provocation) -> list[Action]:
    """The single attacks that reach, best first. Close up, a blade beats a bow."""
    usable = [
        worth
        for worth in worths(who.sheet).values()
        if _is_a_plain_attack(action := worth.action)
        and has_uses(who, action)
        and _reaches(fight, who, action, cause)
    ]
    usable.sort(key=lambda worth: (cause.near and bool(worth.action.range_ft), -worth.amount))
    return [worth.action for worth in usable]


def _is_a_plain_attack(action: Action) -> bool:
    """A weapon, or an ability such as a slam, that rolls to hit as often as its owner likes."""
    at_will = action.kind == "ability" and action.attack and action.uses is None
    return (action.kind == "weapon" or at_will) and not action.sequence


def _reaches(fight: Fight, who: Combatant, action: Action, cause: tasks.Provocation) -> bool:
    """One who leaves a bubble is struck as it goes."""
    provoker = fight.combatants[cause.provoker]
    if cause.near or action.aim != "foe":
        return action.furthest_ft >= BUBBLE_FT
    if cause.trigger == "leaves":
        return distance_ft(who, provoker) <= action.furthest_ft
    return within(fight, who, provoker, action.furthest_ft)


def _ask(draft: Draft, who: Combatant, task: tasks.React, alone: bool) -> None:
    fight, actions, cause = draft.state, who.sheet.actions, task.provocation
    marked = [
        action
        for action in actions
        if action.reaction and has_uses(who, action) and _reaches(fight, who, action, cause)
    ]
    # Entered dice belong to one command, and only the last answer sets the reactions going.
    takes_die = alone and not who.sheet.own_dice
    die = (faces(f"d{who.sheet.secondary_die} to hit"),) if takes_die else ()
    replies = [
        Reply(
            f"use-{actions.index(action)}",
            action.name,
            die if action.rolls_to_hit else (),
            weight=1 if place == 0 else 0,
        )
        for place, action in enumerate(dict.fromkeys((*_attacks(fight, who, cause), *marked)))
    ]
    replies.append(Reply("pass", "Let it go", weight=0 if replies else 1))
    replies.append(Reply("improvise", "Something else", (TextField("text", "What"),), weight=0))
    question = f"{mention(cause.provoker)} {_CAUSES[cause.trigger]}. React?"
    ask(draft, who.id, question, replies, task, rule="CB-15")
