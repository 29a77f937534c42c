"""The traits and actions under a stat block's header, put together again from their lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fightlog.files.importers.stat_blocks import titles
from fightlog.files.importers.stat_blocks.characters import plain_characters, rejoined
from fightlog.files.importers.stat_blocks.labels import SECTIONS, heading_of
from fightlog.files.importers.stat_blocks.markup import Line, lines_of
from fightlog.files.importers.stat_blocks.page_margins import without_page_numbers
from fightlog.files.prose.written import Entry

_SENTENCE_END = re.compile(r"""(?<!\bvs)[.!?]["')]?$""")
_NUMBERED = re.compile(r"[0-9]{1,2}(?:-[0-9]{1,2})?[.:] [A-Z]")
_ABOUT = re.compile(
    r"(?:description|lore|combat|tactics|regional effects)$"
    r"|(?:monster tags|habitat|environment|treasure|source):",
    re.IGNORECASE,
)
_RULE_WORDS = re.compile(
    r"\b(?:saving throws?|saves?|damage|DC|targets?|feet|ft|hit points?|turns?|(?:re)?actions?"
    r"|[0-9]*d[0-9]+|(?:dis)?advantage|attacks?|condition|effects?|spells?|casts?|grappled?"
    r"|creatures?|rounds?|minutes?|hours?|dies|speed|rest|checks?)\b",
    re.IGNORECASE,
)
_OFFERS_OPTIONS = re.compile(
    r"\b(?:one|two|three|either) of (?:the following|these)\b(?! spells)[^.:]{0,120}[.:]$"
)
_BEFORE_ATTACK = re.compile(
    r"(?<=[a-z)]\.) (?=[A-Z][\w' +-]{1,30}(?: \([^()]{1,60}\))?\. "
    r"(?:Melee|Ranged) [\w ]{0,20}Attack)"
)
_WORD = re.compile(r"\w{3,}")
_SHORT_LINE = 0.75
"""A line that is this much of the next one did not end for lack of room."""


class Body(NamedTuple):
    """`about` is whatever follows that is no rule."""

    entries: tuple[Entry, ...]
    legendary: str
    about: str


@dataclass
class _Draft:
    """With no `name`, it is what stands between a heading and its first entry."""

    heading: str
    name: str
    first: Line
    paragraphs: list[list[str]] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [text for text in map(rejoined, self.paragraphs) if text]


def entries_in(text: str, heading: str = "traits") -> Body:
    """Of a text with no header, such as a spreadsheet's cell. `heading` is a key of `SECTIONS`."""
    return read_body([*lines_of(plain_characters(text))], heading)


def read_body(lines: Sequence[Line], heading: str = "traits") -> Body:
    drafts, about = _drafts(_whole_names(_apart(without_page_numbers(lines))), heading)
    while drafts and (last := drafts[-1]).name and len(last.paragraphs) > 1:
        if _is_rule(text := rejoined(last.paragraphs[-1])):
            break
        about.insert(0, [text])
        last.paragraphs.pop()
    entries: list[Entry] = []
    legendary = ""
    for draft in _with_options(drafts):
        text = "\n".join(draft.texts)
        if draft.name:
            entries.append(entry_under(draft.heading, draft.name, text))
        elif draft.heading == "legendary actions":
            legendary = text
        else:
            entries += _unnamed(draft)
    return Body(tuple(entries), legendary, "\n".join(map(rejoined, about)))


def entry_under(heading: str, name: str, text: str) -> Entry:
    """Mythic and villain actions have their own terms of use, which are left to the GM."""
    if SECTIONS[heading] == "legendary_action" and heading != "legendary actions":
        name = f"{name} ({heading.removesuffix('s')})"
    return Entry(SECTIONS[heading], name, text)


def _unnamed(draft: _Draft) -> Iterator[Entry]:
    """Lair actions are often a list with no names."""
    texts = draft.texts
    if draft.heading == "lair actions" and len(texts) > 1:
        if "initiative count" in texts[0].lower():
            yield Entry("trait", "Lair Actions", texts.pop(0))
        for number, text in enumerate(texts, 1):
            yield Entry("lair_action", f"Lair Action {number}", text)
    elif texts:
        name = "Notes" if draft.heading == "traits" else draft.heading.title()
        is_action = draft.heading == "actions" and titles.is_attack(texts[0])
        yield Entry("action" if is_action else "trait", name, "\n".join(texts))


def _apart(lines: Iterable[Line]) -> Iterator[Line]:
    """An attack may start on the line where the entry before it ends."""
    for line in lines:
        first, *others = _BEFORE_ATTACK.split(line.text)
        yield line._replace(text=first)
        yield from (Line(line.number, text) for text in others)


def _whole_names(lines: Iterable[Line]) -> list[Line]:
    """Joins a name whose brackets run on, as in "Bite (Wolf or Hybrid" and "Form Only)."."""
    joined: list[Line] = []
    for line in lines:
        if joined and len(joined[-1].text) < 100 and joined[-1].text.count("(") == 1:
            before = joined[-1]
            both = before._replace(text=rejoined([before.text, line.text]))
            if ")" not in before.text and not titles.title_of(before) and titles.title_of(both):
                joined[-1] = both
                continue
        joined.append(line)
    return joined


def _drafts(lines: list[Line], heading: str) -> tuple[list[_Draft], list[list[str]]]:
    """The entries, and the paragraphs that are only about the creature."""
    drafts: list[_Draft] = []
    about: list[list[str]] = []
    level = 0
    draft: _Draft | None = None
    is_about = False
    before = ""
    for at, line in enumerate(lines):
        following = lines[at + 1] if at + 1 < len(lines) else None
        paragraphs = about if is_about else draft.paragraphs if draft else []
        in_list = bool(paragraphs and titles.SPELL_LIST.match(paragraphs[-1][0]))
        is_new = not before or line.is_item or _is_finished(before, line, in_list=in_list)
        title = titles.title_of(line, following.text if following else "")
        is_alone = is_new and not (title or line.heading or line.is_item) and _is_name(line.text)
        before = line.text
        if known := heading_of(line.text):
            heading, level, draft, is_about, before = known, line.heading, None, False, ""
        elif is_new and _ABOUT.match(line.text):
            about.append([line.text])
            is_about, before = True, ""
        elif is_alone and following and titles.title_of(following) and not is_about:
            # The title of a page, between two entries.
            before = ""
        elif (line.heading or is_alone) and not is_about and _names_entry(line, level, following):
            drafts.append(draft := _Draft(heading, line.text.rstrip(".:"), line, [[""]]))
        elif line.heading or (is_alone and not (following and following.text[0].islower())):
            about.append([line.text])
            is_about, before = True, ""
        elif title and (titles.is_attack(title.rest) if is_about else is_new or title.is_sure):
            drafts.append(draft := _Draft(heading, title.name, line, [[title.rest]]))
            is_about = False
        elif not (draft or is_about):
            drafts.append(draft := _Draft(heading, "", line, [[line.text]]))
        elif _starts_paragraph(line, is_new=is_new, in_list=in_list):
            paragraphs.append([line.text])
        else:
            paragraphs[-1].append(line.text)
    return drafts, about


def _is_finished(before: str, line: Line, *, in_list: bool) -> bool:
    """Whether the line before ended something. A list of spells has no full stop."""
    if _SENTENCE_END.search(before) or (line.bold and line.is_after_gap):
        return True
    if before.endswith((",", "-")) or not line.text[0].isupper():
        return False
    if in_list:
        return not before.endswith(":") and (
            line.is_after_gap or not titles.is_bare_title(line.text)
        )
    # Brackets are not counted, as they may have been joined from two lines.
    word, width = line.text.partition(" ")[0], len(line.text.partition("(")[0])
    had_room = len(before) + len(word) < _SHORT_LINE * width
    return line.is_after_gap or before.endswith(":") or had_room


def _starts_paragraph(line: Line, *, is_new: bool, in_list: bool) -> bool:
    if line.is_item or titles.SPELL_LIST.match(line.text) or line.text[0] == "*":
        return True
    is_apart = line.is_after_gap and not line.text[0].islower()
    is_after_list = in_list and line.text.startswith("The ")
    return is_new and bool(is_apart or is_after_list or line.bold or _NUMBERED.match(line.text))


def _names_entry(line: Line, section_level: int, following: Line | None) -> bool:
    """Some give each action's name a line or a heading of its own."""
    is_rule = bool(following and not following.text[0].islower() and _is_rule(following.text))
    is_minor = not 0 < line.heading <= section_level
    return is_rule and (is_minor or line.is_boxed or "Spell" in line.text)


def _is_name(text: str) -> bool:
    name, _, brackets = text.partition(" (")
    return titles.is_bare_title(name) and (not brackets or brackets.endswith(")"))


def _is_rule(text: str) -> bool:
    return bool(_RULE_WORDS.search(text) or titles.SPELL_LIST.match(text) or _NUMBERED.match(text))


def _with_options(drafts: list[_Draft]) -> Iterator[_Draft]:
    """A dragon's two breaths share one recharge, so they stay in the entry that offers them."""
    at = 0
    while at < len(drafts):
        parent = drafts[at]
        at += 1
        if parent.name and _has_options(parent, drafts[at : at + 2]):
            first = drafts[at] if at < len(drafts) else parent
            while at < len(drafts) and _is_option(drafts[at], parent, first):
                option = drafts[at]
                parent.paragraphs.append([f"{option.name}.", *option.paragraphs[0]])
                parent.paragraphs += option.paragraphs[1:]
                at += 1
        yield parent


def _has_options(parent: _Draft, below: list[_Draft]) -> bool:
    """It says so, or they bear its name and spend its uses, as with "First Roar" under "Roar"."""
    last = "".join(parent.texts[-1:])
    if _OFFERS_OPTIONS.search(last) or last.endswith(":"):
        return True
    named = [one for one in below if _words(parent.name) < _words(one.name)]
    spends = not any(titles.has_own_uses(one.name) for one in named)
    return len(named) > 1 and spends and titles.has_own_uses(parent.name)


def _is_option(draft: _Draft, parent: _Draft, first: _Draft) -> bool:
    """Whatever sets the `first` option apart from its parent must set this one apart too."""
    if draft.heading != parent.heading or not draft.name:
        return False
    if _marks(first) != _marks(parent):
        return _marks(draft) == _marks(first)
    if shared := _words(first.name) & _words(parent.name):
        return bool(shared & _words(draft.name))
    return not (titles.has_own_uses(draft.name) or titles.is_attack(draft.paragraphs[0][0]))


def _marks(draft: _Draft) -> tuple[int, int, bool]:
    return draft.first.heading, draft.first.weight, draft.first.is_item


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(name.partition("(")[0].lower())}
