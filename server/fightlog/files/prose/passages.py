"""Sorts a creature's entries into passages, each of which becomes one thing that it has or does."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from fightlog.files.importers.notes import one_line, shortened
from fightlog.files.prose.grammar.phrasebook import meaning, mentioned
from fightlog.files.prose.grammar.words import Lexicon, Table, key_of, sentences_in, words_of
from fightlog.files.prose.titles import Title, title_of
from fightlog.files.prose.written import Entry, Section, WrittenCreature

_LONGEST_HEADING = 4
_FEWEST_OPTIONS = 2
_MULTIATTACK = key_of("Multiattack"), key_of("Multi-attack")
_SPEAKS_OF_ITSELF = re.compile(
    r"(?:(?:When|If) t|T)he ((?:[a-z'-]{2,30} ){1,2}?)"
    r"(?:makes|attacks|has|can|uses|is|takes|exhales|moves|targets|magically|innate|spellcasting)\b"
)
_A_SENTENCE = re.compile(r"(?:If|When|While|An?|The|It)(?: [a-z\d]\S{0,30}){7}")
_A_BRACKET = re.compile(r"(\([^()]{1,60}\))\. *")
_MOST_REJOINED = 100
_SOMEONE_ELSE = "target", "creature", "attacker", "victim", "mount", "rider", "area", "weapon"
_SORTS_OF_ATTACK = "melee", "ranged", "weapon", "spell", "opportunity"
_NOUN = re.compile(r"(?:(?<=[Tt]he )|\b(?=[a-z]{4,20} (?:can|regains|gains)\b))([a-z]{4,20})")
_ROLLS_TO_HIT = re.compile(r"attack(?: roll)?\W{0,3}:|^\W{0,3}\+ ?\d{1,3} to hit", re.IGNORECASE)


@dataclass
class Passage:
    """An entry, or one of the options that it lists. `keys` say how often it can be used.

    One that is `doubtful` may be limited by something that is not understood.
    """

    entry: int
    section: Section
    title: Title
    sentences: list[str]
    keys: Table = field(default_factory=dict)
    name: str = ""
    is_doubtful: bool = False
    lead_in: list[str] = field(default_factory=list)

    @property
    def is_multiattack(self) -> bool:
        return self.section == "action" and key_of(self.title.name) in _MULTIATTACK

    @property
    def only_leads_in(self) -> bool:
        """Some files make an entry of the words before the legendary actions, or some options."""
        is_legendary = self.section == "legendary_action" and legendary_uses(self.title.name)
        return bool(is_legendary or (self.lead_in and not self.sentences))

    @property
    def rolls_to_hit(self) -> bool:
        return any(map(_ROLLS_TO_HIT.search, self.sentences[:2]))


def is_for_a_form(name: str) -> bool:
    return " form" in name.partition("(")[2].lower()


def _with_its_limit(entry: Entry) -> Entry:
    """Some files leave the brackets of a name at the start of its text."""
    found = _A_BRACKET.match(entry.text)
    if not (found and (title := title_of(found[1])).keys and title.is_understood):
        return entry
    return structs.replace(entry, name=f"{entry.name} {found[1]}", text=entry.text[found.end() :])


def rejoined(entries: Sequence[Entry]) -> list[Entry]:
    """Some files make an entry of a paragraph, with its first sentence for a name."""
    whole: list[Entry] = []
    for at, entry in enumerate(map(_with_its_limit, entries)):
        follows = 0 < at < _MOST_REJOINED and whole[-1].section == entry.section
        if follows and _A_SENTENCE.match(entry.name) and not legendary_uses(entry.name):
            text = f"{whole[-1].text}\n{entry.name.rstrip('.')}. {entry.text}".strip()
            whole[-1] = structs.replace(whole[-1], text=text)
        else:
            whole.append(entry)
    return whole


def names_for_itself(written: WrittenCreature) -> list[str]:
    """A duelist's text may call it "the warrior" throughout."""
    said: Counter[str] = Counter()
    for entry in written.entries:
        found = _SPEAKS_OF_ITSELF.match(entry.text)
        if found and found[1].split()[-1] not in _SORTS_OF_ATTACK:
            said[found[1]] += 1 + (key_of(entry.name) in _MULTIATTACK)
    own = written.name[:120].lower().replace(",", " ").split()
    nouns = {noun for entry in written.entries[:50] for noun in _NOUN.findall(entry.text[:500])}
    # A warhorse is "the horse", and a hippopotamus "the hippo".
    short = (noun for noun in sorted(nouns) for word in own if _is_short_for(noun, word))
    # A lacedon that is never called so may be "the ghoul" just once.
    least = 2 if any(word in own for name in said for word in name.split()) else 1
    usual = (
        name
        for name, count in said.most_common(2)
        if count > 1 or (count >= least and name.split()[-1] not in _SOMEONE_ELSE)
    )
    # In "Werewolf, Hybrid Form", only the first part is a name.
    parts = (one for one in written.name.split(",")[:3] if not one.lower().endswith(" form"))
    return [*parts, *usual, *short]


def _is_short_for(noun: str, word: str) -> bool:
    return noun != word and (word.endswith(noun) or (len(noun) > 4 and word.startswith(noun[:6])))


def legendary_uses(text: str) -> int | None:
    """From the words that introduce the legendary actions."""
    found = mentioned("legendary", words_of(text[:500]))
    return found["uses"] if found else None


def passages_of(entries: Sequence[Entry], lexicon: Lexicon) -> Iterator[Passage]:
    """A file may have made an entry of each option, after one that only leads in to them."""
    lead: Passage | None = None
    options_seen = 0
    for number, entry in enumerate(entries):
        title = title_of(shortened(entry.name), is_legendary=entry.section == "legendary_action")
        passage = Passage(number, entry.section, title, _sentences(entry), dict(title.keys))
        passage.is_doubtful = not title.is_understood
        if title.name.lower().startswith(("lair action", "regional effect")):
            passage.section, passage.is_doubtful = "lair_action", True
        if lead and _is_an_option(passage, lead, options_seen):
            passage.keys = _shared(lead) | passage.keys
            passage.is_doubtful |= lead.is_doubtful or not _leads_in(lead, lexicon)
            # Nothing shows where such a list ends.
            passage.is_doubtful |= options_seen >= _FEWEST_OPTIONS and not _is_a_breath(lead)
            options_seen += 1
        else:
            lead = None
        if _leads_in(passage, lexicon) and (options := [*_options(passage)]):
            yield from options
            continue
        if entry.text.rstrip().endswith(":") or "following effects" in entry.text:
            lead, options_seen = passage, 0
        if lead is passage and _leads_in(passage, lexicon) and len(passage.sentences) == 1:
            passage.lead_in, passage.sentences = passage.sentences, []
        yield passage


def _sentences(entry: Entry) -> list[str]:
    """A file's own numbers stand in where the text has no attack."""
    sentences = sentences_in(entry.text)
    if not (entry.listed_bonus and entry.listed_damage) or " to hit" in entry.text:
        return sentences
    if any(map(_ROLLS_TO_HIT.search, sentences[:2])):
        return sentences
    parts = (f"{one.dice} {one.damage_type or ''} damage" for one in entry.listed_damage)
    listed = f"Melee attack: {entry.listed_bonus:+} to hit. Hit: {' plus '.join(parts)}."
    return [one_line(listed), *sentences]


def _leads_in(passage: Passage, lexicon: Lexicon) -> bool:
    first = passage.lead_in or passage.sentences
    if not first or "following" not in first[0] or len(first[0]) > 200:
        return False
    return meaning("options", lexicon.words(first[0], passage.title.name)) is not None


def _is_an_option(passage: Passage, lead: Passage, options_seen: int) -> bool:
    if passage.section != lead.section or passage.rolls_to_hit or passage.title.keys:
        return False
    return options_seen < _FEWEST_OPTIONS or not _is_a_breath(lead) or _is_a_breath(passage)


def _is_a_breath(passage: Passage) -> bool:
    return "breath" in passage.title.name.lower() or " exhales " in "".join(passage.sentences[:1])


def _shared(lead: Passage) -> Table:
    return lead.keys | ({"pool": lead.title.bare} if "uses" in lead.keys else {})


def _options(passage: Passage) -> Iterator[Passage]:
    first, *rest = passage.sentences
    starts = [at for at, sentence in enumerate(rest) if _is_a_heading(sentence)]
    if starts[:1] != [0]:
        return
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield replace(
            passage,
            title=title_of(rest[start]),
            sentences=rest[start + 1 : end],
            keys=_shared(passage),
            lead_in=[first] * (not start) + [rest[start]],
        )


def _is_a_heading(sentence: str) -> bool:
    words = sentence.strip("-• ").rstrip(".:").split()
    is_titled = all(word.isalpha() and (word[0].isupper() or word == "of") for word in words)
    return 0 < len(words) <= _LONGEST_HEADING and is_titled
