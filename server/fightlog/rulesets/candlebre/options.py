"""What a GM can change for one encounter: readings, house values, and additions to the data."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fightlog.d20 import Action, ConditionRule, Effect, Modifier, Ticks, check_notation
from fightlog_schemas.base import Name, Notation, Number, Record, Text
from fightlog_schemas.captions import caption

Actions = Annotated[tuple[Action, ...], Meta(max_length=2000)]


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
    reaction_triggers: Annotated[
        Literal["all", "movement"],
        caption(
            "Reaction triggers",
            "All that a foe does in the bubble, or only its entering and leaving.",
            common=True,
        ),
    ] = "all"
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
    spell_imod: Annotated[
        Modifier, caption("Spell iMod", "The iMod of a cantrip that has none of its own.")
    ] = 5
    imod_per_spell_level: Annotated[
        Modifier, caption("iMod for each spell level", "Added for each level of a spell's slot.")
    ] = 1
    round_ticks: Annotated[
        int,
        Meta(ge=2, le=600),
        caption("A 5e round (ticks)", "For durations, and all that 5e does once a turn."),
    ] = 6
    bonus_action_ticks: Annotated[
        Ticks, caption("Bonus actions (ticks)", "How soon one comes that is taken alone.")
    ] = 1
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
