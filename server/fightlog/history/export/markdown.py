"""Markdown in which whatever people typed stays text."""

import re
from collections.abc import Iterable

# Marks that act anywhere in a line, with those that make a bare address into a link.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# What begins a list or a rule, at the start of a line.
_OPENS_A_BLOCK = re.compile(r"^([-+=])(?!\d)|^(\d+)([.)])(?!\S)")


def plain(text: str) -> str:
    """On one line, so that nobody's words can pass for a line of the story."""
    escaped = _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\2\\\1\3", escaped)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    names = list(headings)
    lines = [names, ["---"] * len(names), *([plain(str(cell)) for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
