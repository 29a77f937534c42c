"""What a check adds up as things stand, and how often that reaches a DC."""

from functools import lru_cache
from typing import NamedTuple

from fightlog import scene
from fightlog.rulesets.notdnd.conversation.checks import Check, succeeds
from fightlog.rulesets.notdnd.conversation.rolls import modified_for, roll_for
from fightlog.rulesets.notdnd.state import Fight


class Sum(NamedTuple):
    """`settled` is its result, where a rule leaves nothing to chance."""

    added: int
    die: str = "d20"
    bonus_dice: str = ""
    settled: bool | None = None

    def __str__(self) -> str:
        return f"{self.die}{self.added:+}{self.bonus_dice.replace('+0-', '-')}"


def reckon(fight: Fight, check: Check) -> Sum:
    roll, bonuses = roll_for(fight, check), fight.combatants[check.combatant].bonuses
    change = modified_for(fight, roll)
    return Sum(
        sum(t.value for t in change.flat) + sum(b.value for b in bonuses if b.purpose == "check"),
        change.notation(20).removeprefix("1"),
        "".join(f"+{one.dice}" for one in change.dice),
        roll.moment.reversed if change.fails else None,
    )


@lru_cache(1024)
def chances(sum_: Sum, dc: int) -> scene.Chances:
    def outcome(dice: int) -> str:
        passes = succeeds(dice, sum_.added, dc) if sum_.settled is None else sum_.settled
        return "success" if passes else "failure"

    dice = sum_.die + sum_.bonus_dice
    return scene.over_every_roll(outcome, dice, outcomes=("success", "failure"))
