"""After the fight: damage dealt and taken, health over time, and luck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from fightlog.history.action_effects import settle
from fightlog.history.compare import reading
from fightlog.history.context import Case
from fightlog.history.export.markdown import plain, table
from fightlog.history.gauge_history import changes, live_glimpses, meter_of
from fightlog.history.index import Dossier, Glimpse, Looks
from fightlog.history.luck import Thrown, luck_of
from fightlog.history.slicing import Work, sift
from fightlog_schemas.enquiries import Curve, Luck, Reading, Report, Tally
from fightlog_schemas.views import Meter

MOST_READINGS = 20_000
"""Shared among the combatants. A longer curve is thinned, and keeps both its ends."""


def report(case: Case, dossier: Dossier) -> Work[Report]:
    dealt: Counter[str | None] = Counter()
    taken: Counter[str] = Counter()
    standing = yield from sift(dossier.entries, lambda entry: case.stands(entry.seq))
    for entry in (yield from settle(standing)):
        dealt[entry.dealer] += entry.harm
        taken[entry.combatant] += entry.harm

    faces: defaultdict[Thrown, Counter[int]] = defaultdict(Counter)
    for throw in dossier.throws:
        yield
        if case.stands(throw.seq):
            faces[throw.thrown][throw.face] += 1

    seen = {}
    for key in list(dossier.glimpses):
        if glimpses := (yield from live_glimpses(case, dossier, key)):
            seen[key] = glimpses
    tallies, rows = [], []
    # In the order in which the live timeline shows them, which an undone stretch must not sway.
    for key, glimpses in sorted(seen.items(), key=lambda pair: pair[1][0].seq):
        looks = next(glimpse.looks for glimpse in reversed(glimpses) if glimpse.looks)
        curves = yield from _health(glimpses, MOST_READINGS // len(seen))
        tallies.append(Tally(key, looks.name, looks.side, dealt[key], taken[key], curves))
        rows.append((looks.name, looks.side, dealt[key], taken[key], _last_health(looks)))

    fight, luck = case.head.state, luck_of(faces, case.ruleset.better_low)
    markdown = (
        f"# {plain(case.title)}\n\nUp to {plain(case.unit)} {fight.now}.\n\n## Damage\n\n"
        + table(("Combatant", "Side", "Dealt", "Taken", "Last seen"), rows)
        + _luck_in_markdown(luck)
    )
    return Report(case.title, case.unit, fight.now, tuple(tallies), tuple(luck), markdown)


def _health(glimpses: list[Glimpse], most: int) -> Work[tuple[Curve, ...]]:
    vital = {m.key: m.label for g in glimpses if g.looks for m in g.looks.meters if m.vital}
    curves = []
    for gauge, label in vital.items():
        found = yield from changes(glimpses, partial(meter_of, gauge=gauge))
        kept = [*found[: -1 : len(found) // max(most, 1) + 1], found[-1]]
        curves.append(Curve(gauge, label, tuple(_reading(*change) for change in kept)))
    return tuple(curves)


def _reading(glimpse: Glimpse, meter: Meter | None) -> Reading:
    if meter is None:
        return Reading(glimpse.seq, glimpse.time, None, None, "")
    return Reading(glimpse.seq, glimpse.time, meter.value, meter.maximum, meter.words)


def _last_health(looks: Looks) -> str:
    return ", ".join(f"{meter.label}: {reading(meter)}" for meter in looks.meters if meter.vital)


def _luck_in_markdown(lucks: Sequence[Luck]) -> str:
    if not lucks:
        return ""
    overall = ((luck.seat, luck.dice, f"about {luck.percentile} in 100") for luck in lucks)
    by_roll = (
        (
            luck.seat,
            f"{one.purpose} (low is good)" if one.better_low else one.purpose,
            f"{one.count}d{one.sides}",
            f"{one.mean:.1f}",
            f"{one.expected:.1f}",
        )
        for luck in lucks
        for one in luck.throws
    )
    return (
        "\n## Luck\n\n"
        + table(("Player", "Dice", "Luckier than"), overall)
        + "\n"
        + table(("Player", "Roll", "Dice", "Average", "Expected"), by_roll)
    )
