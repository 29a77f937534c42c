"""What a GM can change for one encounter: readings, house values, and additions to the data."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fightlog.rulesets.candlebre.combat.actions import (
    Action,
    Amount,
    Effect,
    Modifier,
    Ticks,
    check_notation,
)
from fightlog_schemas.base import Name, Notation, Number, Record, Text
from fightlog_schemas.captions import caption

Edge = Literal["advantage", "disadvantage"]
Actions = Annotated[tuple[Action, ...], Meta(max_length=2000)]


class ConditionRule(Record, frozen=True):
    """What a condition does to rolls and movement (CB-17)."""

    name: Annotated[Name, caption("Name", "As it is written on a card.")]
    attacks: Annotated[
        Edge | None, caption("Its attacks", "What it does to the attack rolls of whoever has it.")
    ] = None
    attacked_near: Annotated[
        Edge | None, caption("Attacked from within 5 ft", "What it gives an attacker who is close.")
    ] = None
    attacked_far: Annotated[
        Edge | None,
        caption("Attacked from further off", "What it gives an attacker who is not close."),
    ] = None
    critical_near: Annotated[
        bool, caption("Open to criticals", "From within 5 ft, every face is in the critical band.")
    ] = False
    checks: Annotated[
        Edge | None, caption("Its checks", "What it does to ability and skill checks.")
    ] = None
    dexterity_saves: Annotated[
        Edge | None, caption("Its Dexterity saves", "What it does to Dexterity saves.")
    ] = None
    fails_body_saves: Annotated[
        bool, caption("Fails body saves", "Strength and Dexterity saves fail with no roll.")
    ] = False
    bonus: Annotated[
        Notation | None, caption("Bonus dice", "Added to attacks and saves, such as 1d4.")
    ] = None
    ac: Annotated[
        Modifier, caption("Change to AC", "Added to the AC, or taken off if negative.")
    ] = 0
    speed_percent: Annotated[
        Amount, caption("Speed (%)", "The share of its speed that is left.")
    ] = 100
    helpless: Annotated[bool, caption("Helpless", "It can neither act nor move.")] = False
    blind: Annotated[bool, caption("Blind", "It keeps no watch, and stops nobody hiding.")] = False
    may_hide: Annotated[bool, caption("May hide", "It can hide even while a foe is looking.")] = (
        False
    )
    resists_all: Annotated[bool, caption("Resists everything", "It takes half of all damage.")] = (
        False
    )
    spent_by: Annotated[
        Literal["attacking", "being_attacked"] | None,
        caption("Ends on", "The event that uses the condition up."),
    ] = None

    def __post_init__(self) -> None:
        check_notation(self.bonus)


class TableRow(Record, frozen=True):
    """It is the result of any roll up to `up_to` that no lower row takes."""

    up_to: Annotated[Number, caption("Up to", "The highest roll that gives this row.")]
    text: Annotated[Text, caption("Result", "What the log says.")]
    damage: Annotated[
        Notation | None,
        caption("Damage", "Dice, taken by the fumbler or by the critical's target."),
    ] = None
    delay_ticks: Annotated[Modifier, caption("Delay (ticks)", "Added to their next delay.")] = 0
    effects: Annotated[
        tuple[Effect, ...],
        Meta(max_length=10),
        caption("Conditions", "Conditions that the row brings."),
    ] = ()

    def __post_init__(self) -> None:
        check_notation(self.damage)


class RollTable(Record, frozen=True):
    """CB-23"""

    dice: Annotated[Notation, caption("Dice", "What is rolled on the table, such as 1d20.")]
    rows: Annotated[
        tuple[TableRow, ...],
        Meta(min_length=1, max_length=200),
        caption("Rows", "Each result, with the highest roll that gives it."),
    ]

    def __post_init__(self) -> None:
        check_notation(self.dice)

    def row_for(self, total: int) -> TableRow:
        """A roll past the end of the table takes its highest row."""
        rows = sorted(self.rows, key=lambda row: row.up_to)
        return next((row for row in rows if total <= row.up_to), rows[-1])


class Options(Record, frozen=True):
    ties_succeed: Annotated[
        bool, caption("Ties succeed", "A total equal to its target succeeds.", common=True)
    ] = True
    redeclare_guard: Annotated[
        bool,
        caption(
            "Guard on new plans", "One change of plan a tick, and penalties stay.", common=True
        ),
    ] = True
    fumble_stacks: Annotated[
        bool, caption("Fumbles stack", "Off-Balance adds its 2 ticks to a fumble's 6.", common=True)
    ] = True
    critical_needs: Annotated[
        Literal["natural", "total"],
        caption(
            "A critical needs",
            "Which must be above the AC: the natural roll or the total.",
            common=True,
        ),
    ] = "natural"
    critical_modifier_twice: Annotated[
        bool,
        caption("Modifier twice", "A critical adds the modifier to its maximum too.", common=True),
    ] = True
    fumble_table: Annotated[
        RollTable | None, caption("Fumble table", "Your own table, in place of the quick rule.")
    ] = None
    critical_table: Annotated[
        RollTable | None,
        caption("Critical table", "Your own table, in place of extra damage and a boon."),
    ] = None

    default_imod: Annotated[
        Modifier,
        caption(
            "Default iMod", "The ticks added to the delay of an action with no iMod.", common=True
        ),
    ] = 6
    imods: Annotated[
        dict[Name, Modifier],
        Meta(max_length=2000),
        caption("iMods by name", "Your own iMod for any weapon, spell or manoeuvre."),
    ] = {}
    standing_up_ticks: Annotated[
        Ticks, caption("Standing up (ticks)", "How long it takes to rise from prone.")
    ] = 3
    death_save_ticks: Annotated[
        Ticks, caption("Death saves (ticks)", "The time from one death save to the next.")
    ] = 6

    weapons: Annotated[
        Actions, caption("Extra weapons", "Weapons that sheets can name. They replace ours.")
    ] = ()
    spells: Annotated[
        Actions, caption("Extra spells", "Spells that sheets can name. They replace ours.")
    ] = ()
    abilities: Annotated[
        Actions, caption("Extra abilities", "Abilities that sheets can name. They replace ours.")
    ] = ()
    conditions: Annotated[
        tuple[ConditionRule, ...],
        Meta(max_length=200),
        caption("Extra conditions", "Conditions, with what each does to rolls and movement."),
    ] = ()

    def imod(self, name: str, usual: int | None = None) -> int:
        """CB-3: the GM's figure, or else the action's own, or else the default."""
        for listed, imod in self.imods.items():
            if listed.casefold() == name.casefold():
                return imod
        return self.default_imod if usual is None else usual


def unforecast(options: Options) -> Iterator[str]:
    """Each action's iMod is written into its sheet, and a table replaces the quick rule."""
    yield "default_imod"
    if options.fumble_table:
        yield "fumble_stacks"
    if options.critical_table:
        yield "critical_modifier_twice"
