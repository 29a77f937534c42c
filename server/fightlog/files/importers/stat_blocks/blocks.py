"""Finds where each stat block of a text starts and ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import capwords
from typing import NamedTuple

from fightlog.files.importers.stat_blocks import labels
from fightlog.files.importers.stat_blocks.header import Header, read_header
from fightlog.files.importers.stat_blocks.markup import Line, lines_of
from fightlog.files.importers.stat_blocks.page_margins import without_footers
from fightlog.files.importers.stat_blocks.titles import is_attack, is_bare_title, title_of

_VITALS = ("ac", "hp", "speed")
_VITAL = re.compile(r"\b(?:Armou?r Class|ARMOU?R CLASS|AC|Hit Points|HIT POINTS|HP):? [0-9]")
_LINES_OF_VITALS = 8
_LINES_OF_TITLE = 5
_LONGEST_NAME = 80
_AFTER_NAME = re.compile(r"[ ,(-]{1,3}(?:CR|Challenge|CHALLENGE):? [0-9/]{1,4}\b.*")
_NO_NAME = re.compile(
    r"[0-9, ]+(?:XP)?|.*[a-z]{3}\.|.* [a-z]+:|(?:Source|Habitat|Treasure):.*|[a-z].* .* .*"
)
_PAGE = re.compile(r"(?:[A-Z]\S{1,9} )?p\.? ?[0-9]{1,4}")
_CAPTION = re.compile(r"(?:Name|Size(?: ?[/&] ?Type| and Type)?|Type): (?=.)")
_RUN_TOGETHER = re.compile(
    rf" (?=(?i:{labels.KIND})\b[^.]{{0,80}} (?:Armou?r Class|AC):? [0-9])"
    r"| (?=(?:Armou?r Class|AC):? [0-9]{1,2}\b)"
    r"|(?<=[.)0-9]) ((?:Bonus |Legendary |Lair )?Actions|Traits|Reactions"
    r"|(?:BONUS |LEGENDARY |LAIR )?ACTIONS|TRAITS|REACTIONS) "
    r"|(?<=[.)]) (?=(?:[A-Z][\w'-]{1,20} (?:of |and |the )?){0,4}[A-Z][\w'-]{1,20}"
    r"(?: \([^()]{1,60}\))?\. [A-Z])"
    r"| (?=(?:At [Ww]ill|Cantrips|[0-9]/[Dd]ay|[0-9](?:st|nd|rd|th) level)[^:.]{0,20}:)"
)


class Block(NamedTuple):
    """`line` is the number of its first. `body` is all under the header.

    `stray` is the number of a line that looks like a rule, and stands after the block's end.
    """

    line: int
    name: str
    kind: str
    header: Header
    body: Sequence[Line]
    stray: int | None


class _Title(NamedTuple):
    start: int
    name: str
    kind: str
    challenge: str


def blocks_in(text: str) -> Iterator[Block]:
    rows = _turned(without_footers([*lines_of(text)]))
    lines = [line for row in rows for line in _separated(row)]
    last: tuple[_Title, Header] | None = None
    at = 0
    while at < len(lines):
        if not _starts_header(lines, at) or (header := read_header(lines, at)).end == at:
            at += 1
            continue
        title = _title(lines, last[1].end if last else 0, at)
        if last:
            yield _block(lines, *last, title.start)
        last, at = (title, header), header.end
    if last:
        yield _block(lines, *last, len(lines))


def _block(lines: list[Line], title: _Title, header: Header, end: int) -> Block:
    if title.challenge:
        header.fields.setdefault("challenge", title.challenge)
    first = lines[title.start]
    body = _within(lines[header.end : end], first)
    stray = next(
        (line.number for line in lines[header.end + len(body) : end] if _is_rule(line)), None
    )
    return Block(first.number, title.name, title.kind, header, body, stray)


def _is_rule(line: Line) -> bool:
    title = title_of(line)
    return bool(labels.heading_of(line.text) or (title and is_attack(title.rest)))


def _within(lines: Sequence[Line], title: Line) -> Sequence[Line]:
    """Up to the end of its box, or to the next heading that is as great as its name."""
    is_boxed = title.is_boxed
    for at, line in enumerate(lines):
        if labels.heading_of(line.text):
            is_boxed = is_boxed and line.is_boxed
        elif (is_boxed and not line.is_boxed) or 0 < line.heading <= title.heading:
            return lines[:at]
    return lines


def _turned(lines: Iterable[Line]) -> Iterator[Line]:
    """A table with labels over its values becomes a line for each label."""
    above: tuple[str, ...] = ()
    for line in lines:
        if above:
            for label, value in zip(above, line.cells, strict=False):
                yield Line(line.number, f"{label} {value}", is_boxed=line.is_boxed)
            above = ()
        elif len(line.cells) > 1 and all(map(labels.LABEL.fullmatch, line.cells)):
            above = line.cells
        elif caption := _CAPTION.match(line.text):
            yield line._replace(text=line.text[caption.end() :], bold="")
        else:
            yield line


def _separated(line: Line) -> list[Line]:
    """Some readers of PDFs copy a whole block as one line, and notes may keep it so."""
    vitals = {labels.label_of(found) for found in _VITAL.findall(line.text)}
    if len(vitals) < 2 or (labels.label_of(line.text) and len(line.text) < _LONGEST_NAME * 2):
        return [line]
    first = _VITAL.search(line.text)
    assert first
    before = line.text[: first.start()]
    # A sentence may give the AC and hit points of an object.
    if re.search(r"\. |\($", before) or len(before) > _LONGEST_NAME * 2:
        return [line]
    if not re.search(r"\b(?:Speed|SPEED)\b", line.text) and not is_bare_title(before.strip(" :,-")):
        return [line]
    pieces = filter(None, _RUN_TOGETHER.split(line.text))
    return [Line(line.number, piece, is_boxed=line.is_boxed) for piece in pieces]


def _starts_header(lines: Sequence[Line], at: int) -> bool:
    """A broken line of prose may start with "AC" or "Hit Points" too, so one is not enough."""
    label = labels.label_of(lines[at].text)
    if label not in (*_VITALS, "initiative"):
        return False
    if label != "speed" and at and labels.is_kind(lines[at - 1].text):
        return True
    found = set(_vitals(lines, at, anywhere=True))
    if not found and label != "initiative":
        return False
    for below in range(at + 1, min(len(lines), at + _LINES_OF_VITALS)):
        line = lines[below]
        if labels.is_kind(line.text) or line.heading:
            break
        more = set(_vitals(lines, below, anywhere=False))
        if more & found:
            break
        found |= more
    above = lines[at - 1] if at else None
    is_named = above and (above.heading or is_bare_title(above.text.strip(" :,-")))
    return len(found) > (1 if is_named or not above else 2)


def _vitals(lines: Sequence[Line], at: int, *, anywhere: bool) -> Iterator[str]:
    """The labels for AC, hit points and speed that have a number, on that line or the next."""
    text = " ".join(one.text for one in lines[at : at + 2])
    for found in labels.LABEL.finditer(lines[at].text):
        if found.start() and not (anywhere and found[0][0].isupper()):
            return
        value = text[found.end() : found.end() + 2].strip()
        if found.lastgroup in _VITALS and value[:1].isdigit():
            yield found.lastgroup


def _title(lines: Sequence[Line], earliest: int, header: int) -> _Title:
    """The name is above the size and type: a heading or a title, or else whatever is there."""
    above = range(header - 1, max(earliest, header - _LINES_OF_TITLE) - 1, -1)
    typed = next((at for at in above if labels.is_kind(lines[at].text)), None)
    start = header if typed is None else typed
    places = [at for at in above if at < start and not _is_reference(lines, at)]
    nearest = [at for at in places[:1] if _is_name(lines[at].text)]
    titled = [at for at in nearest if is_bare_title(lines[at].text.strip(" :,-"))]
    headed = [at for at in places if lines[at].heading and not labels.heading_of(lines[at].text)]
    named = next(iter((*titled, *headed, *nearest)), None)
    kind = _kind(lines[typed:header]) if typed is not None else ""
    if named is None:
        return _Title(start, "", kind, "")
    if not kind and named + 1 < header and "," in lines[named + 1].text:
        kind = lines[named + 1].text[:_LONGEST_NAME]
    return _named(named, lines[named].text, kind)


def _is_reference(lines: Sequence[Line], at: int) -> bool:
    """A number, or a book and a page, may stand between a name and its size."""
    texts = [line.text for line in lines[at : at + 2]]
    is_book = texts[0].isupper() and " " not in texts[0] and _PAGE.fullmatch(texts[-1])
    return bool(is_book or texts[0][0].isdigit() or _PAGE.fullmatch(texts[0]))


def _kind(lines: Sequence[Line]) -> str:
    """A long one runs on to a second line."""
    first, *others = (line.text for line in lines)
    is_open = first.endswith((",", "Lawful", "Chaotic", "Neutral")) or "," not in first
    runs_on = others and (is_open or others[0][0].islower())
    return f"{first} {others[0]}" if runs_on else first


def _is_name(text: str) -> bool:
    is_layout = labels.heading_of(text) or _NO_NAME.fullmatch(text[: _LONGEST_NAME + 1])
    return 0 < len(text) <= _LONGEST_NAME and not is_layout


def _named(at: int, text: str, kind: str) -> _Title:
    rating = _AFTER_NAME.search(text)
    name = (text[: rating.start()] if rating else text).strip(" :,-")
    challenge = re.findall(r"[0-9/]+", rating[0])[0] if rating else ""
    return _Title(at, capwords(name) if name.isupper() else name, kind, challenge)
