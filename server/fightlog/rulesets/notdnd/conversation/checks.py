"""The one roll of the game: what is tried, what is at stake, and what is added up."""

from typing import Literal

from fightlog.rulesets.notdnd.options import Options
from fightlog.rulesets.notdnd.sheet.sheet import Rounds, Sheet, Style
from fightlog.scene import meets
from fightlog_schemas.actions import ActionRef
from fightlog_schemas.base import (
    Computed,
    Count,
    Id,
    Label,
    Name,
    Notation,
    Number,
    Record,
    Seq,
    Text,
)
from fightlog_schemas.board import Place
from fightlog_schemas.creatures import Ability
from fightlog_schemas.terms import Term

D20 = range(1, 21)
SKILL_BONUS = 2
LADDER = {
    10: "a villager could",
    13: "takes practice",
    16: "takes mastery",
    19: "the best of mortals",
    22: "all but supernatural",
}
"""ND-3"""

Verb = Literal["do", "move", "attack", "exploit", "use", "defend", "resist"]


class Deed(Record, frozen=True):
    """What a character is trying to do, with all that success brings copied in.

    `name` is the player's words, or the attack, opening, power or threat. `target` is whom it is
    aimed at, or whom the threat comes from. `spends` is the gauge that it takes a use from.
    The next four keys are a one-off's. `known_as` is a `name` on a foe's sheet, as players know it.
    """

    verb: Verb
    name: Text = ""
    target: Id | None = None
    place: Place | None = None
    ability: Ability | None = None
    bonus: Number | None = None
    style: Style | None = None
    harm: Notation | None = None
    spends: Id | None = None
    heals: Notation | None = None
    condition: Name | None = None
    lasts_rounds: Rounds = 0
    takes_rounds: Rounds = 0
    known_as: Text = ""

    @property
    def forced(self) -> bool:
        """Whether it is being done to the character, who therefore cannot back out."""
        return self.verb in ("defend", "resist")


class Declaration(Record, frozen=True):
    """A deed that waits for the GM (ND-1)."""

    number: Count
    combatant: Id
    deed: Deed
    action: ActionRef | None = None


class Stakes(Record, frozen=True):
    """What failure brings (ND-4)."""

    failure: Label
    damage: Notation | None


class Backing(Record, frozen=True):
    """A skill that counts on a roll, and the commit in which it came to."""

    skill: Name
    seq: Seq


class Check(Record, frozen=True):
    """A roll that has been called for and not yet made."""

    number: Count
    combatant: Id
    deed: Deed
    ability: Ability | None
    dc: Computed
    stakes: Stakes
    backing: tuple[Backing, ...] = ()
    suggested: tuple[Name, ...] = ()
    refused: tuple[Name, ...] = ()
    action: ActionRef | None = None

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(one.skill for one in self.backing)

    @property
    def kind(self) -> str:
        """What a standing yes for a skill would cover (ND-6)."""
        match self.deed.verb:
            case "attack" | "exploit" | "use":
                return self.deed.known_as or self.deed.name
            case "defend":
                return "defence"
        ability = (self.ability or "luck").title()
        return f"{ability} saves" if self.deed.verb == "resist" else f"{ability} checks"


def skill_limit(level: int) -> int:
    """ND-5"""
    return 1 if level <= 3 else 2 if level <= 6 else 3


def succeeds(face: int, modifier: int, dc: int) -> bool:
    """A natural 1 or 20 is a number like any other (ND-7)."""
    return meets(face + modifier, dc)


def chance(modifier: int, dc: int) -> float:
    return sum(succeeds(face, modifier, dc) for face in D20) / len(D20)


def defence_dc(attack_bonus: int, options: Options) -> int:
    """At 12, a defence fails exactly as often as the monster's own roll would have hit (ND-10)."""
    return options.defence_base + attack_bonus


def base_terms(sheet: Sheet, deed: Deed, ability: Ability | None) -> tuple[Term, ...]:
    """What the character adds before any skill (ND-7, ND-10)."""
    if deed.bonus is not None and ability == deed.ability:
        return (Term("attack bonus", deed.bonus, "ND-9"),)
    if ability:
        return (Term(ability.title(), sheet.scores.modifier(ability), "ND-7"),)
    return (Term("AC - 10", sheet.ac - 10, "ND-10"),) if deed.verb == "defend" else ()


def modifiers(sheet: Sheet, check: Check) -> tuple[Term, ...]:
    skills = (Term(one.skill, SKILL_BONUS, "ND-6", one.seq) for one in check.backing)
    return *base_terms(sheet, check.deed, check.ability), *skills
