"""What definitions let a seat do now: take an action, set a standing answer, or rule."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from fightlog.core.cache import remembered
from fightlog.effects.commands import features, house_rules
from fightlog.effects.content.walk import parts
from fightlog.effects.display.summary import summary
from fightlog.effects.game import Game, game_of
from fightlog.effects.offers.fields import LONGEST_LIST, aim_fields
from fightlog.effects.offers.nearby import Nearby
from fightlog.effects.offers.rulings import ruling_offers
from fightlog.effects.offers.wording import section_of
from fightlog.effects.play import out_of_turn
from fightlog.effects.play.actions import CONCENTRATING
from fightlog.effects.play.stack import open_questions
from fightlog.effects.play.triggers import standing_answer
from fightlog.effects.query import aiming, pools
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import Loadout, Source, loadout
from fightlog.effects.query.map import space, zones
from fightlog.effects.query.own_choices import CHOICES
from fightlog.effects.query.scope import health_of
from fightlog.effects.query.weighing import worth
from fightlog.scene.offers.fields import FORMS_KEPT, faces, offer_for, one_of, template
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.visibility import controlled
from fightlog_schemas.base import Actor
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.commands import SetStandingAnswer, UseFeature
from fightlog_schemas.offers import Offer

MOST_IN_DETAIL = 20
"""How many characters, and how many of the GM's creatures, one seat has these offers for."""

_PLACES_TRIED = 4
_ALLIES_TRIED = 5
_ANSWERS = {"ask": "Ask me", "always": "Always", "never": "Never"}
_CHOOSING = {"ask": "Ask me", "always": "Let it choose"}
_OWN_DICE = faces("Each die, in order")


def offers(fight: AnyFight, actor: Actor, for_bot: bool) -> list[Offer]:
    """The fight is as the actor knows it. A bot is spared what it would not read."""
    own, is_gm, game = controlled(fight, actor), actor.role == "gm", game_of(fight)
    can_act = fight.phase == "fighting" and not open_questions(fight)
    characters = [] if is_gm and for_bot else [who for who in own if who.player]
    offers, nearby = list[Offer](), Nearby(fight)
    for some in filter(None, (characters, [who for who in own if not who.player])):
        menus = [(who, _menu(game, loadout(fight, who), who.sheet)) for who in some]
        if can_act:
            offers += _of_the_first(
                [*_actions(fight, who, menu.actions, nearby, is_gm, for_bot)]
                for who, menu in menus
                if menu.actions and not who.down
            )
        if fight.phase != "ended" and not for_bot:
            offers += _of_the_first(
                _standing_answers(fight, who) for who, menu in menus if menu.is_asked
            )
    if is_gm and not for_bot:
        offers += *ruling_offers(fight), *house_rules.offers(fight)
    return offers


class _Menu(NamedTuple):
    """All that a combatant could ever be offered, while it has the same sheet and conditions."""

    actions: tuple[Source, ...]
    is_asked: bool


@remembered
def _menu(game: Game, held: Loadout, sheet: object) -> _Menu:
    offered, actions = game.offered, held.actions.values()
    return _Menu(
        tuple(one for one in actions if not offered or offered(sheet, one.definition)),
        bool(features.optional_names_of(held, game.asks_about)),
    )


def _of_the_first(by_combatant: Iterable[list[Offer]]) -> Iterator[Offer]:
    return chain.from_iterable(islice(filter(None, by_combatant), MOST_IN_DETAIL))


def _actions(
    fight: AnyFight,
    who: AnyCombatant,
    actions: Iterable[Source],
    nearby: Nearby,
    is_gm: bool,
    for_bot: bool,
) -> Iterator[Offer]:
    for source in actions:
        definition = source.definition
        if definition.takes in out_of_turn.STANDING and not is_gm:
            continue
        if features.why_not_now(fight, who, source):
            continue
        among = [*islice(nearby.targets(who, source), LONGEST_LIST + 1)]
        if (best := _usual_aim(fight, who, source, among[:LONGEST_LIST])) is None:
            continue
        aim, weight = best[0], _weight(fight, who, definition, best[1])
        if for_bot and not weight:
            continue
        fields = aim_fields(fight, who, source, aim, among)
        if (who.player or fight.ruleset.gm_rolls) and _throws_dice(definition):
            fields += (_OWN_DICE,)
        hint = summary(fight, who, source, aim)
        name, section = source.name, section_of(definition)
        yield offer_for(
            who, UseFeature, name, *fields, weight=weight, hint=hint, section=section, name=name
        )


def _usual_aim(
    fight: AnyFight, who: AnyCombatant, source: Source, among: list[AnyCombatant]
) -> tuple[Aim, float] | None:
    definition = source.definition
    if definition.aim == "place" and not definition.area:
        return _usual_place(fight, who, source, among)
    if definition.aim == "ally" and not definition.area:
        most = aiming.most_targets(fight, who, source)
        is_by_touch = definition.range_ft <= SQUARE_FT
        among = sorted(among, key=lambda o: (_share_of_health(o), is_by_touch and o.id != who.id))
        among = among[: most + _ALLIES_TRIED]
    if among:
        return worth.best_aim(fight, who, source, among)
    # An area can still be laid where a foe is thought to be.
    is_blind = definition.area and definition.aim != "self" and fight.grid and who.place
    return (Aim(place=who.place), 0) if is_blind else None


def _share_of_health(who: AnyCombatant) -> float:
    health = health_of(who)
    return health.value / health.maximum if health and health.maximum else 1


def _usual_place(
    fight: AnyFight, who: AnyCombatant, source: Source, foes: list[AnyCombatant]
) -> tuple[Aim, float] | None:
    """A zone goes on the most foes, a summons by the nearest, and a teleport nowhere yet."""
    definition = source.definition
    if fight.board is None:
        aim = Aim(tuple(one.id for one in foes[:1]))
        return aim, worth.worth_of(fight, who, source, aim)
    if who.place is None:
        return None
    feet = aiming.furthest_ft(definition)
    places = [
        foe.place
        for foe in foes[:_PLACES_TRIED]
        if foe.place and space.reaches(fight, who, foe.place, feet)
    ]
    if zones.left_by(fight, definition):
        aims = (Aim(place=place) for place in places)
        weighed = ((aim, worth.worth_of(fight, who, source, aim)) for aim in aims)
        return max(weighed, key=lambda one: one[1], default=(Aim(place=who.place), 0))
    teleports = any(step.move == "teleport" for step in parts(definition.do, d.Move))
    aim = Aim(place=places[0] if places and not teleports else who.place)
    return aim, worth.worth_of(fight, who, source, aim)


@remembered
def _throws_dice(definition: d.Definition) -> bool:
    dicey = d.Attack, d.Damage, d.Heal, d.RollValue, d.UseAction
    return any(isinstance(step, dicey) for step in parts(definition.do, d.BaseStep))


def _weight(fight: AnyFight, who: AnyCombatant, definition: d.Definition, good: float) -> float:
    """A bot keeps up its spell, waits to be asked out of turn, and does nothing without end."""
    is_paid_for = definition.cost and pools.gauge_of(who, definition)
    only_ends = all(isinstance(step, d.End) for step in definition.do)
    is_endless = definition.takes == "free" and not (is_paid_for or only_ends)
    is_wasteful = definition.concentration and who.condition(CONCENTRATING)
    if good <= 0 or is_endless or is_wasteful or definition.takes in out_of_turn.STANDING:
        return 0
    weigh = game_of(fight).weigh
    return round(weigh(fight, who, definition, good) if weigh else good, 3)


def _standing_answers(fight: AnyFight, who: AnyCombatant) -> list[Offer]:
    """Not for what comes of being in the zone of someone whom this seat cannot see."""
    if who.conditions:
        known = (c for c in who.conditions if not c.is_from_a_zone or c.source in fight.combatants)
        if len(conditions := tuple(known)) < len(who.conditions):
            who = replace(who, conditions=conditions)
    names = features.optional_names(fight, who)
    return [_standing_answer(who.id, name, standing_answer(who, name)) for name in names]


@lru_cache(FORMS_KEPT)
def _standing_answer(combatant: str, name: str, answer: str) -> Offer:
    label, answers = (name, _CHOOSING) if name == CHOICES else (f"When to use {name}", _ANSWERS)
    command = template(SetStandingAnswer, combatant=combatant, name=name)
    fields = (one_of("answer", name, answers, answer),)
    key = f"standing/{combatant}/{name}"
    return Offer(key, label, command, fields, "table", combatant, policy=True)
