"""Who is in the fight, in words."""

from collections.abc import Iterator

from fightlog_schemas.board import Place
from fightlog_schemas.views import Card, Meter, View


def roster(view: View) -> Iterator[str]:
    if view.timeline.label:
        yield view.timeline.label
    for side in ("party", "foes"):
        if cards := [card for key in view.roster if (card := view.cards[key]).side == side]:
            yield side.capitalize()
            yield from (f"  {_summary(view, card)}" for card in cards)


def sheet(view: View, card: Card) -> Iterator[str]:
    yield _summary(view, card)
    yield from (f"  {_meter(meter)}" for meter in card.meters if not meter.vital)
    for tag in (tag for tag in card.tags if tag.text):
        yield f"  {f'{tag.label} {tag.note}'.rstrip()}: {tag.text}"
    for section in card.sections:
        yield f"  {section.title}"
        yield from (f"    {row.label}: {row.text}" for row in section.rows)


def place_in_words(place: Place) -> str:
    return place if isinstance(place, str) else f"{place[0]},{place[1]}"


def _summary(view: View, card: Card) -> str:
    facts = [_meter(meter) for meter in card.meters if meter.vital]
    facts += ["down"] if card.down else []
    facts += [f"Known as {card.known_as}"] if card.known_as else []
    facts += (tag.label for tag in card.tags)
    for entry in view.timeline.entries:
        if entry.combatant == card.id and entry.text:
            facts.append(entry.text if entry.at is None else f"{entry.text} at {entry.at}")
    where = "" if card.place is None else f" ({place_in_words(card.place)})"
    return f"{card.name}{where}: {'; '.join(facts)}".removesuffix(": ")


def _meter(meter: Meter) -> str:
    if meter.value is None:
        return meter.words
    return f"{meter.label} {meter.value}{'' if meter.maximum is None else f'/{meter.maximum}'}"
