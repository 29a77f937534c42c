"""From a stat block's text to sentences, and from those to the plain words that the grammar reads.

Books differ in punctuation, articles, endings and abbreviations, and some files have lost their
commas. None of that is left in a sentence's words, each of which is followed by one space.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from fightlog.effects.content.defences import DAMAGE_TYPES
from fightlog_schemas.creatures import CREATURE_TYPES

Table = dict[str, Any]
Key = tuple[str, ...]

SELF, THIS_ACTION = "self", "thisaction"
_LONGEST_NAME = 8
_SINGULARS = {"hooves": "hoof", "knives": "knife", "staves": "staff", "teeth": "tooth"}
_BEFORE_AN_ATTACK = "its", "his", "her", "their", "with", "a", "one", "two", "three", "four", "or"
_BY_ANY_OF_ITS_KIND = ["by", "a"], ["by", "an"], ["by", "any"], ["by", "another"]

_DICE = r"\d{1,9} ?d\d{1,9}(?: ?[+-] ?\d{1,9}(?:d\d{1,9})?(?! ?\(\d|\d)){0,9}"
_TOKEN = re.compile(
    r"(?P<word>[^\W\d_]+(?:'[^\W\d_]*)?)"
    rf"|(?P<junk>\[/?\+\]|\[[\w ]{{1,40}}\]\|\w{{1,9}}\|\w{{1,20}}|\([A-D]\))"
    rf"|(?:\d{{1,9}} ?)?\( ?(?P<bracketed>{_DICE}) ?\)|(?P<dice>{_DICE})"
    r"|(?P<number>\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9})"
    r"(?P<feet>'| ?ft\b\.?)?(?P<or_more>\+(?! ?\d|\w))?"
    r"|(?P<sign>(?<!\w)-(?= ?\d)|[+/()%=<>\[\d])"
)
_CHARACTERS = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{PRIME}": "'",
        "\N{MULTIPLICATION SIGN}": " x ",
        "\N{NO-BREAK SPACE}": " ",
        "\N{SOFT HYPHEN}": None,
        "*": None,
        "_": None,
    }
)
_BREAK = re.compile(r"[.!](?<=\S.)(?<!\bvs.) {0,9}(?=[A-Z])|\n(?![ \n]{0,9}[a-z])|:(?=[A-Z][a-z])")
_ATTACK = re.compile(r"(?:attack(?: roll)?:|\d to hit).{0,400}?\bhit:.", re.IGNORECASE | re.DOTALL)


class Token(NamedTuple):
    word: str
    is_capital: bool = False


@cache
def data_text(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


@cache
def data(name: str) -> Table:
    return tomllib.loads(data_text(f"{name}.toml"))


def plain_characters(text: str) -> str:
    """Without emphasis or a typesetter's dashes and quotes."""
    return text.replace("*", "").replace("_", "") if text.isascii() else text.translate(_CHARACTERS)


def sentences_in(text: str) -> list[str]:
    """An attack is one sentence as far as its damage, whatever its full stops."""
    text = plain_characters(text)
    attack = _ATTACK.search(text) if "hit:" in text.lower() else None
    whole = range(*attack.span()) if attack else range(0)
    ends = [found.end() for found in _BREAK.finditer(text) if found.end() not in whole]
    parts = (" ".join(text[a:b].split()) for a, b in zip([0, *ends], [*ends, None], strict=True))
    return [part for part in parts if any(map(str.isalnum, part))]


@lru_cache(4096)
def _word(said: str) -> Token:
    return Token(said.replace("'", "").lower(), said[0].isupper())


def _tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(" ".join(plain_characters(text).split())):
        if word := found["word"]:
            yield _word(word)
        elif dice := found["bracketed"] or found["dice"]:
            yield Token(dice.replace(" ", ""))
        elif number := found["number"]:
            words = ["at", "least"] * bool(found["or_more"]) + [str(int(number.replace(",", "")))]
            yield from map(Token, words + ["ft"] * bool(found["feet"]))
        elif sign := found["sign"]:
            yield Token({"(": "{", ")": "}"}.get(sign, sign))


@lru_cache(1024)
def _tokens_of(sentence: str) -> list[Token]:
    return [*_tokens(sentence)]


@cache
def _synonyms() -> dict[Key, str]:
    return {
        tuple(one.split()): word for word, some in data("words")["same"].items() for one in some
    }


@cache
def _synonym_lengths() -> dict[str, int]:
    """Of the longest that starts with each word."""
    return {key[0]: len(key) for key in sorted(_synonyms(), key=len)}


def _longest(words: Sequence[str], at: int, table: Mapping[Key, str], most: int) -> tuple[int, str]:
    """How many words the longest key at that place has, and its value."""
    for length in range(min(most, len(words) - at), 0, -1):
        if (found := table.get(tuple(words[at : at + length]))) is not None:
            return length, found
    return 0, words[at]


def usual_words(words: Sequence[str]) -> str:
    at, usual, synonyms, lengths = 0, [], _synonyms(), _synonym_lengths()
    while at < len(words):
        most = lengths.get(words[at])
        length, word = _longest(words, at, synonyms, most) if most else (1, words[at])
        at += length or 1
        usual.append(word)
    return " ".join([*filter(None, usual), ""])


def words_of(text: str) -> str:
    """Of a text that names no creature or action."""
    return usual_words([token.word for token in _tokens(text)])


@lru_cache(4096)
def _stem(word: str) -> str:
    """What a word has in common with its plural and its possessive."""
    word = _SINGULARS.get(word, word)
    return word[:-3] + "y" if word.endswith("ies") else word.rstrip("se") or word


@lru_cache(4096)
def key_of(name: str) -> Key:
    """A name without its brackets, however it is inflected."""
    return tuple(_stem(token.word) for token in _tokens(name.partition("(")[0]))[:_LONGEST_NAME]


def token_for(name: str) -> str:
    return "@" + "_".join(key_of(name))


@cache
def _reserved() -> frozenset[str]:
    """Words of the grammar, which are not taken for names without a further sign."""
    words = data("words")
    usual = [one for some in words["same"].values() for one in some if " " not in one]
    small = "and", "or", "of", "in", "on", "to", "with", "it", "large", "small", "huge", "tiny"
    every = *words["mechanical"].split(), *words["same"], *usual, *DAMAGE_TYPES, *CREATURE_TYPES
    return frozenset(
        map(_stem, (*every, *small, "cone", "line", "cube", "magic", "light", "space"))
    )


class Lexicon:
    """The names that one creature's text uses: its own, and those of what it can do.

    A `loose` name, such as "stinger" for a Tail Stinger, counts only where an attack is expected.
    So does any other part of an attack's name, `in_part`, and only in a multiattack.
    """

    def __init__(self, called: Iterable[str]) -> None:
        self._selves: dict[Key, str] = {}
        self._after_the: dict[Key, str] = {}
        for key in map(key_of, called):
            # In "Goblin 5", the 5 is no name by itself.
            starts = [at for at, w in enumerate(key) if w.isalpha() and w not in ("of", "th")]
            self._selves |= {key[at:]: SELF for at in starts}
            self._after_the |= {key[at:end]: SELF for at in starts for end in range(at + 1, 9)}
        self._own_starts = {key[:1] for key in (*self._after_the, *self._selves)}
        self.actions: dict[Key, str] = {}
        self.loose: dict[Key, str] = {}
        self.in_part: dict[Key, str] = {}
        self.traits: dict[Key, str] = {}
        self.spells: Mapping[Key, str] = {}

    def words(self, sentence: str, own_name: str = "", *, is_multiattack: bool = False) -> str:
        tokens = _tokens_of(sentence)
        stems, said = [_stem(token.word) for token in tokens], list[str]()
        own, own_token = {key_of(own_name): THIS_ACTION}, token_for(own_name)
        traits = self.traits if "trait" in stems and _stem("lose") in stems else {}
        loose = self.in_part | self.loose if is_multiattack else self.loose
        known = *self.actions, *loose, *own, *traits
        at, is_casting, starts = 0, False, self._own_starts.union([key[:1] for key in known])
        while at < len(tokens):
            before = tokens[at - 1].word if at else ""
            is_casting = is_casting or stems[at] == "cast"
            if not is_casting and (stems[at],) not in starts:
                said.append(tokens[at].word)
                at += 1
                continue
            tables = (
                self._after_the
                if before in ("the", "non")
                else {},  # "The vine" is no Vine attack.
                self.spells if is_casting else {},
                self.actions,
                traits,
                self._selves,
                loose if before in _BEFORE_AN_ATTACK else {},
                own if said[-1:] == [SELF] or before in ("its", "this", "to") else {},
            )
            found = (_longest(stems, at, table, _LONGEST_NAME) for table in tables if table)
            named = (one for one in found if one[0] and _is_a_name(tokens, stems, at, *one))
            length, word = max(named, key=lambda one: one[0], default=(1, tokens[at].word))
            if word != SELF or said[-1:] != [SELF]:
                said.append(THIS_ACTION if word == own_token and not is_casting else word)
            at += length
        return usual_words(said)


def _is_a_name(tokens: list[Token], stems: list[str], at: int, length: int, name: str) -> bool:
    """A word of the grammar may be one, as in "the giant" or "its Fly", but not in "a giant"."""
    if name == SELF and [one.word for one in tokens[max(0, at - 2) : at]] in _BY_ANY_OF_ITS_KIND:
        return False
    if any(stem not in _reserved() for stem in stems[at : at + length]):
        return True
    before, after = tokens[at - 1].word if at else "", stems[at + length : at + length + 1]
    if after in ([_stem("damage")], ["speed"]):
        return False
    if name != SELF:
        is_marked = bool(at and tokens[at].is_capital) or after == ["attack"]
        return is_marked or before in ("its", "uses", "use", "cast", "casts")
    is_a_kind = stems[at + length - 1] in map(_stem, (*CREATURE_TYPES, "cube"))
    return is_a_kind and before not in ("a", "an", "one", "each", "or", "and", "non", "than")
