"""Lines of the story that a game writes as data, in its `data/lines.toml`."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, convert, field
from msgspec.structs import asdict

from fightlog.scene.lines.types import Account, Audience, Working, mention
from fightlog.scene.texts import data_in
from fightlog_schemas.base import Event, Record
from fightlog_schemas.views import Tone


class Sum(Record, frozen=True):
    """The fields that hold its total, and whom it is about."""

    total: str
    about: str = ""
    audience: Audience = "public"


class Phrase(Record, frozen=True):
    """`text` and `rule` are formats. In `if`, `true` and `false` ask whether a field is filled."""

    text: str
    if_: dict[str, str | int | bool] = field(name="if", default={})
    about: str = "combatant"
    rule: str = ""
    audience: Audience = "public"
    tone: Tone = "plain"
    sums: dict[str, str | Sum] = {}
    notable: bool = False


class _Fields(dict[str, Any]):
    def __missing__(self, key: str) -> str:
        """`{@target}` names the combatant whose id is in that field."""
        if not key.startswith("@"):
            raise KeyError(key)
        return mention(self[key[1:]])


class Phrases:
    """By an event's tag, or any other key. The first whose `if` matches the fields is used."""

    def __init__(self, package: str) -> None:
        # Each of an entry's `cases` has the entry's other keys too.
        written = data_in(package, "lines", dict[str, list[dict[str, Any]]])
        each = {
            key: [
                one | case | {"if": one.get("if", {}) | case.get("if", {})}
                for one in entries
                for case in one.pop("cases", [{}])
            ]
            for key, entries in written.items()
        }
        self.by_key: dict[Any, list[Phrase]] = convert(each, dict[str, list[Phrase]])

    def tell(
        self,
        event: Event,
        about: str | None = None,
        *sums: Working,
        audience: Audience | None = None,
        tone: Tone | None = None,
        **more: object,
    ) -> Iterator[Account]:
        """The event's line, if it has one. `more` count as its fields."""
        if not (phrases := self.by_key.get(event.__struct_config__.tag)):
            return
        fields = _Fields(asdict(event), **more)
        if one := _first(phrases, fields):
            about = about or fields.get(one.about)
            fields["who"] = mention(about or "")
            text, rule = one.text.format_map(fields).rstrip(" "), one.rule.format_map(fields)
            shown = audience or one.audience, tone or one.tone, (*_sums(one, fields), *sums)
            yield Account(text, about, *shown, rule, notable=one.notable)

    def say(self, key: str, record: Struct | None = None, /, **more: object) -> str:
        """Words that are no line of their own, such as a plan's. Empty if no entry matches."""
        fields = _Fields(asdict(record) if record else {}, **more)
        one = _first(self.by_key[key], fields)
        return one.text.format_map(fields) if one else ""


def _first(phrases: list[Phrase], fields: _Fields) -> Phrase | None:
    for one in phrases:
        for key, wanted in one.if_.items():
            if wanted != (bool(fields[key]) if isinstance(wanted, bool) else fields[key]):
                break
        else:
            return one
    return None


def _sums(phrase: Phrase, fields: _Fields) -> Iterator[Working]:
    """One whose field is empty is left out."""
    for label, given in phrase.sums.items():
        one = Sum(given) if isinstance(given, str) else given
        if total := fields[one.total]:
            yield Working(label, total, fields.get(one.about), one.audience)
