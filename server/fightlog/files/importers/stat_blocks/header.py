"""The labelled lines at the top of a stat block, from its AC down to its challenge."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fightlog.files.importers.stat_blocks.characters import rejoined
from fightlog.files.importers.stat_blocks.labels import LABEL, heading_of, is_kind, label_of
from fightlog.files.importers.stat_blocks.markup import Line
from fightlog.files.importers.stat_blocks.page_margins import PAGE_NUMBER
from fightlog.files.importers.stat_blocks.scores import is_scores
from fightlog.files.importers.stat_blocks.titles import title_of

_NUMBERS = ("ac", "hp", "initiative", "speed", "challenge", "proficiency")
_UNFINISHED = re.compile(r"(?:[,;(+-]|\b(?:and|or|from|passive|perception))$|\([^()]*$", re.I)
_SCORES_START = re.compile(r"\b(?:STR\b|Str:? [0-9]+\b|MOD SAVE)")
_TOP_SCORE = 30
_LOOKAHEAD = 3


class Header(NamedTuple):
    """`others` are lines among the `fields` with a label that is not known. `end` is an index."""

    fields: dict[str, str]
    scores: str
    others: list[str]
    end: int


def read_header(lines: Sequence[Line], start: int) -> Header:
    fields: dict[str, list[str]] = {}
    scores: list[str] = []
    others: list[str] = []
    current: str | None = None
    """The field that the next line may continue."""
    at = start
    while at < len(lines) and not _ends_header(lines, at, fields, current):
        line, so_far = lines[at], fields[current][-1] if current else None
        is_awaited = so_far is not None and bool(not so_far or _UNFINISHED.search(so_far))
        if (label := _label(line, so_far)) and label not in fields:
            for current, value in _labelled(line.text, fields):
                fields[current] = [_less_scores(value, scores) if current in _NUMBERS else value]
        elif current and is_awaited and not label:
            fields[current].append(line.text)
        elif PAGE_NUMBER.fullmatch(line.text) and (current or int(line.text) > _TOP_SCORE):
            pass
        elif is_scores(line.text) and (current != "saves" or not scores):
            scores.append(line.text)
            current = None
        elif current and not label and _continues(line, current, _has_label_soon(lines, at)):
            fields[current].append(line.text)
        elif _has_label_soon(lines, at):
            others.append(line.text)
            current = None
        else:
            break
        at += 1
    joined = {field: rejoined(parts).strip(" ,;") for field, parts in fields.items()}
    return Header(joined, " ".join(scores), others, at)


def _ends_header(
    lines: Sequence[Line], at: int, fields: dict[str, list[str]], current: str | None
) -> bool:
    line = lines[at]
    label = _label(line, fields[current][-1] if current else None)
    if label in ("ac", "hp") and label in fields:
        return True
    if is_kind(line.text) or heading_of(line.text):
        return True
    if label or is_scores(line.text):
        return False
    title = title_of(line)
    is_entry = title and title.rest and not title.rest[0].isdigit()
    goes_on = "challenge" not in fields and _has_label_soon(lines, at, fields)
    return bool(line.heading or is_entry) and not goes_on


def _label(line: Line, so_far: str | None) -> str | None:
    """Not one that is a part of the line before, or of a trait's name."""
    found = LABEL.match(line.text)
    if not found:
        return None
    has_value = ":" in found[0] or line.text[found.end() :][:1].isdigit()
    if so_far and line.text[0].islower() and not has_value:
        return None
    title = title_of(line._replace(bold=""))
    is_trait = title and line.text.startswith(f"{title.name}. ") and len(title.name) > found.end()
    return None if is_trait and title and title.rest[0].isupper() else found.lastgroup


def _labelled(text: str, known: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """One line may hold several, as in "AC 14 Initiative +2 (12)"."""
    starts: dict[str, re.Match[str]] = {}
    depth = end = 0
    for found in LABEL.finditer(text):
        depth += text.count("(", end, found.start()) - text.count(")", end, found.start())
        end, field = found.start(), str(found.lastgroup)
        is_new = field not in known and field not in starts
        if not starts or (is_new and depth <= 0 and found[0][0].isupper()):
            starts[field] = found
    ends = [*(found.start() for found in starts.values()), len(text)][1:]
    for (field, found), end in zip(starts.items(), ends, strict=True):
        yield field, text[found.end() : end].strip()


def _less_scores(value: str, scores: list[str]) -> str:
    """The table may start on the same line as the speed."""
    found = _SCORES_START.search(value)
    if not (found and is_scores(value[found.start() :])):
        return value
    scores.append(value[found.start() :])
    return value[: found.start()].strip()


def _continues(line: Line, field: str, has_label_soon: bool) -> bool:
    if line.bold or line.is_item or line.heading:
        return False
    return not line.text[0].isupper() or (has_label_soon and field not in _NUMBERS)


def _has_label_soon(
    lines: Sequence[Line], at: int, known: dict[str, list[str]] | None = None
) -> bool:
    """Whether the header goes on after this line, and not another creature's."""
    for line in lines[at + 1 : at + 1 + _LOOKAHEAD]:
        label = label_of(line.text)
        if label == "ac" or is_kind(line.text) or heading_of(line.text):
            return False
        if label and line.text[0].isupper() and _label(line, None):
            return label not in (known or ())
        if line.text[0].isalpha() and is_scores(line.text):
            return True
    return False
