"""This game's own work, for the effect engine's stack."""

from typing import Literal

from fightlog.d20 import D20Roll, Deed
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.sheet.sheet import Trigger
from fightlog_schemas.base import Count, Id, Name, Record, Text
from fightlog_schemas.effects.work import CombatantTask, DoSteps, Task

Boon = Literal["explode", "token", "use"]
HelpUse = Literal["advantage", "step", "keep"]


class Provocation(Record, frozen=True):
    """`near` says that it happened within 5 ft, wherever the provoker has got to since."""

    combatant: Id
    provoker: Id
    trigger: Literal[Trigger, "ruling", "feature"]
    near: bool
    ally: Id | None = None


class MoveEveryone(Task, frozen=True, tag="move_everyone"):
    pass


class RollReactions(Task, frozen=True, tag="roll_reactions"):
    provocations: tuple[Provocation, ...]


class React(Task, frozen=True, tag="react"):
    """A reaction that has been earned. With neither an action nor words it is let go."""

    provocation: Provocation
    action: Name | None = None
    text: Text = ""
    confirmed: bool = False
    offered: tuple[tuple[Name, Name], ...] = ()
    """The action that each reply stands for, which holds even if the sheet is edited."""


class DueActions(Task, frozen=True, tag="due_actions"):
    """The `queue` holds only in the commit `seq`: after a question, the GM may have changed it."""

    queue: tuple[Id, ...] = ()
    seq: Count = 0


class Act(CombatantTask, frozen=True, tag="act"):
    confirmed: bool = False


class TakeBonus(CombatantTask, frozen=True, tag="take_bonus"):
    confirmed: bool = False


class ConfirmArea(Task, frozen=True, tag="confirm_area"):
    """An area is about to catch friends. If its user goes ahead, `then` is `confirmed`."""

    then: Act | React | TakeBonus


class Manoeuvre(CombatantTask, frozen=True, tag="manoeuvre"):
    """An action that is a check or a contest. `helps` has how each roller uses their help."""

    deed: Deed
    target: Id | None = None
    helps: tuple[tuple[Id, HelpUse], ...] = ()


class CarryOut(CombatantTask, frozen=True, tag="carry_out"):
    """A plan's definition: as an action, as a bonus action, or as a reaction, perhaps `near`."""

    plan: Plan
    how: Literal["action", "bonus", "reaction"] = "action"
    near: bool = False


class AttackRoll(D20Roll, frozen=True, tag="attack_roll", kw_only=True):
    """Only the `first` of an action can fumble. Its roller may have been `asked` for the die."""

    first: bool = False
    asked: bool = False
    band: Count = 0


class TakeBoon(CombatantTask, frozen=True, tag="take_boon"):
    """A critical's boon, which is chosen before the steps of the `hit` are done."""

    target: Id
    hit: tuple[DoSteps, ...]


class RollOnTable(CombatantTask, frozen=True, tag="roll_on_table"):
    """The GM's table of criticals (CB-23)."""

    target: Id


class AfterHit(CombatantTask, frozen=True, tag="after_hit"):
    """What follows a hit's own steps. The target was `standing` or `tottering` as it came."""

    target: Id
    critical: bool
    standing: bool
    tottering: bool
    provokes: bool


class Finish(Task, frozen=True, tag="finish"):
    combatant: Id


class Provoking(CombatantTask, frozen=True, tag="provoking"):
    """It has done something, which foes may react to."""


class Settle(Task, frozen=True, tag="settle"):
    pass


class EndTick(Task, frozen=True, tag="end_tick"):
    pass


class DescribeBlow(Task, frozen=True, tag="describe_blow"):
    combatant: Id
