"""Each event as a line of the story."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog.rulesets.candlebre import events as ev
from fightlog.rulesets.candlebre.clock.plans import Order
from fightlog.rulesets.candlebre.clock.run import LONGEST_RUN_TICKS
from fightlog.rulesets.candlebre.display.cards import summary
from fightlog.rulesets.candlebre.display.timeline import in_words, stalemate_in_words
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import Fight
from fightlog.scene import Account, Working, mention
from fightlog_schemas.base import CombatantEvent, Event
from fightlog_schemas.scene_events import SheetChanged
from fightlog_schemas.terms import Term, Total
from fightlog_schemas.views import Tone

ORDERS: dict[Order, str] = {
    "ask": "Ask for each plan",
    "repeat": "Repeat the last attack",
    "fight": "Hunt the nearest foe",
    "guard": "Fight, but keep to an ambush or a closed room",
    "hold": "Hold",
}
_OUTCOMES: dict[ev.Outcome, tuple[str, Tone]] = {
    "fumble": ("a miss, on a natural 1", "bad"),
    "miss": ("a miss", "plain"),
    "hit": ("a hit", "good"),
    "critical": ("a critical", "great"),
}
_TONE_FOR_A_FOE: dict[Tone, Tone] = {"good": "bad", "great": "bad", "bad": "good"}
"""Tones are the party's: what goes well for a foe goes badly for them."""
_LAPSES: dict[ev.Lapse, str] = {
    "target_down": "drops the plan: the target is down",
    "target_lost": "drops the plan: the target is nowhere to be seen",
    "helpless": "cannot act, and loses the plan",
    "spent": "drops the plan: no use of it is left",
    "edited": "drops the plan: it is no longer on the sheet",
    "arrived": "arrives",
    "alerted": "catches sight of a foe",
    "ordered": "stands down",
    "held_back": "holds back, to spare friends",
}
_BOONS = {
    "explode": "presses the advantage: the damage explodes, and the next action comes sooner",
    "token": "takes heart from the blow",
    "use": "finds new reserves",
}


def describe(event: Event, before: Fight, after: Fight) -> Iterator[Account]:
    if isinstance(event, CombatantEvent):
        account = (
            _plans(event, before) or _blows(event) or _other_rolls(event) or _other_events(event)
        )
        if (
            account
            and account.tone in _TONE_FOR_A_FOE
            and before.combatants[event.combatant].side == "foes"
        ):
            account = replace(account, tone=_TONE_FOR_A_FOE[account.tone])
        if account:
            yield account
    elif isinstance(event, SheetChanged):
        yield from _habits(event.combatant, before.combatants[event.combatant].sheet, event.sheet)
    elif isinstance(event, ev.Rested):
        yield Account(f"The party takes a {event.length} rest.", tone="heading", rule="CB-31")
    elif isinstance(event, ev.ClockStopped) and not after.sides_down:
        long_run = f"The clock stops after {LONGEST_RUN_TICKS} ticks with no decision to make."
        text = stalemate_in_words(after) if event.why == "stalemate" else long_run
        yield Account(text, audience="gm", rule="CB-9")


def _habits(who: str, was: Sheet, now: Sheet) -> Iterator[Account]:
    if now.reactions != was.reactions:
        text = f"{mention(who)} has new reaction policies."
        yield Account(text, who, "side", "quiet", rule="CB-16")
    if now.own_dice != was.own_dice:
        what = "rolls real dice" if now.own_dice else "leaves the rolling to the server"
        yield Account(f"{mention(who)} {what}.", who, "side", "quiet")


def _plans(event: CombatantEvent, before: Fight) -> Account | None:
    who, name = event.combatant, mention(event.combatant)
    match event:
        case ev.Declared(plan=plan, how=how, delay=delay, due_at=due_at):
            verb = "changes plans" if how == "changed" else "plans"
            text = f"{name} {verb}: {in_words(plan)}{f', at tick {due_at}' if delay else ''}."
            if own := plan.one_off:
                terms = summary(before.combatants[who].sheet, own)
                text += f" It is a one-off: iMod {own.imod}{terms and ', '}{terms}."
            sums = (Working("Delay", delay),) if delay else ()
            return Account(text, who, "side", "quiet", sums, "CB-4" if how == "changed" else "CB-2")
        # A creature on a standing order has its next plan in the very next line.
        case ev.PlanDropped(why=why) if why != "target_down" or before.combatants[who].player:
            return Account(f"{name} {_LAPSES[why]}.", who, "side", "quiet", rule="CB-5")
        case ev.OrderGiven(order=order):
            text = f"{name} has a standing order: {ORDERS[order].lower()}."
            return Account(text, who, "side", "quiet", rule="CB-5")
        case ev.Rescheduled(due_at=due_at, first=first):
            text = f"{name} now acts {'first' if first else 'last'} in tick {due_at}."
            return Account(text, who, tone="quiet", rule="CB-6")
        case ev.Acted(plan=plan):
            action = plan.action_on(before.combatants[who].sheet)
            if action and not action.rolls_to_hit and not action.sequence:
                verb = "casts" if action.kind == "spell" else "uses"
                aim = f" on {mention(plan.target)}" if plan.target else ""
                aim += f" and {len(plan.also)} more" if plan.also else ""
                return Account(f"{name} {verb} {action.name}{aim}.", who, rule="CB-17")
            if plan.deed == "help" and plan.target:
                return Account(f"{name} helps {mention(plan.target)}.", who, rule="CB-19")
    return None


def _blows(event: CombatantEvent) -> Account | None:
    who, name = event.combatant, mention(event.combatant)
    match event:
        case ev.Attacked(_, target, outcome, action, roll, ac):
            result, tone = _OUTCOMES[outcome]
            text = f"{name} attacks {mention(target)} with {action}: {result}."
            sums = Working("Attack", roll), Working("AC", ac, target, "side")
            rule = {"critical": "CB-25", "fumble": "CB-21"}.get(outcome, "CB-17")
            return Account(
                text, who, tone=tone, sums=sums, rule=rule, notable=outcome == "critical"
            )
        case ev.Fumbled():
            return Account(f"{name} fumbles.", who, tone="bad", rule="CB-22", notable=True)
        case ev.SetBack(penalty=penalty):
            text = f"{name} has {penalty.value:+} on the next delay."
            return Account(text, who, tone="quiet", rule=penalty.rule)
        case ev.BoonTaken(boon=boon):
            return Account(f"{name} {_BOONS[boon]}.", who, tone="good", rule="CB-27")
        case ev.TableRolled(_, table, roll, result):
            text = f"{name} rolls on the {table} table: {result}"
            return Account(text, who, sums=(Working("Roll", roll),), rule="CB-23")
        case ev.ReactionRolled(_, passed, roll, dc, cause):
            result = "has a chance" if passed else "is too slow"
            text = f"{name} {result} to react to {mention(cause.provoker)}."
            working = Working("Reaction", roll), Working("DC", dc)
            return Account(text, who, "side", "quiet", working, "CB-13")
        case ev.Reacted(_, provoker, action):
            text = f"{name} reacts to {mention(provoker)}{f' with {action}' if action else ''}."
            return Account(text, who, rule="CB-15")
    return None


def _other_rolls(event: CombatantEvent) -> Account | None:
    who, name = event.combatant, mention(event.combatant)
    match event:
        case ev.Tested(_, test, passed, roll, dc, rule, against, secret):
            text = f"{name} {'passes' if passed else 'fails'} the {test}."
            target = Working("DC", dc, against, "side" if against else "gm")
            sums = (Working("Roll", roll), target) if roll else ()
            return Account(text, who, "gm" if secret else "public", sums=sums, rule=rule)
        case ev.RechargeRolled(_, action, roll, needs):
            text = f"{name}'s {action} {'recharges' if roll.value >= needs else 'is still spent'}."
            sums = Working("Roll", roll), Working("Needs", Total.of(Term("recharge", needs)))
            return Account(text, who, "side", "quiet", sums, "CB-17")
        case ev.Shoved(_, other, landed, roll, resistance):
            text = f"{name} {'shoves' if landed else 'fails to shove'} {mention(other)}."
            contest = Working("Shove", roll), Working("Resistance", resistance, other)
            return Account(text, who, sums=contest, rule="CB-30")
        case ev.Hid(_, _, None):
            return Account(f"{name} cannot hide: a foe is looking.", who, "side", rule="CB-20")
        case ev.Hid(_, hidden, roll) if roll:
            text = f"{name} {'hides' if hidden else 'tries to hide, but is heard'}."
            return Account(text, who, "side", sums=(Working("Stealth", roll),), rule="CB-20")
        case ev.Searched(roll=roll):
            return Account(
                f"{name} searches.", who, sums=(Working("Perception", roll),), rule="CB-20"
            )
        case ev.DeathSaveTallied(_, successes, failures, roll):
            what = "makes a death save" if roll else "is wounded while down"
            text = f"{name} {what}: {successes} made, {failures} failed."
            return Account(text, who, sums=(Working("Roll", roll),) if roll else (), rule="CB-17")
    return None


def _other_events(event: CombatantEvent) -> Account | None:
    who, name = event.combatant, mention(event.combatant)
    match event:
        case ev.Found(by=by):
            return Account(f"{mention(by)} finds {name}.", who, rule="CB-20")
        case ev.BlowDescribed(text=text):
            return Account(f"{name}: {text}", who, tone="speech", rule="CB-28")
        case ev.Settled(_, attempt, worked, words):
            text = f"{name} tries “{attempt}”, and it {'works' if worked else 'fails'}. {words}"
            return Account(text.rstrip(" "), who, tone="good" if worked else "plain", rule="ALL-6")
        case ev.TokenSpent(note=note):
            text = f"{name} spends a Spirit Token{f': {note}' if note else '.'}"
            return Account(text, who, rule="CB-27")
        case ev.LevelGained(_, level, hp):
            text, sums = f"{name} reaches level {level}.", (Working("HP gained", hp),)
            return Account(text, who, "side", "great", sums, "CB-31")
    return None
