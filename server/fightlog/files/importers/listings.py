"""What every importer of creatures gives back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import thread_time
from typing import NamedTuple

from msgspec import Struct, ValidationError
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.error_messages import JSON_KINDS, in_plain_words
from fightlog.files.importers.notes import ImportNotes, one_line, shortened
from fightlog.files.prose.written import EntryReading
from fightlog_schemas.arms import weapon_warnings
from fightlog_schemas.base import Side
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.limits import Limits
from fightlog_schemas.reference import Skipped
from fightlog_schemas.refusals import Refusal

MOST_CREATURES = 50_000

_FEWEST_TO_JUDGE_BY = 1000
"""The first creatures are the slowest, as they load the grammar."""
_STAT_BLOCK = Decoder(StatBlock)


class Listing(Struct, frozen=True):
    """A creature in a file. Only a roster says how many, and whose: "" is the GM's."""

    creature: StatBlock
    warning: str | None
    count: int = 1
    player: str | None = None
    side: Side | None = None
    entries: tuple[EntryReading, ...] = ()
    record: int = 0
    """Its index among the file's records, the bad ones included."""


class RawRecord(NamedTuple):
    """One creature of a file, yet to be read. Its `place` is such as "line 4"."""

    place: str
    name: str
    read: Callable[[ImportNotes, Limits], Listing]


class ImportResult(Struct, frozen=True):
    """`remarks` are warnings about the file as a whole."""

    listings: tuple[Listing, ...]
    remarks: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        return *self.remarks, *(one.warning for one in self.listings if one.warning)


def read_each(
    found: Iterable[RawRecord | str], limits: Limits, only: int | None = None
) -> ImportResult:
    """A bad record costs only itself. A string is a remark on the whole file."""
    parts = list(found)
    records = [part for part in parts if not isinstance(part, str)]
    require_few_enough(len(records))
    listings, skipped = list[Listing](), list[Skipped]()
    started_s = thread_time()
    for index, record in enumerate(records):
        if only not in (None, index):
            continue
        if only is None:
            require_quick_enough(thread_time() - started_s, index, len(records), limits)
        try:
            with reading(""):
                listing = record.read(ImportNotes(explains=only is not None), limits)
                _require_small_enough(listing.creature, limits)
            listings.append(replace(listing, record=index))
        except Refusal as refusal:
            skipped.append(Skipped(record.place, shortened(record.name), refusal.message))
    remarks = dict.fromkeys(part for part in parts if isinstance(part, str))
    return ImportResult(tuple(listings), tuple(remarks), tuple(skipped))


def listing_of(creature: StatBlock, notes: ImportNotes) -> Listing:
    # Read back, because constructors check nothing and this is on its way to a log.
    checked = _STAT_BLOCK.decode(encode(creature))
    if not checked.attacks and not checked.weapons:
        notes.note("it has no plain attack")
    for warning in weapon_warnings(checked):
        notes.note(warning)
    return Listing(checked, notes.warning(checked.name), entries=tuple(notes.entries))


def _require_small_enough(creature: StatBlock, limits: Limits) -> None:
    if (size := len(encode(creature))) > limits.creature_bytes:
        why = f"it is {size:,} bytes, and a creature is at most {limits.creature_bytes:,}."
        raise Refusal("too_large", why)


def require_few_enough(creatures: int) -> None:
    if creatures > MOST_CREATURES:
        raise Refusal("too_large", f"it holds more than {MOST_CREATURES:,} creatures. Split it.")


def require_quick_enough(spent_s: float, done: int, creatures: int, limits: Limits) -> None:
    """A file that would run out of time is refused as soon as its pace shows that."""
    most_s = limits.import_ms / 1000
    if done >= _FEWEST_TO_JUDGE_BY and spent_s / done * creatures > most_s:
        fit = int(most_s / spent_s * done)
        why = f"it holds {creatures:,} creatures, and only about {fit:,} such can be read"
        raise Refusal("too_large", f"{why} in {most_s:g} seconds. Split it.")


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Whatever is wrong with a file, or a part of one, becomes a refusal that says where."""
    lead = f"{where}: " if where else ""
    try:
        yield
    except ValidationError as error:
        why = one_line(in_plain_words(error, JSON_KINDS)).removesuffix(".")
        raise Refusal("malformed", f"{lead}{why}.") from None
    except UnicodeError:
        raise Refusal("malformed", f"{lead}it has a broken character. Save it as UTF-8.") from None
    except RecursionError:
        raise Refusal("too_large", f"{lead}it is nested too deeply.") from None
    except Refusal as refusal:
        raise Refusal(refusal.reason, lead + refusal.message) from None
