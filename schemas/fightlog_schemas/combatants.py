"""Who is in a fight, and what every ruleset knows about them."""

from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from fightlog_schemas.base import Count, Id, Name, Number, PictureId, Record, Seq, Side
from fightlog_schemas.board import Place, Size

Sheet = TypeVar("Sheet")

Presence = Literal["shown", "unlocated", "hidden"]
Health = Literal["exact", "words", "unshown"]


class Gauge(Record, frozen=True):
    """A number from 0 up to its maximum, if it has one. An empty `vital` gauge is a fall."""

    label: Name
    value: Count
    maximum: Count | None
    vital: bool = False
    singular: Name | None = None

    @property
    def missing(self) -> int:
        """How far it is from full, which is 0 if it has no maximum."""
        return 0 if self.maximum is None else self.maximum - self.value

    def grown(self, by: int) -> "Gauge":
        """With a higher maximum, and as much more in it, as far as a `Count` goes."""
        maximum = min((self.maximum or 0) + by, 1_000_000)
        return replace(self, value=min(self.value + by, maximum), maximum=maximum)

    def counted(self, number: int) -> str:
        """Such as "3 goblins", or "1 goblin"."""
        return f"{number} {self.singular if number == 1 and self.singular else self.label}"


class Condition(Record, frozen=True):
    """It ends at a time, or as a combatant next acts, or when it is removed (ALL-4)."""

    name: Name
    ends_at: Count | None = None
    until_acts: Id | None = None
    source: Id | None = None
    seq: Seq | None = None


class Bonus(Record, frozen=True):
    """The GM's addition to the next roll with this purpose."""

    label: Name
    value: Number
    purpose: Id
    seq: Seq


class Secrecy(Record, frozen=True):
    """What those who do not control a combatant may know of it.

    Though clients are sent it, it refuses unknown keys: a misspelt one would give a secret away.
    """

    presence: Presence = "shown"
    alias: Name | None = None
    health: Health = "exact"


class Recruit(Record, Generic[Sheet], frozen=True):
    """A combatant about to join. Gauges that it does not bring start as its sheet says."""

    name: Name
    side: Side
    sheet: Sheet
    player: Name | None = None
    place: Place | None = None
    size: Size = 1
    secrecy: Secrecy | None = None
    gauges: dict[Id, Gauge] = {}
    conditions: tuple[Name, ...] = ()
    portrait: PictureId | None = None


class Wave(Record, Generic[Sheet], frozen=True):
    """Reinforcements in reserve, which only the GM knows of."""

    name: Name
    recruits: tuple[Recruit[Sheet], ...]


class Combatant(Record, Generic[Sheet], frozen=True):
    """`player` is the seat that controls it; with none it is the GM's.

    `revision` is the commit that last changed its sheet, or 0.
    """

    id: Id
    name: Name
    side: Side
    sheet: Sheet
    gauges: dict[Id, Gauge]
    player: Name | None
    place: Place | None
    size: Size
    secrecy: Secrecy
    conditions: tuple[Condition, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    down: bool = False
    in_sight: bool = True
    bot: bool = False
    portrait: PictureId | None = None
    revision: Seq = 0

    def condition(self, name: str) -> Condition | None:
        """The condition of that name, in any letter case."""
        wanted = name.casefold()
        return next((held for held in self.conditions if held.name.casefold() == wanted), None)

    @property
    def unseen(self) -> bool:
        """Whether the players have no idea that it is there."""
        return self.secrecy.presence == "hidden" or not self.in_sight
