"""Steps that a person settles: a choice for their user, or a ruling for the GM."""

import re

from msgspec.structs import replace

from fightlog.core.notation import parse
from fightlog.effects.game import Tasks
from fightlog.effects.play.stack import ask
from fightlog.effects.play.steps import endings, picks
from fightlog.effects.query.map import space
from fightlog.effects.query.own_choices import is_asked
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.scope import scope_of_use
from fightlog.scene.checks import check_dice
from fightlog.scene.lines.types import listed_briefly, mention
from fightlog.scene.state import AnyDraft, AnyFight
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.events import GmSettled
from fightlog_schemas.effects.work import Answered, Asking, DoSteps, Use
from fightlog_schemas.offers import CombatantField, TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal

_USUAL_DICE = "1d4", "1d6", "1d8", "2d6", "3d6"
_WRITTEN_DICE = re.compile(r"\b[1-9]\d?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,3}\b(?! ?\(|d))?")
_DONE = Reply("done", "Done", (TextField("text", "What happens"),))
_CONDITION = TextField("text", "Condition", "Marked")


def _rulings(fight: AnyFight, use: Use, words: str) -> tuple[Reply, ...]:
    """Any dice in the question's words are one tap away.

    If it has no target but its owner, the GM says whom a ruling is for.
    """
    written = [one.replace(" ", "") for one in _WRITTEN_DICE.findall(words)]
    dice = tuple(dict.fromkeys(written))[:10] or _USUAL_DICE
    amount = TextField("text", "Dice", dice[0] if written else "1d6", dice)
    is_open = use.targets == (use.owner,)
    nearest = space.nearest_foe(fight, fight.combatants[use.owner])
    foe = [CombatantField("target", "Whom", nearest.id if nearest else use.owner)] * is_open
    owner = [CombatantField("target", "Whom", use.owner)] * is_open
    return (
        _DONE,
        Reply("damage", "It deals damage", (*foe, amount), weight=0),
        Reply("heal", "It heals", (*owner, amount), weight=0),
        Reply("condition", "It brings a condition", (*owner, _CONDITION), weight=0),
    )


def put_question(draft: AnyDraft, task: Asking) -> Tasks:
    if task.use.owner not in draft.state.combatants:
        return []
    match step := task.step:
        case d.Gm():
            return _ask_the_gm(draft, task, step)
        case d.Ask():
            return _ask(draft, task, step)
        case d.Pick():
            return picks.pick_creatures(draft, task, step)
        case d.PickNumber():
            return picks.pick_number(draft, task, step)
        case d.PickWeapon():
            return picks.pick_weapon(draft, task, step)
        case d.PickKind():
            return picks.pick_kind(draft, task, step)
        case d.UseAction():
            return picks.use_another(draft, task, step)
        case d.End():
            return endings.end_one(draft, task, step)


def _ask_the_gm(draft: AnyDraft, task: Asking, step: d.Gm) -> Tasks:
    use = task.use
    if task.answer:
        return _ruling(draft, use, task.answer)
    whom = listed_briefly([mention(key) for key in use.targets if key != use.owner])
    question = f"{mention(use.owner)}: {use.name}{whom and ' on '}{whom}. {step.gm}"
    replies = _rulings(draft.state, use, step.gm) if use.targets else (_DONE,)
    ask(draft, None, question, replies, task, rule="ALL-6")
    return []


def _ask(draft: AnyDraft, task: Asking, step: d.Ask) -> Tasks:
    use, scope = task.use, scope_of_use(draft.state, task.use)
    if task.answer:
        return [DoSteps(use, step.options[int(task.answer.reply) - 1].do)]
    options = {n: one for n, one in enumerate(step.options, 1) if holds(one.if_, scope)}
    who = None if step.of == "gm" else scope.who(step.of)
    if len(options) < 2 or not (step.of == "gm" or (who and is_asked(who))):
        return [DoSteps(use, one.do) for one in options.values()][:1]
    replies = [Reply(str(number), one.name) for number, one in options.items()]
    about = "" if who else f"{mention(use.owner)}: "
    ask(
        draft,
        who.id if who else None,
        f"{about}{use.name}: {step.ask}",
        replies,
        task,
        rule=use.rule,
    )
    return []


def _ruling(draft: AnyDraft, use: Use, answer: Answered) -> Tasks:
    text = answer.text.strip()
    draft.record(
        GmSettled(use.owner, use.name, text if answer.reply == "done" else "", use.owed_to)
    )
    if answer.reply == "done":
        return []
    if answer.target:
        if answer.target not in draft.state.combatants:
            raise Refusal("illegal", "Pick somebody who is in the fight.")
        use = replace(use, targets=(answer.target,))
    if answer.reply == "condition":
        if not 0 < len(text) <= 120 or not text.isprintable():
            raise Refusal("illegal", "Name the condition, on one short line.")
        return [DoSteps(use, (d.Apply(text),))]
    check_dice(use.name, text=text or "?")
    amount = str(parse(text)).casefold()
    return [DoSteps(use, (d.Damage(amount) if answer.reply == "damage" else d.Heal(amount),))]
