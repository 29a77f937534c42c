"""A question is worked out afresh from the fight, so the odds in it are never out of date."""

from msgspec import Struct

from fightlog.rulesets.fudge6e.events import Attempting, Pending
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.scene import ask
from fightlog_schemas.prompts import Reply


class Question(Struct, frozen=True):
    text: str
    replies: tuple[Reply, ...]
    rule: str


def ask_question(draft: Draft, question: Question, pending: Pending) -> None:
    whom = None if isinstance(pending, Attempting) else pending.combatant
    ask(draft, whom, question.text, question.replies, pending, rule=question.rule)
