"""The work of a tick, as data, so that a prompt can interrupt it anywhere.

Doing a task gives the tasks that follow from it, which are done before those already waiting.
A prompt carries the task that asked it, and its answer does that task again, filled in.
"""

from typing import Literal

from fightlog.rulesets.candlebre.clock.plans import Others
from fightlog.rulesets.candlebre.combat.actions import Modifier
from fightlog.rulesets.candlebre.sheet.sheet import Trigger
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import Id, Name, Record, Seq, Text
from fightlog_schemas.board import Square

Boon = Literal["explode", "token", "use"]
HelpUse = Literal["advantage", "step", "keep"]


class _Task(Record, frozen=True, tag_field="type", kw_only=True):
    within: ActionRef | None = None
    """The action that it is work for. Unless it says, that is its forerunner's."""


class Provocation(Record, frozen=True):
    """`near` says that it happened within 5 ft, wherever the provoker has got to since."""

    combatant: Id
    provoker: Id
    trigger: Literal[Trigger, "ruling"]
    near: bool
    ally: Id | None = None


class RollReactions(_Task, frozen=True, tag="roll_reactions"):
    provocations: tuple[Provocation, ...]


class React(_Task, frozen=True, tag="react"):
    """A reaction that has been earned. With neither an action nor words it is let go."""

    provocation: Provocation
    action: Name | None = None
    text: Text = ""
    confirmed: bool = False


class DueActions(_Task, frozen=True, tag="due_actions"):
    pass


class Act(_Task, frozen=True, tag="act"):
    combatant: Id
    confirmed: bool = False


class ConfirmArea(_Task, frozen=True, tag="confirm_area"):
    """An area is about to catch friends. If its user goes ahead, `then` is `confirmed`."""

    then: Act | React


class Manoeuvre(_Task, frozen=True, tag="manoeuvre"):
    """An action that is a check or a contest. `helps` has how each roller uses their help."""

    combatant: Id
    deed: Literal["shove", "hide", "search"]
    target: Id | None = None
    helps: tuple[tuple[Id, HelpUse], ...] = ()


class AttackRoll(_Task, frozen=True, tag="strike"):
    """One attack roll. `asked` says that the attacker has had their chance to roll it."""

    combatant: Id
    target: Id
    action: Name
    first: bool = False
    finishing: bool = False
    reaction: Provocation | None = None
    help: Literal["advantage", "step"] | None = None
    asked: bool = False


class ApplyHit(_Task, frozen=True, tag="wound"):
    """What a hit does. `regain` is the gauge that the boon of a use refills, and `seq` its roll."""

    strike: AttackRoll
    critical: bool
    boon: Boon | None = None
    regain: Id | None = None
    asked: bool = False
    seq: Seq | None = None


class Cast(_Task, frozen=True, tag="unleash"):
    """A spell or ability with no attack roll."""

    combatant: Id
    action: Name
    targets: Others
    aim: Square | None = None
    asked: bool = False


class Improvise(_Task, frozen=True, tag="improvise"):
    combatant: Id
    text: Text


class Finish(_Task, frozen=True, tag="finish"):
    combatant: Id


class EndTick(_Task, frozen=True, tag="end_tick"):
    pass


class DescribeBlow(_Task, frozen=True, tag="describe_blow"):
    combatant: Id


class TakeTest(_Task, frozen=True, tag="take_test"):
    """With an `attempt`, it settles something improvised."""

    combatant: Id
    test: Name
    dc: Modifier
    attempt: Text = ""


Task = (
    RollReactions
    | React
    | DueActions
    | Act
    | AttackRoll
    | ApplyHit
    | Cast
    | Manoeuvre
    | Improvise
    | Finish
    | EndTick
)
RESUMES = (
    React,
    AttackRoll,
    ApplyHit,
    Cast,
    Improvise,
    DescribeBlow,
    TakeTest,
    ConfirmArea,
    Manoeuvre,
)
