"""Checks and saves that the GM calls for, and attempts that the GM settles (ALL-6, ALL-10)."""

from fightlog import effects
from fightlog.d20.combat import deeds
from fightlog.d20.combat.rolls import TESTS, D20Roll, called_roll, recast
from fightlog.d20.commands import CallFor
from fightlog.d20.events import Settled
from fightlog.d20.sheet.short_forms import Modifier
from fightlog.scene import mention, one_or_party
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.base import GM, Name, Text
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.effects.work import CombatantTask
from fightlog_schemas.offers import NumberField, TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total


class AttemptRoll(D20Roll, frozen=True, tag="attempt_roll", kw_only=True):
    """A check that settles something improvised."""

    attempt: Text


class Improvise(CombatantTask, frozen=True, tag="improvise"):
    text: Text


class TakeTest(CombatantTask, frozen=True, tag="take_test"):
    """With an `attempt`, it settles something improvised."""

    test: Name
    dc: Modifier
    attempt: Text = ""


def called_on(fight: AnyFight, command: CallFor) -> list[TakeTest]:
    test = command.test.strip().casefold()
    if test not in TESTS:
        raise Refusal("not_found", f"The test must be one of: {', '.join(TESTS)}.")
    group = one_or_party(fight, GM, None if command.everyone else command.combatant)
    return [TakeTest(who.id, test, command.dc) for who in group]


def roll_of(who: AnyCombatant, task: TakeTest, secret: bool = False) -> D20Roll:
    dc = Total.of(Term("DC", task.dc, "ALL-10"))
    roll = called_roll(who, task.test, dc, "ALL-10", secret=secret)
    return recast(roll, AttemptRoll, attempt=task.attempt) if task.attempt else roll


def improvise(draft: AnyDraft, task: Improvise) -> effects.Tasks:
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


def settle(draft: AnyDraft, roll: D20Roll, on_shove: deeds.Shove) -> None:
    """What comes of a check that is an attempt or a deed."""
    if isinstance(roll, AttemptRoll):
        draft.record(Settled(roll.use.owner, roll.attempt, roll.moment.outcome == "success", ""))
    elif roll.deed:
        deeds.settle(draft, roll, on_shove)
