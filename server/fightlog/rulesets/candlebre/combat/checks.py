"""Checks and saves that the GM calls for, and attempts that the GM settles (ALL-6, ALL-10)."""

from fightlog import effects
from fightlog.d20 import SAVES, TESTS, D20Roll, called_roll, in_words, recast
from fightlog.rulesets.candlebre.clock.tasks import AttemptRoll, Improvise, TakeTest
from fightlog.rulesets.candlebre.combat import rolls
from fightlog.rulesets.candlebre.commands import CallFor
from fightlog.rulesets.candlebre.events import Settled
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import faces, mention, one_or_party
from fightlog_schemas.base import GM
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.offers import NumberField, TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total


def called_on(fight: Fight, command: CallFor) -> list[TakeTest]:
    test = command.test.strip().casefold()
    if test not in TESTS:
        raise Refusal("not_found", f"The test must be one of: {', '.join(TESTS)}.")
    group = one_or_party(fight, GM, None if command.everyone else command.combatant)
    return [TakeTest(who.id, test, command.dc) for who in group]


def roll_of(who: Combatant, task: TakeTest, secret: bool = False) -> D20Roll:
    dc = Total.of(Term("DC", task.dc, "ALL-10"))
    roll = called_roll(who, task.test, dc, "ALL-10", secret=secret)
    return recast(roll, AttemptRoll, attempt=task.attempt) if task.attempt else roll


def call_for(draft: Draft, command: CallFor) -> None:
    for task in called_on(draft.state, command):
        who = draft.state.combatants[task.combatant]
        if command.secret:
            aid = None if task.test in SAVES else rolls.usual_help(who)
            effects.perform(draft, [rolls.with_help(roll_of(who, task, secret=True), who, aid)])
        else:
            effects.perform(draft, [task])


def take_test(draft: Draft, task: TakeTest) -> effects.Tasks:
    """The clock waits only for a roll that is part of an action."""
    if (who := draft.state.combatants.get(task.combatant)) is None:
        return []
    roll, test, is_check = roll_of(who, task), in_words(task.test), task.test not in SAVES
    if task.answer:
        return [rolls.spend_help(draft, roll, who, rolls.help_in(task.answer.reply))]
    if is_check and rolls.chooses_help(who):
        ways = rolls.ways_to_use_help(draft.state, who, roll, may_keep=not task.attempt)
        question = f"{test}. You have help: how do you use it?"
        effects.ask(draft, who.id, question, ways, task, rule="CB-19", holds=bool(task.attempt))
    elif who.sheet.own_dice and not task.attempt:
        replies = [Reply("roll", "Roll", (faces("d20"),))]
        effects.ask(draft, who.id, f"Roll: {test}.", replies, task, rule="ALL-10", holds=False)
    else:
        return [rolls.spend_help(draft, roll, who, rolls.usual_help(who) if is_check else None)]
    return []


def improvise(draft: Draft, task: Improvise) -> effects.Tasks:
    if task.combatant not in draft.state.combatants:
        return []
    if (answer := task.answer) is None:
        words, dc = TextField("text", "What happens"), NumberField("number", "DC", 12, 0, 100)
        replies = [
            Reply("works", "It works", (words,)),
            Reply("fails", "It fails", (words,)),
            *(Reply(ability, f"{ability.title()} check", (dc,), 0) for ability in ABILITIES),
        ]
        question = f"{mention(task.combatant)} tries: {task.text}"
        effects.ask(draft, None, question, replies, task, rule="ALL-6")
    elif answer.reply in ABILITIES:
        return [TakeTest(task.combatant, answer.reply, answer.number, task.text)]
    else:
        draft.record(
            Settled(task.combatant, task.text, answer.reply == "works", answer.text.strip())
        )
    return []
