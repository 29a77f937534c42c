"""A game's words for people, read from the TOML files in its package's `data` folder."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec.structs import replace

from fightlog.scene.ruleset import Rule
from fightlog_schemas.base import Record
from fightlog_schemas.captions import caption

T = TypeVar("T")


class _Caption(Record, frozen=True):
    label: str
    help: str
    common: bool = False


def data_in(package: str, name: str, kind: type[T]) -> T:
    """The package's file `data/NAME.toml`."""
    return msgspec.toml.decode((files(package) / "data" / f"{name}.toml").read_bytes(), type=kind)


def rules_in(package: str) -> dict[str, Rule]:
    """From `rules.toml`, which has a table for each id. A text's line breaks count as spaces."""
    rules = data_in(package, "rules", dict[str, Rule])
    return {key: replace(rule, text=" ".join(rule.text.split())) for key, rule in rules.items()}


def samples_in(package: str, *names: str) -> dict[str, Traversable]:
    """The package's encounter files `samples/NAME.toml`."""
    return {name: files(package) / "samples" / f"{name}.toml" for name in names}


def captioned(record: type[T]) -> type[T]:
    """Give each field its `caption`, from the record's table in the nearest `captions.toml`."""
    types: dict[str, Any] = record.__annotations__
    for field, words in _captions_for(record.__module__)[record.__name__].items():
        types[field] = Annotated[
            types[field], caption(words.label, words.help, common=words.common)
        ]
    return record


def _captions_for(module: str) -> dict[str, dict[str, _Caption]]:
    package = module.rpartition(".")[0]
    if not package:
        raise LookupError(f"No package above {module} has a data/captions.toml.")
    is_here = (files(package) / "data" / "captions.toml").is_file()
    return _captions_in(package) if is_here else _captions_for(package)


@cache
def _captions_in(package: str) -> dict[str, dict[str, _Caption]]:
    return data_in(package, "captions", dict[str, dict[str, _Caption]])
