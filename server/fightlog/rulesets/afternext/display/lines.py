"""The story of a fight, line by line. The scene tells of gauges, falls and conditions."""

from collections.abc import Iterator

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.combat.one_offs import terms_in_words
from fightlog.rulesets.afternext.display import cards, roll_lines
from fightlog.rulesets.afternext.display.timeline import on_whom, order_in_words
from fightlog.rulesets.afternext.state import Fight
from fightlog.scene import Account, Working, mention
from fightlog_schemas.base import GM, Event
from fightlog_schemas.board import Place

_FALTERINGS = {
    "no_target": "finds nobody there",
    "out_of_reach": "cannot get within reach",
    "no_stamina": "has no Stamina left for it",
}


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    yield from _describe_round(event, after)
    yield from _describe_deed(event, after)
    yield from roll_lines.describe_roll(event, after)


def _describe_round(event: Event, fight: Fight) -> Iterator[Account]:
    match event:
        case ev.RoundBegan(number):
            yield Account(f"Round {number}", tone="heading", rule="AN-20")
        case ev.Declared(orders) if fight.options.simultaneous:
            for given in orders:
                who, name = given.combatant, mention(given.combatant)
                yield Account(f"{name} has declared.", who, "side", "quiet", rule="AN-22")
        case ev.Reconsidered(who):
            yield Account(f"{mention(who)} thinks again.", who, "side", "quiet", rule="AN-22")
        case ev.Revealed(orders):
            yield Account("The declarations are revealed.", tone="heading", rule="AN-22")
            for given in orders:
                text = f"{mention(given.combatant)} means to {order_in_words(fight, given)}."
                yield Account(text, given.combatant, tone="quiet", rule="AN-22")
        case ev.DamageHeld(who, gauge, amount, source=source):
            # Damage comes off Wounds instead if they are unconscious when it lands.
            kind = "damage" if gauge == "vitality" else "damage to Wounds"
            text = f"{mention(who)} will take {amount.value} {kind}."
            sums = (Working("Damage", amount, itemised=True, roller=source or GM.seat),)
            yield Account(text, who, sums=sums, rule="AN-22")
        case ev.Rested():
            yield Account("The party rests for the night.", tone="heading", rule="AN-12")


def _describe_deed(event: Event, fight: Fight) -> Iterator[Account]:
    match event:
        case ev.MoveTaken(who, to):
            located = fight.combatants[who].secrecy.presence == "shown"
            text = f"{mention(who)} {_going(to)}."
            yield Account(text, who, "public" if located else "owner", "quiet", rule="AN-19")
        case ev.MadeUp(order):
            who, terms = order.combatant, terms_in_words(order)
            text = f"{mention(who)} makes up a one-off, {order.name.strip()}: {terms}."
            yield Account(text, who, "side", rule="ALL-6")
        case ev.ActionGained(who):
            yield Account(f"{mention(who)} has another action.", who, rule="AN-24")
        case ev.Waited(who):
            yield Account(f"{mention(who)} does nothing.", who, tone="quiet")
        case ev.Faltered(who, why):
            yield Account(f"{mention(who)} {_FALTERINGS[why]}.", who)
        case ev.PowerUsed(who, power, targets):
            seen = tuple(target for target in targets if not fight.combatants[target].unseen)
            yield Account(f"{mention(who)} uses {power}{on_whom(seen)}.", who, rule="AN-7")
        case ev.Recovered(who, second_wind):
            text = "takes a second wind" if second_wind else "takes time to recover"
            yield Account(f"{mention(who)} {text}.", who, rule="AN-7")
        case ev.Attempted(who, text):
            yield Account(f"{mention(who)} tries: {text}", who, tone="speech", rule="ALL-6")
        case ev.AttemptSettled(who, works, text):
            text = f"{mention(who)} {'succeeds' if works else 'fails'}. {text}".rstrip()
            yield Account(text, who, rule="ALL-6")
        case ev.BeganBleeding(who):
            audience = cards.knows_health(fight.combatants[who])
            yield Account(f"{mention(who)} is bleeding out.", who, audience, "bad", rule="AN-11")
        case ev.Died(who):
            yield Account(f"{mention(who)} dies.", who, tone="bad", rule="AN-11", notable=True)
        case ev.LevelGained(who, level):
            text = f"{mention(who)} reaches level {level}."
            yield Account(text, who, "side", "great", rule="AN-8")
        case ev.PolicySet(who, policy):
            text = f"{mention(who)}'s Stamina: {cards.policy_in_words(policy)}."
            yield Account(text, who, "owner", "quiet", rule="AN-6")


def _going(to: Place | None) -> str:
    if to is None:
        return "finds no way through"
    return f"moves to {to}" if isinstance(to, str) else "moves"
