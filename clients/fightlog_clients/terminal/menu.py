"""The offers, by number."""

from collections import Counter
from collections.abc import Iterator

from fightlog_clients.terminal.forms import default_in_words, defaults_in_play
from fightlog_schemas.offers import Field, NumberField, Offer
from fightlog_schemas.views import View

_FIRST = "prompt", "request", "clock", "action"


class Menu:
    """A number keeps its meaning for the whole fight, so no update can change what is typed."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._listed: dict[int, Offer] = {}

    def picked(self, view: View, number: int) -> Offer | None:
        """An offer to take back a step means the step that it named when it was listed."""
        offer = self.numbered(view).get(number)
        return self._listed.get(number, offer) if offer and "last_step" in offer.command else offer

    def numbered(self, view: View) -> dict[int, Offer]:
        offers: dict[int, Offer] = {}
        asked: Counter[object] = Counter()
        for offer in sorted(view.offers, key=lambda offer: offer.group not in _FIRST):
            meaning: object = offer.key
            if offer.group == "prompt":
                # Every prompt has a new key, but the same reply may as well have the same number.
                asked[reply := (offer.combatant, offer.command.get("reply"))] += 1
                meaning = reply, asked[reply]
            offers[self._numbers.setdefault(meaning, len(self._numbers) + 1)] = offer
        return offers

    def rows(self, view: View, everything: bool, physical_dice: bool = True) -> Iterator[str]:
        """Unless it is everything, only what the table is likely to be waiting for."""
        yield from (f"* {notice.text}" for notice in view.notices)
        likely = _likely_keys(view)
        under: dict[str, list[str]] = {}
        for number, offer in self.numbered(view).items():
            is_allowed = physical_dice or offer.command.get("own_dice") is not True
            if is_allowed and (everything or offer.key in likely):
                self._listed[number] = offer
                row = f"{number:>4}. {_described(view, offer)}"
                under.setdefault(_heading(view, offer), []).append(row)
        for heading, rows in under.items():
            yield heading
            yield from rows


def _likely_keys(view: View) -> set[str]:
    """The GM may act for anyone, which is too much to list: only those who are due are."""
    actors = {one.combatant for one in view.offers if one.group == "action"} - {None}
    due = actors if len(actors) == 1 else {one.combatant for one in view.offers if one.weight}
    return {
        one.key
        for one in view.offers
        if one.weight
        or one.group in ("prompt", "request", "clock")
        or (one.group == "action" and (one.combatant is None or one.combatant in due))
    }


def _heading(view: View, offer: Offer) -> str:
    for question in view.prompts:
        if offer.command.get("prompt") == question.id:
            return question.text
    card = view.cards.get(offer.combatant or "")
    return card.name if card else offer.group.capitalize()


def _described(view: View, offer: Offer) -> str:
    fields = defaults_in_play(view, offer.fields)
    defaults = ", ".join(filter(None, (_default(view, one) for one in fields)))
    return f"{offer.label}{defaults and f' [{defaults}]'}{offer.hint and f' - {offer.hint}'}"


def _default(view: View, field: Field) -> str:
    """A number says nothing without its label."""
    words = default_in_words(view, field)
    return f"{field.label} {words}" if isinstance(field, NumberField) else words
