"""The cards that a seat sees, kept from one state to the next while their combatants stand."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.scene.lines.durations import minute_of, minutes_left
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.cards import card_for
from fightlog.scene.views.effect_display import display_of
from fightlog.scene.views.visibility import Clearance, as_known_in, clearance, sees
from fightlog_schemas.base import SPECTATOR, Actor
from fightlog_schemas.views import Card


class Roster:
    """What every seat asks about the combatants of one state."""

    def __init__(self, fight: AnyFight) -> None:
        display, everyone = display_of(fight), fight.combatants.values()
        self.fight, self.minute = fight, minute_of(fight, fight.now)
        self.rules = display.rules(fight) if display else None
        self.never_kept = [who for who in everyone if who.conditions and _names_another(who)]
        self.played: dict[str | None, list[AnyCombatant]] = defaultdict(list)
        for who in everyone:
            self.played[who.player].append(who)


class VisibleCombatants(Struct, frozen=True):
    """Those whom a seat sees, in order of joining: as known, as cards, and what it may learn."""

    made_from: Roster | None = None
    known: dict[str, AnyCombatant] = {}
    cards: dict[str, Card] = {}
    clearances: dict[str, Clearance] = {}


class CardCache:
    """The seats of a fight share one. A player gets the public's copy of all they know no better.

    Each card is kept beside what it was made from, so states can be asked about in any order.
    """

    def __init__(self) -> None:
        self._last: dict[Actor, VisibleCombatants] = {}

    def visible(self, roster: Roster, actor: Actor) -> VisibleCombatants:
        fight, everyone = roster.fight, roster.fight.combatants
        actor = SPECTATOR if actor.role == "spectator" else actor
        last = self._last.get(actor)
        earlier: Mapping[str, AnyCombatant]
        if not (last and (was := last.made_from)) or _is_stale(was, roster):
            last, earlier = VisibleCombatants(), {}
        elif (earlier := was.fight.combatants) is everyone and (
            was.fight.effects is fight.effects or not roster.never_kept
        ):
            return last
        if actor.role == "player":
            base, some, in_order = self.visible(roster, SPECTATOR), roster.played[actor.seat], True
        else:
            base, in_order = last, [*everyone] == [*earlier]
            some = [who for key, who in everyone.items() if earlier.get(key) is not who]
        known, cards, clearances = base.known.copy(), base.cards.copy(), base.clearances.copy()
        for key, who in {who.id: who for who in (*some, *roster.never_kept)}.items():
            is_seen = sees(actor, who)
            in_order &= is_seen == (key in cards)
            if is_seen:
                known[key], cards[key], clearances[key] = _look(fight, actor, who, earlier, last)
        if not in_order:
            seen = [key for key, who in everyone.items() if sees(actor, who)]
            known = {key: known[key] for key in seen}
            cards = {key: cards[key] for key in seen}
            clearances = {key: clearances[key] for key in seen}
        now = self._last[actor] = VisibleCombatants(roster, known, cards, clearances)
        return now


def _is_stale(was: Roster, now: Roster) -> bool:
    """An alias changes the words on others' cards too, such as a curse that it laid."""
    if was.rules is not now.rules or was.fight.disguises != now.fight.disguises:
        return True
    if was.minute == now.minute:
        return False
    held = (one for who in now.fight.combatants.values() for one in who.conditions)
    return any(minutes_left(now.fight, one, min(was.minute, now.minute)) for one in held)


def _look(
    fight: AnyFight,
    actor: Actor,
    who: AnyCombatant,
    earlier: Mapping[str, AnyCombatant],
    last: VisibleCombatants,
) -> tuple[AnyCombatant, Card, Clearance]:
    key = who.id
    if key in last.cards and not (who.conditions and _names_another(who)):
        was, known, card = earlier[key], last.known[key], last.cards[key]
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
