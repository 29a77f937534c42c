"""What an import notes beside a creature: the text to play by hand, and what it had to assume."""

import re
import unicodedata
from collections.abc import Container, Mapping

from fightlog.files.prose.written import EntryReading
from fightlog_schemas.creatures import Trait
from fightlog_schemas.effects.definitions import Definition, Gm
from fightlog_schemas.refusals import Refusal

LONGEST_NAME = 120
_LONGEST_TEXT = 2000
_LONGEST_QUESTION = 1000
_PART = re.compile(rf"\S.{{0,{_LONGEST_TEXT - 1}}}(?=\s|\Z)|\S{{{_LONGEST_TEXT}}}", re.DOTALL)
# What cannot be stored: colour codes, controls but for tab and newline, and lone surrogates.
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    plain = _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
    return unicodedata.normalize("NFC", plain).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shortened(text: str) -> str:
    """One line that fits in a `Name`."""
    line = one_line(text)
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 3] + "..."


def ruling(lead: str, text: str) -> Gm:
    """A step that puts a rule to the GM in the file's own words. The sheet has them in full."""
    words = f"{lead} {one_line(text)}"
    return Gm(words if len(words) <= _LONGEST_QUESTION else words[:_LONGEST_QUESTION] + "...")


class ImportNotes:
    """Only if it `explains` is it worked out what each sentence adds to its entry's rule."""

    def __init__(self, *, explains: bool = True) -> None:
        self.explains = explains
        self.traits: list[Trait] = []
        self.features: list[str] = []
        self.definitions: list[Definition] = []
        self.entries: list[EntryReading] = []
        self._by_hand: list[str] = []
        self._notes: list[str] = []

    def note(self, remark: str) -> None:
        self._notes.append(remark)

    def unread(self, record: Mapping[str, object], known: Container[str]) -> None:
        if keys := [key for key, value in record.items() if value and key not in known]:
            self.note("keys not read: " + ", ".join(map(shortened, keys)))

    def required_name(self, text: str) -> str:
        if name := self.name(text):
            return name
        raise Refusal("malformed", "its `name`, or that of one of its actions, is blank.")

    def name(self, text: str) -> str:
        name = shortened(text)
        if name != one_line(text):
            self.note(f'"{name[:30]}..." was cut to {LONGEST_NAME} characters')
        return name

    def keep(self, name: str, text: str) -> None:
        """Put text on the sheet, over as many traits as it needs."""
        name = self.required_name(name)
        parts = _PART.findall(printable(text)) or [""]
        self.traits.append(Trait(name, parts[0]))
        self.traits.extend(Trait(shortened(f"{name} (continued)"), part) for part in parts[1:])

    def by_hand(self, name: str, text: str, *, partly: bool = False) -> None:
        """Keep a rule that nothing automates, and warn of it."""
        self.keep(name, text)
        self._by_hand.append(shortened(name) + (" (in part)" if partly else ""))

    def define(self, definition: Definition) -> None:
        """Give the creature a rule of its own."""
        self.definitions.append(definition)
        if definition.kind != "condition":
            self.features.append(definition.name)

    def warning(self, creature: str) -> str | None:
        """One line for the creature, if there is anything to say."""
        remarks = list(dict.fromkeys(self._notes))
        if self._by_hand:
            remarks.append("play by hand: " + ", ".join(self._by_hand))
        return f"{creature}: {'; '.join(remarks)}." if remarks else None
