"""What every importer of creatures gives back."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, ValidationError
from msgspec.json import Decoder, encode

from fightlog.files.importers.notes import ImportNotes, one_line
from fightlog_schemas.arms import weapon_warnings
from fightlog_schemas.base import Side
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.refusals import Refusal

MOST_CREATURES = 50_000

_STAT_BLOCK = Decoder(StatBlock)


class Listing(Struct, frozen=True):
    """A creature in a file. Only a roster says how many, and whose: "" is the GM's."""

    creature: StatBlock
    warning: str | None
    count: int = 1
    player: str | None = None
    side: Side | None = None


class ImportResult(Struct, frozen=True):
    """`remarks` are warnings about the file as a whole."""

    listings: tuple[Listing, ...]
    remarks: tuple[str, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        return *self.remarks, *(one.warning for one in self.listings if one.warning)


def listing_of(creature: StatBlock, notes: ImportNotes) -> Listing:
    # Read back, because constructors check nothing and this is on its way to a log.
    checked = _STAT_BLOCK.decode(encode(creature))
    if not checked.attacks and not checked.weapons:
        notes.note("it has no plain attack")
    for warning in weapon_warnings(checked):
        notes.note(warning)
    return Listing(checked, notes.warning(checked.name))


def require_few_enough(creatures: int) -> None:
    if creatures > MOST_CREATURES:
        raise Refusal("too_large", f"it holds more than {MOST_CREATURES:,} creatures. Split it.")


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Whatever is wrong with a file, or a part of one, becomes a refusal that says where."""
    try:
        yield
    except (ValidationError, UnicodeError) as error:
        why = one_line(str(error)).replace(" - at `$.", " at `")[:500]
        raise Refusal("malformed", f"{where}: {why}.") from None
    except RecursionError:
        raise Refusal("too_large", f"{where}: it is nested too deeply.") from None
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{where}: {refusal.message}") from None
