"""Checks and saves that the GM calls for, and attempts that the GM settles (ALL-6, ALL-10)."""

from collections.abc import Sequence

from fightlog.rulesets.candlebre.clock.tasks import HelpUse, Improvise, TakeTest, Task
from fightlog.rulesets.candlebre.combat.rolls import (
    ask_about_help,
    chooses_help,
    passes,
    roll_check,
    roll_save,
    usual_help,
)
from fightlog.rulesets.candlebre.commands import CallFor
from fightlog.rulesets.candlebre.events import Settled, Tested
from fightlog.rulesets.candlebre.sheet.sheet import SKILLS, Sheet, ability_term, skill_terms
from fightlog.rulesets.candlebre.state import Draft, Fight
from fightlog.scene import ask, faces, mention, one_or_party
from fightlog_schemas.base import GM
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.offers import NumberField, TextField
from fightlog_schemas.prompts import Answer, Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

SAVES = {f"{ability} save": ability for ability in ABILITIES}
_RAW = {str(ability): ability for ability in ABILITIES}
TESTS = (*sorted(SKILLS), *_RAW, *SAVES)


def called_on(fight: Fight, command: CallFor) -> list[TakeTest]:
    test = command.test.strip().casefold()
    if test not in TESTS:
        raise Refusal("not_found", f"The test must be one of: {', '.join(TESTS)}.")
    group = one_or_party(fight, GM, None if command.everyone else command.combatant)
    return [TakeTest(who.id, test, command.dc) for who in group]


def check_terms(sheet: Sheet, test: str) -> Sequence[Term]:
    return skill_terms(sheet, test) if test in SKILLS else [ability_term(sheet, _RAW[test])]


def call_for(draft: Draft, command: CallFor) -> None:
    for task in called_on(draft.state, command):
        who, test = draft.state.combatants[task.combatant], task.test
        if test not in SAVES and chooses_help(who) and not command.secret:
            ask_about_help(draft, who, test_in_words(test), task)
        elif who.sheet.own_dice and not command.secret:
            replies = [Reply("roll", "Roll", (faces("d20"),))]
            question = f"Roll: {test_in_words(test)}."
            ask(draft, who.id, question, replies, task, rule="ALL-10", holds=False)
        else:
            take_test(draft, task, command.secret, usual_help(who))


def take_test(
    draft: Draft, task: TakeTest, secret: bool = False, aid: HelpUse | None = None
) -> None:
    who, test = draft.state.combatants[task.combatant], task.test
    if test in SAVES:
        total = roll_save(draft, who, SAVES[test], "secret" if secret else "save")
    else:
        purpose = "secret" if secret else "check"
        total = roll_check(draft, who, check_terms(who.sheet, test), purpose, aid)
    passed, dc = passes(draft.state, total, task.dc), Total.of(Term("DC", task.dc, "ALL-10"))
    draft.record(Tested(who.id, test_in_words(test), passed, total, dc, "ALL-10", secret=secret))
    if task.attempt:
        draft.record(Settled(who.id, task.attempt, passed, ""))


def put_to_the_gm(draft: Draft, task: Improvise) -> list[Task]:
    if task.combatant in draft.state.combatants:
        words, dc = TextField("text", "What happens"), NumberField("number", "DC", 12, 0, 100)
        replies = [
            Reply("works", "It works", (words,)),
            Reply("fails", "It fails", (words,)),
            *(Reply(ability, f"{ability.title()} check", (dc,), 0) for ability in ABILITIES),
        ]
        question = f"{mention(task.combatant)} tries: {task.text}"
        ask(draft, None, question, replies, task, rule="ALL-6")
    return []


def settle_attempt(draft: Draft, task: Improvise, answer: Answer) -> None:
    if (who := draft.state.combatants.get(task.combatant)) is None:
        return
    if answer.reply not in _RAW:
        draft.record(Settled(who.id, task.text, answer.reply == "works", answer.text.strip()))
        return
    test = TakeTest(who.id, answer.reply, answer.number, task.text)
    if chooses_help(who):
        ask_about_help(draft, who, test_in_words(test.test), test)
    else:
        take_test(draft, test, aid=usual_help(who))


def test_in_words(test: str) -> str:
    return test.capitalize() if test in SAVES else f"{test.capitalize()} check"
