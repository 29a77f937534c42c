"""What definitions let a seat do now: take an action, set a standing answer, or rule."""

from collections.abc import Iterable, Iterator
from itertools import islice

from fightlog.effects.content.walk import parts
from fightlog.effects.display.summary import summary
from fightlog.effects.game import game_of
from fightlog.effects.offers.fields import LONGEST_LIST, aim_fields
from fightlog.effects.offers.rulings import ruling_offers
from fightlog.effects.play import commands, interludes
from fightlog.effects.play.actions import CONCENTRATING
from fightlog.effects.play.triggers import standing_answer
from fightlog.effects.query import aiming, pools, space, worth
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import Source, loadout
from fightlog.scene.offers.fields import faces, offer_for, one_of, template
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.visibility import controlled
from fightlog_schemas.base import Actor
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.commands import SetStandingAnswer, UseFeature
from fightlog_schemas.offers import Offer

MOST_IN_DETAIL = 20
"""How many characters, and how many of the GM's creatures, one seat has these offers for."""

_ANSWERS = {"ask": "Ask me", "always": "Always", "never": "Never"}
_OWN_DICE = faces("Each die, in order")


def offers(fight: AnyFight, actor: Actor, for_bot: bool) -> Iterator[Offer]:
    """The fight is as the actor knows it. A bot's are only those that it might take."""
    own, is_gm = controlled(fight, actor), actor.role == "gm"
    characters = [] if is_gm and for_bot else [who for who in own if who.player]
    for some in (characters, [who for who in own if not who.player]):
        if fight.phase == "fighting" and not fight.awaits_answer:
            yield from _of_the_first(_actions(fight, who, is_gm) for who in some if not who.down)
        if fight.phase != "ended" and not for_bot:
            yield from _of_the_first(_standing_answers(fight, who) for who in some)
    if is_gm and not for_bot:
        yield from ruling_offers(fight)


def _of_the_first(by_combatant: Iterable[list[Offer]]) -> Iterator[Offer]:
    for some in islice(filter(None, by_combatant), MOST_IN_DETAIL):
        yield from some


def _actions(fight: AnyFight, who: AnyCombatant, is_gm: bool) -> list[Offer]:
    offered = game_of(fight).offered
    usable = [
        source
        for source in loadout(fight, who).actions.values()
        if (is_gm or source.definition.takes not in interludes.STANDING)
        and (offered is None or offered(fight, who, source.definition))
        and not commands.why_not_now(fight, who, source)
    ]
    if not usable:
        return []
    feet = max(aiming.furthest_ft(source.definition) for source in usable)
    around = _around(fight, who, feet)
    return [offer for source in usable if (offer := _action(fight, who, source, around))]


def _around(fight: AnyFight, who: AnyCombatant, feet: int) -> list[AnyCombatant]:
    """Those who may be that near, the nearest first. Not one whose place this seat is not told."""
    others = [
        other
        for other in fight.combatants.values()
        if space.gap_ft(who, other) <= feet
        and (other.place or not fight.board or other.secrecy.presence == "shown")
    ]
    return sorted(others, key=lambda other: space.gap_ft(who, other))


def _action(
    fight: AnyFight, who: AnyCombatant, source: Source, around: list[AnyCombatant]
) -> Offer | None:
    definition, feet = source.definition, aiming.furthest_ft(source.definition)
    in_range = (
        other
        for other in ([who] if definition.aim == "self" else around)
        if aiming.is_meant_for(fight, who, source, other) and space.near(fight, who, other, feet)
    )
    among = [*islice(in_range, LONGEST_LIST + 1)]
    if (best := _usual_aim(fight, who, source, among[:LONGEST_LIST])) is None:
        return None
    aim, good = best
    has_dice = (who.player or fight.ruleset.gm_rolls) and _throws_dice(definition)
    return offer_for(
        who,
        UseFeature,
        source.name,
        *aim_fields(fight, who, source, aim, among),
        *([_OWN_DICE] if has_dice else []),
        weight=_weight(fight, who, definition, good),
        hint=summary(fight, who, source, aim),
        name=source.name,
    )


def _usual_aim(
    fight: AnyFight, who: AnyCombatant, source: Source, among: list[AnyCombatant]
) -> tuple[Aim, float] | None:
    definition = source.definition
    if definition.aim == "place" and not definition.area:
        good = worth.worth_on(fight, who, source, who)
        if fight.board is None:
            return Aim(tuple(one.id for one in among[:1])), good
        # Nobody means to teleport onto a foe.
        moves = any(step.move == "teleport" for step in parts(definition.do, d.Move))
        place = among[0].place if among and not moves else who.place
        return None if place is None else (Aim(place=place), good)
    if among:
        return worth.best_aim(fight, who, source, among)
    # An area can still be laid where a foe is thought to be.
    is_blind = definition.area and definition.aim != "self" and fight.grid and who.place
    return (Aim(place=who.place), 0) if is_blind else None


def _throws_dice(definition: d.Definition) -> bool:
    dicey = d.Attack, d.Damage, d.Heal, d.RollValue, d.UseAction
    return any(isinstance(step, dicey) for step in parts(definition.do, d.BaseStep))


def _weight(fight: AnyFight, who: AnyCombatant, definition: d.Definition, good: float) -> float:
    """A bot keeps up its spell, waits to be asked out of turn, and does nothing without end."""
    is_paid_for = definition.cost and pools.gauge_of(who, definition)
    is_endless = definition.takes == "free" and not is_paid_for
    is_wasteful = definition.concentration and who.condition(CONCENTRATING)
    if good <= 0 or is_endless or is_wasteful or definition.takes in interludes.STANDING:
        return 0
    weigh = game_of(fight).weigh
    return round(weigh(fight, who, definition, good) if weigh else good, 3)


def _standing_answers(fight: AnyFight, who: AnyCombatant) -> list[Offer]:
    return [
        Offer(
            f"standing/{who.id}/{name}",
            f"Use {name}",
            template(SetStandingAnswer, combatant=who.id, name=name),
            (one_of("answer", name, _ANSWERS, standing_answer(who, name)),),
            "table",
            who.id,
            policy=True,
        )
        for name in commands.optional_names(fight, who)
    ]
