"""Criticals and fumbles: boons, the killing blow and the GM's tables (CB-21 to CB-28)."""

from typing import Literal

from msgspec.structs import replace

from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.clock.tasks import ApplyHit, Boon, DescribeBlow
from fightlog.rulesets.candlebre.combat import conditions, spells
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.damage import hurt
from fightlog.rulesets.candlebre.commands import SpendToken
from fightlog.rulesets.candlebre.options import RollTable
from fightlog.rulesets.candlebre.sheet.sheet import SPIRIT_TOKENS, uses_gauge
from fightlog.rulesets.candlebre.state import Combatant, Draft
from fightlog.scene import ask, commanded, faces, mention, roll, withdraw
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import TextField
from fightlog_schemas.prompts import Answer, Reply
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term

FUMBLE_TICKS = 6


def boons(who: Combatant, action: Action) -> list[Reply]:
    """Those that would do something. The first always does, for it quickens the next delay."""
    dice = ", ".join(part.dice for part in action.damages if "d" in part.dice.casefold())
    plain = (faces(dice),) if dice else ()
    exploding = (faces(f"{dice}, and again for each top face"),) if dice else ()
    replies = [Reply("explode", "Exploding damage, and a quicker next action", exploding, 2)]
    if _is_short(who, SPIRIT_TOKENS):
        replies.append(Reply("token", "Regain a Spirit Token", plain, 0.5))
    for key in dict.fromkeys(map(uses_gauge, who.sheet.actions)):
        if key and _is_short(who, key):
            replies.append(
                Reply(f"use-{key}", f"Regain one of your {who.gauges[key].label}", plain)
            )
    return replies


def ask_for_boon(draft: Draft, who: Combatant, action: Action, task: ApplyHit) -> None:
    question = f"A critical on {mention(task.strike.target)}! Which boon?"
    ask(draft, who.id, question, boons(who, action), task, rule="CB-27")


def with_boon(task: ApplyHit, reply: str) -> ApplyHit:
    if reply.startswith("use-"):
        return replace(task, boon="use", regain=reply.removeprefix("use-"))
    return replace(task, boon="token" if reply == "token" else "explode")


def take_boon(draft: Draft, who: Combatant, boon: Boon, regain: str | None) -> None:
    draft.record(ev.BoonTaken(who.id, boon))
    if key := SPIRIT_TOKENS if boon == "token" else regain:
        spells.adjust_count(draft, who.id, key, +1)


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
    ask(draft, who.id, question, replies, task, rule="CB-28", holds=False)


def describe_blow(draft: Draft, task: DescribeBlow, answer: Answer) -> None:
    if answer.reply == "tell" and answer.text.strip():
        draft.record(ev.BlowDescribed(task.combatant, answer.text.strip()))


def spend_token(draft: Draft, actor: Actor, command: SpendToken) -> None:
    who = commanded(draft, actor, command.combatant)
    if SPIRIT_TOKENS not in who.gauges or not who.gauges[SPIRIT_TOKENS].value:
        raise Refusal("illegal", f"{mention(who.id)} has no Spirit Token to spend.")
    draft.record(ev.TokenSpent(who.id, command.note.strip()))
    spells.adjust_count(draft, who.id, SPIRIT_TOKENS, -1)


def _is_short(who: Combatant, key: str) -> bool:
    return key in who.gauges and who.gauges[key].missing > 0


def fumble(draft: Draft, who: str) -> None:
    draft.record(ev.Fumbled(who))
    if table := draft.state.options.fumble_table:
        roll_on_table(draft, "fumble", table, who, who)
    else:
        draft.record(ev.SetBack(who, Term("fumble", FUMBLE_TICKS, "CB-22", draft.seq)))
        conditions.suffer(draft, who, conditions.OFF_BALANCE)


def roll_on_table(
    draft: Draft, name: Literal["fumble", "critical"], table: RollTable, roller: str, victim: str
) -> None:
    """A row's damage, delay and effects fall on the fumbler, or on the critical's target."""
    total = roll(draft, roller, "table", table.dice)
    row = table.row_for(total.value)
    draft.record(ev.TableRolled(roller, name, total, row.text))
    if row.damage:
        damage = draft.dice.roll(row.damage, roller, "damage").under("CB-23")
        hurt(draft, victim, [(damage, None)], roller)
    if row.delay_ticks:
        draft.record(ev.SetBack(victim, Term(f"{name} table", row.delay_ticks, "CB-23", draft.seq)))
    conditions.inflict(draft, row.effects, roller, victim)
