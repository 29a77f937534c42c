"""What a GM can change for one encounter."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from fightlog.rulesets.fudge6e.sheet.sheet import Feature, Few, Length, Penalty, Small
from fightlog_schemas.base import Count, Record
from fightlog_schemas.captions import caption


class Options(Record, frozen=True):
    stats: Annotated[
        Literal["pools", "modifiers"],
        caption("Stats", "Pools to spend on rolls, or modifiers that always add.", common=True),
    ] = "pools"
    reactions: Annotated[
        Literal["shared", "separate"],
        caption("Reactions", "They share the main cooldown, or have a separate one.", common=True),
    ] = "shared"
    damage: Annotated[
        Literal["dice", "fudge"],
        caption("Damage", "The weapon's dice, or a second Fudge roll.", common=True),
    ] = "dice"
    advancement: Annotated[
        Literal["xp", "levels"],
        caption("Advancement", "XP buys single advances, or whole levels.", common=True),
    ] = "xp"
    ties_succeed: Annotated[bool, caption("Ties succeed", "A test that equals the TN passes.")] = (
        True
    )

    short_rest_percent: Annotated[
        int,
        Meta(ge=0, le=100),
        caption("Short rest (%)", "The share of HP and pools that a short rest restores."),
    ] = 25
    reaction_ticks: Annotated[
        Length, caption("Reaction cooldown (ticks)", "Used only when reactions are separate.")
    ] = 5
    root_ticks: Annotated[
        Length | None,
        caption("Rooting (ticks)", "If empty, a root lasts until the attacker is ready."),
    ] = None
    fudge_boxes: Annotated[
        tuple[Small, Small, Small],
        caption("Fudge damage", "Boxes for a strong, a moderate and a weak damage roll."),
    ] = (3, 2, 1)
    hp_per_wound: Annotated[
        Length, caption("HP for each wound", "The HP that one wound takes.")
    ] = 1
    attempt_ticks: Annotated[
        Small,
        caption("An attempt (ticks)", "The usual time for something that is not on the sheet."),
    ] = 5
    attempt_minor: Annotated[
        Penalty, caption("An attempt's minor penalty", "What a moderate success at it costs.")
    ] = field(default_factory=lambda: Penalty(delay_ticks=3))
    attempt_major: Annotated[
        Penalty,
        caption("An attempt's major penalty", "What a weak success or a failure at it costs."),
    ] = field(default_factory=lambda: Penalty(wounds=1))
    hp_price: Annotated[Count, caption("Price of 1 HP", "In XP, for each tier.")] = 100
    level_price: Annotated[
        Count, caption("Price of a level", "In XP, times the present level.")
    ] = 100
    level_hp: Annotated[Small, caption("HP for a level", "What each new level adds.")] = 2
    invocations: Annotated[
        Few[Feature],
        caption("Extra invocations", "More to put on sale. They replace ours of the same name."),
    ] = ()


def unforecast(options: Options) -> Iterator[str]:
    """Bots do not rest, advance or try what is not on a sheet."""
    yield from ("advancement", "short_rest_percent", "hp_price", "level_price", "level_hp")
    yield "attempt_ticks"
    if options.reactions == "shared":
        yield "reaction_ticks"
