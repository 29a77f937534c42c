"""Which rolls decide each command and each answer, for their odds."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from fightlog import scene
from fightlog.rulesets.candlebre import commands as cmd
from fightlog.rulesets.candlebre.clock import standing_orders, tasks, tick
from fightlog.rulesets.candlebre.clock.declaring import plan_from
from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat import areas, hiding
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.attacks import has_help_to_use
from fightlog.rulesets.candlebre.combat.checks import SAVES, called_on, check_terms, test_in_words
from fightlog.rulesets.candlebre.combat.rolls import Reason, dice_for, help_chosen
from fightlog.rulesets.candlebre.offers import roll_odds
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.reactions.rolls import chosen, reaction_dc
from fightlog.rulesets.candlebre.sheet.sheet import ChainDie, ability_term, dc_terms, skill_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, action_named, state_of
from fightlog_schemas.base import Actor, Command, Number
from fightlog_schemas.captions import caption
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.odds import Catch, Odds
from fightlog_schemas.prompts import Answer, Prompt
from fightlog_schemas.terms import Total


class Question(scene.OddsQuestion, frozen=True):
    """The odds of one attack roll. A fumble counts as a miss."""

    bonus: Annotated[Number, caption("Bonus", "All that is added to the die.")]
    ac: Annotated[Number, caption("AC", "The target's AC.")]
    die: Annotated[ChainDie, caption("Die", "The action die, from the chain: 20, 24, 30...")] = 20
    band: Annotated[int, Meta(ge=0, le=30), caption("Band", "Widens the critical band.")] = 0
    advantage: Annotated[bool, caption("Advantage", "Keep the higher of two dice.")] = False
    disadvantage: Annotated[bool, caption("Disadvantage", "Keep the lower.")] = False

    def chances(self) -> scene.Chances:
        reasons: list[Reason] = [
            ("advantage" if self.advantage else None, "", None),
            ("disadvantage" if self.disadvantage else None, "", None),
        ]
        dice = (dice_for(self.die, reasons),)
        return roll_odds.to_hit(dice, self.bonus, self.ac, self.die, self.band, False, Options())


def of_command(draft: Draft, actor: Actor, command: Command) -> Iterator[Odds | Catch]:
    match command:
        case cmd.Declare() | cmd.DeclareOneOff():
            who = scene.commanded(draft, actor, command.combatant)
            yield from _of_plan(draft, actor, who, plan_from(draft.state, actor, who, command))
        case cmd.GiveOrder(order="attack"):
            scene.require_gm(actor)
            nearby = NearbyIndex(draft.state)
            for key in command.combatants:
                who = scene.commanded(draft, actor, key)
                if plan := standing_orders.ordered_plan(draft.state, nearby, who, command):
                    yield from _of_deed(draft, actor, who, plan)
        case cmd.CallFor():
            scene.require_gm(actor)
            yield from (_of_test(draft, actor, task) for task in called_on(draft.state, command))
        case cmd.Provoke():
            scene.require_gm(actor)
            yield _of_reacting(draft, scene.known(draft.state, actor, command.combatant))


def of_answer(draft: Draft, actor: Actor, prompt: Prompt[Any], answer: Answer) -> Iterator[Odds]:
    fight, task = draft.state, prompt.resume
    match task:
        case tasks.TakeTest():
            yield _of_test(draft, actor, task, help_chosen(answer))
        case tasks.Manoeuvre() if prompt.combatant == task.combatant:
            yield from _of_manoeuvre(draft, actor, task, help_chosen(answer))
        case tasks.Improvise() if answer.reply in ABILITIES:
            yield _of_test(
                draft, actor, tasks.TakeTest(task.combatant, answer.reply, answer.number)
            )
        case tasks.React(cause) if name := chosen(prompt, answer).action:
            who = scene.known(fight, actor, cause.combatant)
            if (action := who.sheet.action(name)) and action.rolls_to_hit:
                blow = tasks.AttackRoll(who.id, cause.provoker, name, reaction=cause)
                yield from _of_task(draft, actor, action, blow)
            elif action and action.aim == "foe":
                spell = tasks.Cast(who.id, name, (cause.provoker,))
                yield from _of_task(draft, actor, action, spell)
        case tasks.AttackRoll() | tasks.Cast():
            if action := action_named(
                fight, scene.known(fight, actor, task.combatant), task.action
            ):
                helped = task if answer.reply == "roll" else replace(task, help=answer.reply)
                yield from _of_task(draft, actor, action, helped)


def _of_plan(draft: Draft, actor: Actor, who: Combatant, plan: Plan) -> Iterator[Odds | Catch]:
    if plan.is_action:
        yield from _of_deed(draft, actor, who, plan)
        yield roll_odds.of_delay(draft, who, plan)


def _of_deed(draft: Draft, actor: Actor, who: Combatant, plan: Plan) -> Iterator[Odds | Catch]:
    """As if it landed now, with its doer where the plan would take it."""
    fight = draft.state = areas.with_user_in_position(draft.state, who, plan)
    who = fight.combatants[who.id]
    match plan.deed:
        case "use" if action := plan.action_on(who.sheet):
            if action.area:
                touched = areas.foreseen(fight, who, plan)
                yield scene.catch_of(touched, areas.friends_harmed(who, action, touched))
            for task in _unlike(who, tick.tasks_of(fight, who, action, plan, False)):
                if isinstance(task, tasks.AttackRoll | tasks.Cast):
                    yield from _of_task(draft, actor, who.sheet.action(task.action) or action, task)
        case "shove" | "hide" | "search":
            yield from _of_manoeuvre(draft, actor, tasks.Manoeuvre(who.id, plan.deed, plan.target))


def _of_manoeuvre(
    draft: Draft, actor: Actor, task: tasks.Manoeuvre, aid: tasks.HelpUse | None = None
) -> Iterator[Odds]:
    fight, is_gm = draft.state, actor.role == "gm"
    who = scene.known(fight, actor, task.combatant)
    match task.deed:
        case "shove" if task.target:
            yield roll_odds.of_shove(draft, actor, who, scene.known(fight, actor, task.target), aid)
        case "hide" if not hiding.is_watched(fight, who):
            dc = hiding.dc_to_hide(fight, who) if is_gm else None
            terms = skill_terms(who.sheet, "stealth")
            yield roll_odds.of_check(draft, who, "Stealth", terms, dc, aid)
        case "search":
            hiders = hiding.hiders_in_view(fight, who) if is_gm else []
            dc = min((hiding.dc_to_find(fight, hider) for hider in hiders), default=None)
            terms = skill_terms(who.sheet, "perception")
            yield roll_odds.of_check(draft, who, "Perception", terms, dc, aid)


def _unlike(who: Combatant, work: list[tasks.Task]) -> list[tasks.Task]:
    """A repeat of the first blow lacks only its fumble, unless that used up help or a bonus."""
    first = work[0] if work else None
    if isinstance(first, tasks.AttackRoll) and not (who.bonuses or has_help_to_use(who, first)):
        work = [first, *(task for task in work[1:] if task != replace(first, first=False))]
    return [*dict.fromkeys(work)]


def _of_task(
    draft: Draft, actor: Actor, action: Action, task: tasks.AttackRoll | tasks.Cast
) -> Iterator[Odds]:
    who = draft.state.combatants[task.combatant]
    if isinstance(task, tasks.AttackRoll):
        target = scene.known(draft.state, actor, task.target)
        yield from (
            scene.odds_about(target, o) for o in roll_odds.of_attack(draft, actor, action, task)
        )
    elif action.save:
        dc = Total.of(*dc_terms(who.sheet, action)).value
        touched = areas.touched_by(draft.state, who, action, task)
        named = () if task.aim else task.targets[:1]
        # Whom it is aimed at comes first, and then the other foes.
        touched.sort(key=lambda one: (one.id not in named, one.side == who.side))
        for target in touched:
            yield scene.odds_about(
                target, roll_odds.of_spell(draft, actor, target, action.save, dc)
            )


def _of_test(
    draft: Draft, actor: Actor, task: tasks.TakeTest, aid: tasks.HelpUse | None = None
) -> Odds:
    """A player learns the DC only from the result."""
    who, dc = (
        scene.known(draft.state, actor, task.combatant),
        task.dc if actor.role == "gm" else None,
    )
    if task.test in SAVES:
        return roll_odds.of_save(draft, who, SAVES[task.test], dc)
    title = f"{who.name}: {test_in_words(task.test)}"
    return roll_odds.of_check(draft, who, title, check_terms(who.sheet, task.test), dc, aid)


def _of_reacting(draft: Draft, who: Combatant) -> Odds:
    dc = reaction_dc(who.sheet, state_of(draft.state, who).reactions).value
    bonus = Total.of(
        ability_term(who.sheet, "dexterity"), *scene.take_bonuses(draft, who.id, "reaction")
    )
    dice = [f"1d{who.sheet.secondary_die}"]
    return roll_odds.of_test(draft, f"{who.name} reacts", dice, bonus.value, dc)


ODDS = scene.Reckoner(command=of_command, answer=of_answer, question=Question)
