"""Steps that a person settles: a choice for their user, or a ruling for the GM."""

from fightlog.core.notation import parse
from fightlog.effects.game import Tasks
from fightlog.effects.play.stack import ask
from fightlog.scene.checks import check_dice
from fightlog.scene.lines.types import listed_briefly, mention
from fightlog.scene.state import AnyDraft
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.events import GmSettled
from fightlog_schemas.effects.work import Answered, Asking, DoSteps, Use
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal

_DICE = (TextField("text", "Dice", "1d6", ("1d4", "1d6", "1d8", "2d6", "3d6")),)
_RULINGS = (
    Reply("done", "Done", (TextField("text", "What happens"),)),
    Reply("damage", "It deals damage", _DICE, weight=0),
    Reply("heal", "It heals", _DICE, weight=0),
    Reply(
        "condition", "It brings a condition", (TextField("text", "Condition", "Marked"),), weight=0
    ),
)


def put_question(draft: AnyDraft, task: Asking) -> Tasks:
    use, step, answer = task.use, task.step, task.answer
    if (owner := draft.state.combatants.get(use.owner)) is None:
        return []
    if isinstance(step, d.Gm):
        if answer:
            return _ruling(draft, use, answer)
        whom = listed_briefly([mention(key) for key in use.targets if key != owner.id])
        question = f"{mention(owner.id)}: {use.name}{whom and ' on '}{whom}. {step.gm}"
        ask(draft, None, question, _RULINGS if use.targets else _RULINGS[:1], task, rule="ALL-6")
    elif answer:
        return [DoSteps(use, step.options[int(answer.reply) - 1].do)]
    elif owner.player is None:  # The GM's creatures choose for themselves.
        return [DoSteps(use, step.options[0].do)]
    else:
        replies = [Reply(str(number), one.name) for number, one in enumerate(step.options, 1)]
        ask(draft, owner.id, f"{use.name}: {step.ask}", replies, task, rule=use.rule)
    return []


def _ruling(draft: AnyDraft, use: Use, answer: Answered) -> Tasks:
    text = answer.text.strip()
    draft.record(GmSettled(use.owner, use.name, text if answer.reply == "done" else ""))
    if answer.reply == "done":
        return []
    if answer.reply == "condition":
        if not 0 < len(text) <= 120 or not text.isprintable():
            raise Refusal("illegal", "Name the condition, on one short line.")
        return [DoSteps(use, (d.Apply(text),))]
    check_dice(use.name, text=text or "?")
    amount = str(parse(text)).casefold()
    return [DoSteps(use, (d.Damage(amount) if answer.reply == "damage" else d.Heal(amount),))]
