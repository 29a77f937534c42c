"""The offers that a seat is sent, masked and given icons only when they have changed."""

from collections.abc import Iterable

from msgspec.structs import replace

from fightlog.scene.state import AnyFight
from fightlog.scene.views.effect_display import display_of
from fightlog.scene.views.icons import with_icon
from fightlog.scene.views.masking import Mask
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer


class OfferCache:
    """One seat's. An unchanged offer stays the same object, so no patch need look inside it."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._bases: dict[str | None, object] = {}
        self._last: dict[str, tuple[Offer, Offer]] = {}
        """By key: as the rules made it, and as it is sent."""

    def as_sent(self, made: Iterable[Offer], fight: AnyFight, known: AnyFight) -> tuple[Offer, ...]:
        offers, last, now, sent = list(made), self._last, {}, []
        masks = {key: Mask(self._actor, fight, [key]) for key in {one.combatant for one in offers}}
        bases = {key: _basis(fight, key, mask) for key, mask in masks.items()}
        stale = {key for key, basis in bases.items() if basis != self._bases.get(key)}
        for offer in offers:
            pair = last.get(offer.key)
            if pair is None or offer.combatant in stale or pair[0] != offer:
                pair = offer, with_icon(masks[offer.combatant].offer(offer), known)
            now[offer.key] = pair
            sent.append(pair[1])
        self._bases, self._last = bases, now
        return tuple(sent)


def _basis(fight: AnyFight, combatant: str | None, mask: Mask) -> object:
    """All that the masked words and the icons of a combatant's offers follow from."""
    who, display = fight.combatants.get(combatant or ""), display_of(fight)
    rules = fight.options, fight.disguises, display and display.rules(fight)
    return who and replace(who, gauges={}, place=None), rules, mask.phrases
