"""Each event as a line of the story."""

from collections.abc import Iterable, Iterator

from fightlog import d20
from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.clock.plans import Order, Plan
from fightlog.rulesets.candlebre.clock.run import LONGEST_RUN_TICKS
from fightlog.rulesets.candlebre.combat.actions import source_of
from fightlog.rulesets.candlebre.display.timeline import in_words, manner_of, stalemate_in_words
from fightlog.rulesets.candlebre.sheet.library import PHRASES
from fightlog.rulesets.candlebre.state import Fight
from fightlog.scene import Account, Happening, Working, cued, listed_briefly, mention
from fightlog_schemas.base import Event
from fightlog_schemas.scene_events import SheetChanged

ORDERS: dict[Order, str] = {
    "ask": "Ask for each plan",
    "repeat": "Repeat the last attack",
    "fight": "Hunt the nearest foe",
    "guard": "Fight, but keep to an ambush or a closed room",
    "hold": "Hold",
}
_tell = PHRASES.tell


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    return d20.describe(event, before, _own(event, before, after))


def _own(event: Event, before: Fight, after: Fight) -> Iterable[Account]:
    match event:
        case ev.Declared(who, plan, delay=delay, due_at=due_at):
            when, one_off = f", at tick {due_at}" if delay else "", ""
            if own := plan.one_off:
                terms = d20.summary(before.combatants[who].sheet, own)
                one_off = f" It is a one-off: iMod {own.imod}{terms and ', '}{terms}."
            return _tell(event, plan=in_words(plan), when=when, one_off=one_off)
        case ev.BonusDeclared(plan=plan):
            return _tell(event, plan=in_words(plan))
        case ev.PlanDropped(who, "target_down") if not before.combatants[who].player:
            return ()  # A creature on a standing order has its next plan in the very next line.
        case ev.PlanDropped() | ev.BonusDropped():
            what = "plan" if isinstance(event, ev.PlanDropped) else "bonus action"
            return _tell(event, lapse=PHRASES.say("lapse", event, what=what))
        case ev.OrderGiven(order=order):
            return _tell(event, order=ORDERS[order].lower())
        case ev.Acted(who, Plan(deed="help", target=str(ally))):
            return cued(_tell(event, target=ally), Happening("use", who, (ally,), "Help"))
        case ev.Acted(who, plan) | ev.BonusTaken(who, plan):
            return _use(before, who, plan)
        case ev.ReactionRolled(who, provocation=cause):
            return _tell(event, to=f" to {mention(cause.provoker)}" * (cause.provoker != who))
        case ev.FailuresTold():
            return _too_slow(before)
        case ev.ClockStopped() if after.sides_down:
            return ()
        case ev.ClockStopped():
            return _tell(event, stalemate=stalemate_in_words(after), ticks=LONGEST_RUN_TICKS)
        case SheetChanged(who, now):
            was, habits = before.combatants[who].sheet, ("reactions", "own_dice")
            keys = (key for key in habits if getattr(now, key) != getattr(was, key))
            return (line for key in keys for line in _tell(event, key=key, own_dice=now.own_dice))
    return _tell(event)


def _too_slow(fight: Fight) -> Iterator[Account]:
    """CB-16: one line for each side. Someone whom their own side cannot see has their own."""
    groups: dict[str, list[ev.ReactionRolled]] = {}
    for failed in fight.rules.too_slow:
        if who := fight.combatants.get(failed.combatant):
            is_apart = who.unseen and (who.side == "party" or who.player)
            groups.setdefault(who.id if is_apart else who.side, []).append(failed)
    for rolls in groups.values():
        names = [*map(mention, dict.fromkeys(one.combatant for one in rolls))]
        text = f"{listed_briefly(names)} {'are' if names[1:] else 'is'} too slow to react."
        sums = tuple(
            Working(label, total, one.combatant, "side")
            for one in rolls
            for label, total in (("Reaction", one.roll), ("DC", one.dc))
        )
        yield Account(text, rolls[0].combatant, "side", "quiet", sums, "CB-13")


def _use(fight: Fight, who: str, plan: Plan) -> list[Account]:
    """An attack tells its own story."""
    source = source_of(fight, fight.combatants[who], plan)
    if source is None or d20.nature_of(source.definition).attacks:
        return []
    verb = "casts" if source.definition.kind == "spell" else "uses"
    aim = f" on {mention(plan.target)}" if plan.target else ""
    aim += f" and {len(plan.also)} more" if plan.also else ""
    text = f"{mention(who)} {verb} {source.name}{manner_of(plan)}{aim}."
    targets, place, slot, _ = plan.aiming
    cue = Happening(
        "use", who, targets, source.name, definition=source.definition, aim=place, slot=slot
    )
    return [Account(text, who, rule=source.rule, cue=cue)]
