"""How things stand: the order, who is awaited, and who is bleeding."""

from collections.abc import Iterator

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.clock import turn_order
from fightlog.rulesets.afternext.combat import damage
from fightlog.rulesets.afternext.combat.attempts import Unsettled
from fightlog.rulesets.afternext.combat.trials import Trial
from fightlog.rulesets.afternext.display.cards import knows_health
from fightlog.rulesets.afternext.sheet.library import PHRASES
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import Account, Audience, Due, Situation, mention


def situation(fight: Fight) -> Situation:
    notices = tuple(
        Account(f"{mention(who.id)} is bleeding out.", who.id, knows_health(who), stakes=True)
        for who in fight.combatants.values()
        if who.down and damage.is_bleeding(who)
    )
    notices += tuple(_open_rolls(fight))
    if fight.phase != "fighting":
        label = "Before the fight" if fight.phase == "preparing" else "After the fight"
        return Situation(label, notices=notices)
    label, awaited = f"Round {fight.now}", list(filter(None, [turn_order.due(fight)]))
    if fight.options.simultaneous:
        label += ": resolving" if fight.rules.revealed else ": declaring"
        awaited = turn_order.undeclared(fight)
    in_line = _declarations(fight) if fight.options.simultaneous else _turns(fight)
    entries = _with_those_asked(fight, list(in_line))
    waiting = tuple(who.id for who in awaited if turn_order.may_act(fight, who))
    notices += tuple(_lurking(fight))
    return Situation(
        label, tuple(entries), notices, waiting if turn_order.takes_orders(fight) else ()
    )


def order_in_words(fight: Fight, given: cmd.Order) -> str:
    """What follows "means to". It gives no place away for one whose place is a secret."""
    located = fight.combatants[given.combatant].secrecy.presence == "shown"
    goes = given.to not in (None, fight.combatants[given.combatant].place)
    move = f"move to {given.to}" if located and isinstance(given.to, str) else "move"
    if isinstance(given, cmd.Move):
        return f"close in on {mention(given.target)}" if given.target else move
    targets = getattr(given, "targets", ())
    on = on_whom(() if targets == (given.combatant,) else targets)
    typed = {key: getattr(given, key, "").strip() for key in ("name", "text")}
    deed = PHRASES.say("order", given, type=given.__struct_config__.tag, on_whom=on, **typed)
    return f"{move}, then {deed}" if goes else deed


def on_whom(targets: tuple[str, ...]) -> str:
    return f" on {', '.join(map(mention, targets))}" if targets else ""


def _turns(fight: Fight) -> list[Due]:
    """This round's turns, then next round's for those with none left in this one."""
    turns, scores, now = [], turn_order.initiatives(fight), fight.now
    if current := turn_order.due(fight) or _in_mid_action(fight):
        turns.append(Due(current.id, now, "acts now"))
        del scores[current.id]
    coming = {who.id: scores.pop(who.id) for who in turn_order.still_to_come(fight)}
    for some, at, when in (coming, now, "this round"), (scores, now + 1, "next round"):
        for who, score in some.items():
            turns.append(Due(who, at, f"{when}, initiative {score}", "side", when))
    return turns


def _in_mid_action(fight: Fight) -> Combatant | None:
    """Its action counts as taken, but its turn lasts until every question is settled."""
    turn = fight.rules.turn
    who = fight.combatants.get(turn.combatant) if turn and turn_order.is_busy(fight) else None
    return who if who and not who.down and not turn_order.lurks(who) else None


def _with_those_asked(fight: Fight, entries: list[Due]) -> list[Due]:
    """A question keeps someone on the timeline, though they have fallen or their order is spent."""
    present = {entry.combatant for entry in entries}
    asked = [
        Due(who, fight.now, "acts now")
        for prompt in fight.prompts.values()
        for who in _held_up_by(prompt.resume)
        if who not in present and who in fight.combatants
    ]
    return [*dict.fromkeys(asked), *entries]


def _held_up_by(question: object) -> tuple[str, ...]:
    """Whoever rolls, after any attacker who waits for that roll."""
    match question:
        case Trial(moment=moment):
            waiting = moment.actor if question.purpose in ("defense", "armor") else None
            return tuple(filter(None, (waiting, question.roller)))
        case Unsettled(combatant=who):
            return (who,)
    return ()


def _declarations(fight: Fight) -> Iterator[Due]:
    """Players see which of the party has declared, and of a foe not even that."""
    for who in turn_order.in_order(fight):
        given = fight.rules.orders.get(who.id)
        text = f"means to {order_in_words(fight, given)}" if given else "is deciding"
        if fight.rules.revealed:
            yield from [Due(who.id, fight.now, text)] if given else []
        else:
            glimpse = "has declared" if given and who.side == "party" else "is deciding"
            yield Due(who.id, fight.now, text, "owner", glimpse)


def _open_rolls(fight: Fight) -> Iterator[Account]:
    """What hangs on a die that has yet to be thrown, or on a Stamina choice (AN-6)."""
    for prompt in fight.prompts.values():
        if isinstance(prompt.resume, Trial) and prompt.combatant:
            who = fight.combatants[prompt.combatant]
            # The question tells how much Stamina is left.
            audience: Audience = "side" if who.secrecy.health == "exact" else "owner"
            yield Account(prompt.question, who.id, audience, stakes=True)


def _lurking(fight: Fight) -> Iterator[Account]:
    ready = len(turn_order.ready_lurkers(fight))
    if ready and not fight.rules.revealed:
        text = f"Unseen and yet to act: {ready}. The round will not wait for them."
        yield Account(text, audience="gm")
