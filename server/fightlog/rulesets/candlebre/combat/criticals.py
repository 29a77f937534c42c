"""Criticals and fumbles: damage, boons, the killing blow and the GM's tables (CB-21 to CB-28)."""

from typing import Literal

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import amount_of, ask_for_damage, dice_of, real_dice, step_of, suffer
from fightlog.effects import fresh_pools
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.clock.tasks import Boon, DescribeBlow, RollOnTable, TakeBoon
from fightlog.rulesets.candlebre.combat.rolls import DICE_IN_HAND
from fightlog.rulesets.candlebre.commands import SpendToken
from fightlog.rulesets.candlebre.options import RollTable
from fightlog.rulesets.candlebre.sheet.library import OFF_BALANCE
from fightlog.rulesets.candlebre.sheet.sheet import SPIRIT_TOKENS
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import (
    commanded,
    exploding,
    faces,
    maximum,
    mention,
    parse,
    roll,
    take_bonuses,
    withdraw,
)
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.effects.definitions import Damage
from fightlog_schemas.effects.work import DamageRoll, DoSteps, Harm, Use
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

FUMBLE_TICKS = 6
_EXPLODING = "exploding"


def throw_damage(draft: Draft, task: DamageRoll) -> list[Harm] | None:
    fight, moment, use = draft.state, task.moment, task.use
    who, is_hit = fight.combatants.get(moment.actor or ""), "attack" in moment.tags
    if DICE_IN_HAND not in moment.tags and ask_for_damage(draft, task):
        return None
    is_critical = "critical" in moment.tags and fight.options.critical_table is None
    thrown = list[Harm]()
    for harm in moment.damage:
        dice = parse(harm.dice or "0")
        rolled = exploding(dice) if is_critical and _EXPLODING in moment.tags else dice
        total = (
            draft.dice.roll(rolled, who.id if who else GM.seat, "damage")
            if harm.dice
            else Total.of()
        )
        added = [*take_bonuses(draft, who.id, "damage")] if who and not thrown else []
        if is_critical:
            written = sum(term.value for term in total.terms if not term.dice)
            modifier = written + sum(term.value for term in harm.terms)
            twice = fight.options.critical_modifier_twice
            extra = critical_extra(maximum(dice) - written, modifier, twice)
            added.append(Term("critical: the maximum", extra, "CB-26"))
        if is_hit and not thrown and use.cause not in (None, draft.seq):
            # A question came between, so the wound points back at the roll that caused it.
            added.append(Term("the hit", 0, "CB-17", use.cause))
        thrown.append(effects.with_total(replace(harm, terms=(*harm.terms, *added)), total))
    return thrown


def critical_extra(most: int, modifier: int, modifier_twice: bool) -> int:
    """CB-26: what a critical adds to a normal roll. `most` is the maximum of the dice alone."""
    return most + modifier if modifier_twice else most


def boons(fight: Fight, who: Combatant, task: TakeBoon) -> list[Reply]:
    """Those that would do something. The first always does, for it quickens the next delay."""
    notations = list[str]()
    for hit in task.hit:
        notations += dice_of(fight, hit.use, (s for s in hit.steps if isinstance(s, Damage)))
        notations += (harm.dice for harm in hit.use.extra)
    dice = real_dice(notations)
    plain = (faces(dice),) if dice else ()
    bursting = (faces(f"{dice}, and again for each top face"),) if dice else ()
    replies = [Reply("explode", "Exploding damage, and a quicker next action", bursting, 2)]
    if _is_short(who, SPIRIT_TOKENS):
        replies.append(Reply("token", "Regain a Spirit Token", plain, 0.5))
    for key in fresh_pools(fight, who):
        if _is_short(who, key):
            replies.append(
                Reply(f"use-{key}", f"Regain one of your {who.gauges[key].label}", plain)
            )
    return replies


def take_boon(draft: Draft, task: TakeBoon) -> effects.Tasks:
    fight, who = draft.state, draft.state.combatants[task.combatant]
    if task.target not in fight.combatants:
        return []
    if not task.answer and who.player and len(replies := boons(fight, who, task)) > 1:
        question = f"A critical on {mention(task.target)}! Which boon?"
        effects.ask(draft, who.id, question, replies, task, rule="CB-27")
        return []
    reply = task.answer.reply if task.answer else "explode"
    boon: Boon = "explode" if reply == "explode" else "token" if reply == "token" else "use"
    draft.record(ev.BoonTaken(who.id, boon))
    if boon != "explode":
        key = SPIRIT_TOKENS if boon == "token" else reply.removeprefix("use-")
        effects.adjust(draft, who.id, key, +1)
    tags = *[_EXPLODING] * (boon == "explode"), *[DICE_IN_HAND] * bool(task.answer)
    return [replace(hit, use=replace(hit.use, tags=(*hit.use.tags, *tags))) for hit in task.hit]


def invite_description(draft: Draft, who: Combatant, target: Combatant) -> None:
    """The clock does not wait for it, and a later kill takes its place."""
    if who.player is None:
        return
    task = DescribeBlow(who.id)
    withdraw(draft, lambda prompt: prompt.resume == task)
    replies = (
        Reply("pass", "Say nothing"),
        Reply("tell", "Describe it", (TextField("text", "The blow"),), 0),
    )
    question = f"Your critical fells {mention(target.id)}. How does it look?"
    effects.ask(draft, who.id, question, replies, task, rule="CB-28", holds=False)


def describe_blow(draft: Draft, task: DescribeBlow) -> effects.Tasks:
    if (answer := task.answer) and answer.reply == "tell" and answer.text.strip():
        draft.record(ev.BlowDescribed(task.combatant, answer.text.strip()))
    return []


def spend_token(draft: Draft, actor: Actor, command: SpendToken) -> None:
    who = commanded(draft, actor, command.combatant)
    if SPIRIT_TOKENS not in who.gauges or not who.gauges[SPIRIT_TOKENS].value:
        raise Refusal("illegal", f"{mention(who.id)} has no Spirit Token to spend.")
    draft.record(ev.TokenSpent(who.id, command.note.strip()))
    effects.adjust(draft, who.id, SPIRIT_TOKENS, -1)


def _is_short(who: Combatant, key: str) -> bool:
    return key in who.gauges and who.gauges[key].missing > 0


def fumble(draft: Draft, who: str) -> effects.Tasks:
    draft.record(ev.Fumbled(who))
    if table := draft.state.options.fumble_table:
        return _roll_on_table(draft, "fumble", table, who, who)
    draft.record(ev.SetBack(who, Term("fumble", FUMBLE_TICKS, "CB-22", draft.seq)))
    suffer(draft, who, OFF_BALANCE)
    return []


def roll_on_critical_table(draft: Draft, task: RollOnTable) -> effects.Tasks:
    table = draft.state.options.critical_table
    if table is None or task.target not in draft.state.combatants:
        return []
    return _roll_on_table(draft, "critical", table, task.combatant, task.target)


def _roll_on_table(
    draft: Draft, name: Literal["fumble", "critical"], table: RollTable, roller: str, victim: str
) -> effects.Tasks:
    """A row's damage, delay and effects fall on the fumbler, or on the critical's target."""
    total = roll(draft, roller, "table", table.dice)
    row = table.row_for(total.value)
    draft.record(ev.TableRolled(roller, name, total, row.text))
    if row.delay_ticks:
        draft.record(ev.SetBack(victim, Term(f"{name} table", row.delay_ticks, "CB-23", draft.seq)))
    harm = [Damage(amount_of(row.damage))] if row.damage else []
    use = Use(f"the {name} table", roller, roller, (victim,), rule="CB-23")
    return [DoSteps(use, (*harm, *map(step_of, row.effects)))]
