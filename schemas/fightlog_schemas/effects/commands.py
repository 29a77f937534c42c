"""The commands of every game that has effects."""

from typing import Annotated

from msgspec import Meta

from fightlog_schemas.base import CombatantCommand, Id, Name
from fightlog_schemas.board import Place
from fightlog_schemas.combatants import Standing

Slot = Annotated[int, Meta(ge=1, le=9)]
Selection = Annotated[tuple[Id, ...], Meta(max_length=500)]


class UseFeature(CombatantCommand, frozen=True, tag="use_feature"):
    """An action from a definition, aimed at a `target` and any who are `also` meant, or a place.

    With no `slot`, a spell takes the lowest that will do. `on_ground` only switches a form between
    a `target` and an `aim`.
    """

    name: Name
    target: Id | None = None
    also: Selection = ()
    aim: Place | None = None
    slot: Slot | None = None
    choice: Name | None = None
    on_ground: bool = False


class SetStandingAnswer(CombatantCommand, frozen=True, tag="set_standing_answer"):
    """Whether a definition's optional trigger fires unasked."""

    name: Name
    answer: Standing
