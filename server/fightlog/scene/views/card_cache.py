"""The cards that a seat sees, kept from one state to the next while their combatants stand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.cache import latest
from fightlog.scene.lines.durations import minute_of, minutes_left
from fightlog.scene.state import AnyCombatant, AnyFight, Disguise
from fightlog.scene.views.cards import card_for
from fightlog.scene.views.effect_display import display_of
from fightlog.scene.views.visibility import Clearance, as_known_in, clearance, sees
from fightlog_schemas.base import SPECTATOR, Actor
from fightlog_schemas.views import Card


class Basis(Struct, frozen=True):
    """All that a card is made from, beside its own combatant."""

    disguises: Mapping[str, Disguise] = {}
    rules: object = None
    minute: int = 0


class VisibleCombatants(Struct, frozen=True):
    """Those whom a seat sees, in order of joining: as known, as cards, and what it may learn.

    It was made from `everyone`, `effects` and the `basis`.
    """

    everyone: Mapping[str, AnyCombatant] = {}
    roster: tuple[str, ...] = ()
    known: dict[str, AnyCombatant] = {}
    cards: dict[str, Card] = {}
    clearances: dict[str, Clearance] = {}
    effects: object = None
    basis: Basis = Basis()


class _Roster:
    """What every seat asks about the combatants of one state."""

    def __init__(self, fight: AnyFight) -> None:
        display, everyone = display_of(fight), fight.combatants.values()
        self.fight = fight
        rules = display.rules(fight) if display else None
        self.basis = Basis(fight.disguises, rules, minute_of(fight, fight.now))
        self.never_kept = [who for who in everyone if who.conditions and _names_another(who)]
        self.played: dict[str | None, list[AnyCombatant]] = defaultdict(list)
        for who in everyone:
            self.played[who.player].append(who)


class CardCache:
    """The seats of a fight share one. A player gets the public's copy of all they know no better.

    Each card is kept beside what it was made from, so states can be asked about in any order.
    """

    def __init__(self) -> None:
        self._state = latest(_Roster)
        self._last: dict[Actor, VisibleCombatants] = {}

    def visible(self, fight: AnyFight, actor: Actor) -> VisibleCombatants:
        state, everyone = self._state(fight), fight.combatants
        actor = SPECTATOR if actor.role == "spectator" else actor
        last = self._last.get(actor)
        if last is None or (last.basis is not state.basis and _is_stale(last.basis, state)):
            last = VisibleCombatants()
        if everyone is last.everyone and (last.effects is fight.effects or not state.never_kept):
            return last
        if actor.role == "player":
            base, some, in_order = self.visible(fight, SPECTATOR), state.played[actor.seat], True
        else:
            base, earlier = last, last.everyone
            some = [who for key, who in everyone.items() if earlier.get(key) is not who]
            in_order = [*everyone] == [*earlier]
        now = self._last[actor] = _updated(state, actor, base, some, last, in_order)
        return now


def _is_stale(was: Basis, state: _Roster) -> bool:
    """An alias changes the words on others' cards too, such as a curse that it laid."""
    fight, now = state.fight, state.basis
    if was.rules is not now.rules or was.disguises != now.disguises:
        return True
    if was.minute == now.minute:
        return False
    held = (one for who in fight.combatants.values() for one in who.conditions)
    return any(minutes_left(fight, one, min(was.minute, now.minute)) for one in held)


def _updated(
    state: _Roster,
    actor: Actor,
    base: VisibleCombatants,
    some: Iterable[AnyCombatant],
    last: VisibleCombatants,
    in_order: bool,
) -> VisibleCombatants:
    """`base`, with another look at `some`."""
    fight, roster = state.fight, base.roster
    known, cards, clearances = base.known.copy(), base.cards.copy(), base.clearances.copy()
    for key, who in {who.id: who for who in (*some, *state.never_kept)}.items():
        is_seen = sees(actor, who)
        in_order &= is_seen == (key in cards)
        if is_seen:
            known[key], cards[key], clearances[key] = _look(fight, actor, who, last)
    if not in_order:
        roster = tuple([key for key, who in fight.combatants.items() if sees(actor, who)])
        known = {key: known[key] for key in roster}
        cards = {key: cards[key] for key in roster}
        clearances = {key: clearances[key] for key in roster}
    return VisibleCombatants(
        fight.combatants, roster, known, cards, clearances, fight.effects, state.basis
    )


def _look(
    fight: AnyFight, actor: Actor, who: AnyCombatant, last: VisibleCombatants
) -> tuple[AnyCombatant, Card, Clearance]:
    key = who.id
    if key in last.cards and not (who.conditions and _names_another(who)):
        was, known, card = last.everyone[key], last.known[key], last.cards[key]
        if was is who:
            return known, card, last.clearances[key]
        # In a big fight, most changes are one step across the map.
        if known.place and replace(was, place=who.place) == who:
            known = who if known is was else replace(known, place=who.place)
            return known, replace(card, place=who.place), last.clearances[key]
    known = as_known_in(fight, actor, who)
    return known, card_for(fight.ruleset, fight, actor, who, known), clearance(actor, who)


def _names_another(who: AnyCombatant) -> bool:
    """A condition that waits on someone else holds their name, which can change by itself.

    A player may also know that name better than the public does. One from a zone shows only
    while its owner does.
    """
    return any(one.until_acts or one.until_turn or one.is_from_a_zone for one in who.conditions)
