"""Turning what a person typed into one of our types, forgiving letter case and naming typos."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import inspect

from fightlog.core.cache import remembered
from fightlog.core.error_messages import in_plain_words
from fightlog.core.notation import parse
from fightlog_schemas.board import Backdrop
from fightlog_schemas.effects.definitions import BaseStep
from fightlog_schemas.effects.words import Data
from fightlog_schemas.refusals import Refusal

T = TypeVar("T")

_RETIRED_KEYS = {(Backdrop, "secret")}
"""Files that earlier releases saved have these, which now mean nothing."""

_OTHER_WORDS = {
    "lasts": ("duration", "rounds", "for"),
    "note": ("description", "desc", "text"),
    "do": ("effect", "effects", "steps", "then"),
    "on": ("when", "event", "trigger"),
    "add": ("bonus", "penalty", "value"),
    "type": ("damage_type",),
    "size_ft": ("radius", "radius_ft", "length", "length_ft"),
    "apply": ("condition", "inflict"),
    "succeed": ("success", "pass"),
    "burst": ("sphere", "circle", "radius"),
    "bonus": ("bonus_action",),
    "critical_hit": ("crit", "critical"),
    "turn_start": ("start_of_turn",),
    "turn_end": ("end_of_turn",),
    "attack": ("to_hit", "attack_roll"),
    "save": ("saving_throw",),
    "ac": ("armor_class", "armour_class"),
    "modifier": ("mod", "spellcasting"),
}
_MEANT = [(other, ours) for ours, others in _OTHER_WORDS.items() for other in others]
"""What people write for our words, where the letters alone would not lead to them."""
_ELSEWHERE = (
    ("reaction", "legendary", "A reaction is one of its `triggers`, with `reaction = true`."),
    ("ac", "attacked", 'It is no roll, so write `stat = "ac"`.'),
    ("speed", "attacked", 'It is no roll, so write `stat = "speed"`.'),
)
"""A word, one of those that it was mistaken for, and where it belongs."""

_shapes: dict[object, inspect.Type] = {}


def _shape_of(wanted: object) -> inspect.Type:
    """Those of the tables inside it are kept too, since a definition's is slow to work out."""
    if wanted not in _shapes:
        found = [inspect.type_info(wanted)]
        for table in (table for shape in found for table in _tables_in(shape)):
            if table.cls not in _shapes:
                _shapes[table.cls] = table
                found += (field.type for field in table.fields)
        _shapes[wanted] = found[0]
    return _shapes[wanted]


def as_type(typed: Any, wanted: type[T], where: str, also: Iterable[str] = ()) -> T:
    """`also` names keys that were taken out beforehand, which a typo may have been meant for."""
    try:
        tidy = _tidy(typed, _shape_of(wanted), where, tuple(also))
        return msgspec.convert(tidy, wanted, strict=False)
    except RecursionError:
        raise Refusal("too_large", f"{where}: it is nested too deeply.") from None
    except msgspec.ValidationError as error:
        raise Refusal("malformed", f"{where}: {in_plain_words(error)}") from None


def spelling(word: str) -> str:
    """The form in which a key or a keyword is compared."""
    if word.isascii() and word.isidentifier():
        return word.lower()
    return "_".join(normalize("NFKC", word).casefold().split()).replace("-", "_")


def plain_keys(table: dict[str, Any], where: str) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        if (plain := spelling(key)) in tidy:
            raise Refusal("malformed", f"{where}: `{plain}` is given twice.")
        tidy[plain] = value
    return tidy


def suggestion(word: str, known: Iterable[str]) -> str:
    names = list(known)
    word = word[:200]
    meant = [ours for other, ours in _MEANT if other == word and ours in names]
    begun = [name for name in names if len(word) > 2 and name.startswith(word)]
    # "str" begins both `strength` and `strength_score`, and is short for the first.
    begun = [name for name in begun if all(other.startswith(name) for other in begun)]
    if close := meant or (begun if len(begun) == 1 else get_close_matches(word, names, n=1)):
        return f"Did you mean `{close[0]}`?"
    more = ", ..." if len(names) > 30 else "."
    return f"It can be: {', '.join(names[:30])}{more}" if names else "None is expected here."


def _tidy(value: Any, shape: inspect.Type, where: str, also: tuple[str, ...] = ()) -> Any:
    match shape, value:
        case inspect.StructType(), dict():
            return _tidy_table(value, shape, where, also)
        case inspect.DictType(), dict():
            return {
                _tidy(key, shape.key_type, where): _tidy(item, shape.value_type, f"{where}, {key}")
                for key, item in value.items()
            }
        case inspect.CollectionType(), list():
            return [_tidy(item, shape.item_type, where) for item in value]
        case inspect.LiteralType(values=[str(), *_]), str() | bool():
            words = _words_of(shape)
            if (typed := spelling(str(value))) not in words:
                elsewhere = (
                    fix for word, among, fix in _ELSEWHERE if word == typed and among in words
                )
                hint = next(elsewhere, None) or suggestion(typed, words)
                raise Refusal("malformed", f"{where}: `{value}` is not known. {hint}")
            return words[typed]
        case inspect.UnionType(), _:
            keys = {*map(spelling, value)} if isinstance(value, dict) else set()
            for verb, member in _members_of(shape):
                if verb in keys if verb else _could_be(value, member):
                    return _tidy(value, member, where)
            structs = (one for one in shape.types if isinstance(one, inspect.StructType))
            if verbs := [str(one.tag) for one in structs if issubclass(one.cls, BaseStep)]:
                first = next(iter(value), "") if isinstance(value, dict) else value
                hint = suggestion(spelling(str(first)), verbs)
                if not isinstance(value, dict):
                    hint = 'A step is in braces, as in { damage = "1d6" } or { gm = "..." }.'
                raise Refusal("malformed", f"{where}: `{first!s:.80}` starts no step. {hint}")
        case inspect.Metadata(extra={"lower": True}), str() | int():
            return " ".join(str(value).casefold().split())
        case inspect.Metadata(extra={"dice": True}), str() | int():
            return _dice(str(value).strip(), where)
        case inspect.Metadata(), _:
            return _tidy(value, shape.type, where, also)
        case inspect.StrType(), str():
            return value.strip()
    return value


@remembered
def _words_of(shape: inspect.LiteralType) -> dict[str, str]:
    return {spelling(word): word for word in shape.values if isinstance(word, str)}


@remembered
def _members_of(shape: inspect.UnionType) -> list[tuple[str, inspect.Type]]:
    """Each with the key that it is known by, if it is a step."""
    return [(_verb_of(one), one) for one in shape.types]


def _verb_of(shape: inspect.Type) -> str:
    is_a_step = isinstance(shape, inspect.StructType) and issubclass(shape.cls, BaseStep)
    return str(getattr(shape, "tag", "")) if is_a_step else ""


@remembered
def _fields_of(shape: inspect.StructType) -> dict[str, inspect.Type]:
    return {field.encode_name: field.type for field in shape.fields}


def _dice(notation: str, where: str) -> str:
    """Bad dice are better found now than when they are rolled, in the middle of a fight."""
    try:
        parse(notation)
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{where}: {refusal.message}") from None
    return notation


def _could_be(value: Any, shape: inspect.Type) -> bool:
    match shape, value:
        case inspect.Metadata(extra={"lower": True}), int():
            return True
        case inspect.StructType(), dict() if issubclass(shape.cls, BaseStep):
            return str(shape.tag) in map(spelling, value)
        case inspect.Metadata(), _:
            return _could_be(value, shape.type)
        case inspect.StructType(tag_field=str(tag_field)), dict():
            tags = [spelling(str(tag)) for key, tag in value.items() if spelling(key) == tag_field]
            return tags in ([], [shape.tag])
        case inspect.StructType() | inspect.DictType(), dict():
            return True
        case inspect.CollectionType(), list():
            return True
        case inspect.LiteralType() | inspect.StrType(), str():
            return True
    return False


def _tidy_table(
    table: dict[str, Any], shape: inspect.StructType, where: str, also: tuple[str, ...]
) -> dict[str, Any]:
    fields = _fields_of(shape)
    tidy: dict[str, Any] = {"step": shape.tag} if issubclass(shape.cls, BaseStep) else {}
    for key, value in plain_keys(table, where).items():
        if key == shape.tag_field:
            tidy[key] = spelling(str(value))
        elif key in fields and issubclass(shape.cls, Data):
            tidy[key] = _tidy_rule(value, fields[key], f"{where}, {key}")
        elif key in fields:
            tidy[key] = _tidy(value, fields[key], f"{where}, {key}")
        elif (shape.cls, key) not in _RETIRED_KEYS:
            hint = _place_for(key, shape) or suggestion(key, [*fields, *also])
            raise Refusal("malformed", f"{where}: `{key}` is not a key. {hint}")
    return tidy


def _place_for(key: str, shape: inspect.StructType) -> str | None:
    """Of a key in a definition that belongs one level further in."""
    if not issubclass(shape.cls, Data):
        return None
    names = [field.encode_name for field in shape.fields]
    if get_close_matches(key, names, 1, 0.75) or any(o == key and m in names for o, m in _MEANT):
        return None
    for field in sorted(shape.fields, key=lambda field: field.encode_name != "do"):
        for inner in _tables_in(field.type):
            keys = [inner.tag] if inner.tag else [one.encode_name for one in inner.fields]
            if key in keys:
                return f"It belongs further in, as in `{field.encode_name} = {{ {key} = ... }}`."
    return None


def _tables_in(shape: inspect.Type) -> Iterator[inspect.StructType]:
    match shape:
        case inspect.StructType():
            yield shape
        case inspect.Metadata():
            yield from _tables_in(shape.type)
        case inspect.CollectionType():
            yield from _tables_in(shape.item_type)
        case inspect.UnionType():
            for member in shape.types:
                yield from _tables_in(member)


def _tidy_rule(value: Any, shape: inspect.Type, where: str) -> Any:
    """In a definition, one thing can stand for a list of it, and a list's items are numbered."""
    listed = shape
    while isinstance(listed, inspect.Metadata):
        listed = listed.type
    if not isinstance(listed, inspect.CollectionType):
        return _tidy(value, shape, where)
    if not isinstance(value, list):
        return [_tidy(value, listed.item_type, where)]
    return [_tidy(item, listed.item_type, f"{where} {n}") for n, item in enumerate(value, 1)]
