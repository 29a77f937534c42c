"""Those whom a seat sees, kept from one moment to the next."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.aliases import Disguise
from fightlog.scene.views.cards import card_for
from fightlog.scene.views.visibility import Clearance, as_known, clearance, sees
from fightlog_schemas.base import Actor
from fightlog_schemas.views import Card


class Cast(Struct, frozen=True):
    """In order of joining: as the seat knows them, as they are shown, and how much it may learn.

    `everyone` and `disguises` are the truth that it was made from.
    """

    everyone: Mapping[str, AnyCombatant] = {}
    roster: tuple[str, ...] = ()
    known: dict[str, AnyCombatant] = {}
    cards: dict[str, Card] = {}
    clearances: dict[str, Clearance] = {}
    disguises: Mapping[str, Disguise] = {}


class Casting:
    """Makes the casts of one state, at a cost that goes by who has changed."""

    def __init__(self, ruleset: AnyRuleset, fight: AnyFight) -> None:
        self._ruleset = ruleset
        self._fight = fight
        everyone = fight.combatants.values()
        self._watchful = [who for who in everyone if who.conditions and _waits(who)]

    def anew(self, actor: Actor, last: Cast) -> Cast:
        """`last` is an earlier cast of the same seat, whose cards are kept while they hold."""
        last = self._if_current(last)
        everyone, earlier = self._fight.combatants, last.everyone
        if everyone is earlier:
            return last
        changed = [who for key, who in everyone.items() if earlier.get(key) is not who]
        in_order = list(everyone) == list(earlier)
        return self._recast(actor, last, changed, last, in_order)

    def over(self, public: Cast, actor: Actor, own: Iterable[AnyCombatant], last: Cast) -> Cast:
        """A player is given the public's copy of whomever they know no better."""
        last = self._if_current(last)
        if self._fight.combatants is last.everyone:
            return last
        return self._recast(actor, public, own, last, in_order=True)

    def _if_current(self, last: Cast) -> Cast:
        """An alias changes the words on others' cards too, such as a curse that it laid."""
        disguises = self._fight.disguises
        return last if last.disguises is disguises or last.disguises == disguises else Cast()

    def _recast(
        self, actor: Actor, base: Cast, some: Iterable[AnyCombatant], last: Cast, in_order: bool
    ) -> Cast:
        """`base`, with another look at `some`."""
        everyone = self._fight.combatants
        known, cards, clearances = base.known.copy(), base.cards.copy(), base.clearances.copy()
        for who in (*some, *self._watchful):
            key, is_seen = who.id, sees(actor, who)
            in_order &= is_seen == (key in cards)
            if is_seen:
                known[key], cards[key], clearances[key] = self._look(actor, who, last)
        if in_order:
            return Cast(everyone, base.roster, known, cards, clearances, self._fight.disguises)
        roster = tuple([key for key, who in everyone.items() if sees(actor, who)])
        return Cast(
            everyone,
            roster,
            {key: known[key] for key in roster},
            {key: cards[key] for key in roster},
            {key: clearances[key] for key in roster},
            self._fight.disguises,
        )

    def _look(
        self, actor: Actor, who: AnyCombatant, last: Cast
    ) -> tuple[AnyCombatant, Card, Clearance]:
        key = who.id
        if key in last.cards and not (who.conditions and _waits(who)):
            was, known, card = last.everyone[key], last.known[key], last.cards[key]
            if was is who:
                return known, card, last.clearances[key]
            # In a big fight, most changes are one step across the map.
            if known.place and replace(was, place=who.place) == who:
                known = who if known is was else replace(known, place=who.place)
                return known, replace(card, place=who.place), last.clearances[key]
        known = as_known(actor, who)
        return known, card_for(self._ruleset, self._fight, actor, who, known), clearance(actor, who)


def _waits(who: AnyCombatant) -> bool:
    """A condition that waits on someone else holds their name, which can change by itself.

    A player may also know that name better than the public does.
    """
    return any(condition.until_acts for condition in who.conditions)
