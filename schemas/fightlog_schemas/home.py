"""What the host or a GM asks while setting a table. None of it changes anything."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from fightlog_schemas.base import Command, Count, Id, Name, Record

FileName = Annotated[str, Meta(min_length=1, max_length=255)]


class FromSample(Record, frozen=True, tag_field="type", tag="sample"):
    ruleset: Id
    sample: Name


class FromFiles(Record, frozen=True, tag_field="type", tag="files"):
    """One encounter file and any files that it names, each as `upload_file` sent it."""

    files: Annotated[tuple[FileName, ...], Meta(min_length=1, max_length=100)]


class FromNothing(Record, frozen=True, tag_field="type", tag="nothing"):
    ruleset: Id


Source = FromSample | FromFiles | FromNothing


class ListRulesets(Command, frozen=True, tag="list_rulesets"):
    pass


class DrawUp(Command, frozen=True, tag="draw_up"):
    """Make an `open` command. A title or options that are given replace the source's own.

    The host may name the `table` that it is for, whose library is then looked in, as a GM's is.
    """

    source: Source
    title: Name | None = None
    options: dict[str, Any] | None = None
    table: Id | None = None


class DrawQrCode(Command, frozen=True, tag="draw_qr_code"):
    link: Annotated[str, Meta(min_length=1, max_length=500)]


class CountSecrets(Command, frozen=True, tag="count_secrets"):
    """What opening an encounter's full record would let the players read."""

    table: Id
    encounter: Id


Errand = ListRulesets | DrawUp | DrawQrCode | CountSecrets


class SampleView(Struct, frozen=True):
    name: str
    title: str


class RulesetView(Struct, frozen=True):
    """`options` is a JSON Schema. A new table starts with the first game that `is_default`."""

    id: Id
    title: str
    options: dict[str, Any]
    samples: tuple[SampleView, ...]
    is_default: bool = False


class _Arrangement(Struct, frozen=True, tag_field="type"):
    pass


class RulesetsListed(_Arrangement, frozen=True, tag="rulesets"):
    rulesets: tuple[RulesetView, ...]


class DrawnUp(_Arrangement, frozen=True, tag="drawn_up"):
    """`opening` is for `found` or `prepare`. Each warning is of something read only in part."""

    opening: Raw
    warnings: tuple[str, ...]


class QrCode(_Arrangement, frozen=True, tag="qr_code"):
    """`picture` is a `data:` URL."""

    picture: str


class SecretsCounted(_Arrangement, frozen=True, tag="secrets"):
    """`notes` is how many versions of the GM's notes the log holds, erased ones included."""

    whispers: Count
    notes: Count
    rolls: Count


Arrangement = RulesetsListed | DrawnUp | QrCode | SecretsCounted
