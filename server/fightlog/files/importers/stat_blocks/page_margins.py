"""What a book or a site prints around its pages, which a copy takes along."""

import re
from collections.abc import Iterator, Sequence

from fightlog.files.importers.stat_blocks.labels import heading_of
from fightlog.files.importers.stat_blocks.markup import Line
from fightlog.files.importers.stat_blocks.titles import is_bare_title

PAGE_NUMBER = re.compile(r"[0-9]{1,4}")
_TAKES_NUMBER = re.compile(r"\b(?:DC|takes?|taking|plus|reach|range|within|Hit:|to|of|regains)$")
_UNIT = re.compile(r"\(|ft\b|feet\b|hit points|(?:minute|hour|round|day)s?\b|\w+ damage", re.I)
_FOOTER = re.compile(
    r"(?:[0-9]{1,4} )?(?:System Reference Document|Not for resale\.|Permission granted to"
    r"|(?:Chapter|CHAPTER|Appendix|APPENDIX|PART) (?:[0-9]{1,2}|[A-Z]{1,2})\b|\N{COPYRIGHT SIGN}"
    r"|Legacy(?:$| This)|This doesn't reflect|Learn More$|https?://).*"
    r"|(?:Page|page|PAGE) [0-9]{1,4}(?: of [0-9]{1,4})?|.{1,80} \(Order #[0-9]+\)"
)


def without_footers(lines: list[Line]) -> Iterator[Line]:
    """A page's number goes with the footer that it is beside."""
    footers = {at for at, line in enumerate(lines) if _FOOTER.fullmatch(line.text)}
    for at, line in enumerate(lines):
        is_page_number = line.text.isdigit() and not footers.isdisjoint((at - 1, at + 1))
        if not (at in footers or is_page_number):
            yield line


def without_page_numbers(lines: Sequence[Line]) -> list[Line]:
    """With each goes any running title beside it. A number that a sentence needs is kept."""
    dropped: set[int] = set()
    for at, line in enumerate(lines):
        if not PAGE_NUMBER.fullmatch(line.text):
            continue
        before = lines[at - 1].text if at else ""
        after = lines[at + 1].text if at + 1 < len(lines) else ""
        if not (_TAKES_NUMBER.search(before) and (before.endswith("DC") or _UNIT.match(after))):
            beside = (n for n in (at - 1, at + 1) if 0 <= n < len(lines))
            dropped |= {at, *(n for n in beside if _is_running_title(lines, n))}
    return [line for at, line in enumerate(lines) if at not in dropped]


def _is_running_title(lines: Sequence[Line], at: int) -> bool:
    line = lines[at]
    is_in_list = at and lines[at - 1].text.endswith(",")
    return is_bare_title(line.text) and not (is_in_list or line.heading or heading_of(line.text))
