"""Picking an offer and filling it in, with no knowledge of any game."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from fightlog_schemas.offers import ChoiceField, ChoicesField, FacesField, Field, Offer


def choose(offers: Iterable[Offer], random: Random) -> Offer | None:
    """One offer, as likely as it is heavy, or None when nothing is worth doing."""
    worthwhile = [offer for offer in offers if offer.weight > 0]
    if not worthwhile:
        return None
    return random.choices(worthwhile, [offer.weight for offer in worthwhile])[0]


def fill(offer: Offer, values: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The offer's command, with these values for its fields and defaults for the rest."""
    command = dict(offer.command)
    _fill(command, offer.fields, values or {})
    return command


def _fill(command: dict[str, Any], fields: Iterable[Field], values: Mapping[str, Any]) -> None:
    for field in fields:
        if isinstance(field, FacesField):
            continue
        command[field.name] = value = values.get(field.name, _default(field, values))
        if isinstance(field, ChoiceField | ChoicesField):
            picked = value if isinstance(field, ChoicesField) else [value]
            for choice in field.choices:
                if choice.value in picked:
                    _fill(command, choice.fields, values)


def _default(field: Field, values: Mapping[str, Any]) -> Any:
    """A value is not dropped because the default choice has no field for it, if another has."""
    if not values or not isinstance(field, ChoiceField):
        return field.default
    taking = [one.value for one in field.choices if any(f.name in values for f in one.fields)]
    return taking[0] if len(taking) == 1 else field.default
