"""The house rules that ship with Fightlog, which a fight has only if it names them."""

import tomllib
from collections.abc import Iterable
from functools import cache

from fightlog.core.conversion import spelling, suggestion
from fightlog.effects.content.index import PACKS
from fightlog.effects.content.reading import read_pack
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.refusals import Refusal

_FOLDER = PACKS / "house"


@cache
def optional_pack_names() -> tuple[str, ...]:
    files = sorted(file.name for file in _FOLDER.iterdir())
    return tuple(name.removesuffix(".toml") for name in files if name.endswith(".toml"))


def optional_pack(name: str) -> Pack | None:
    found = (one for one in optional_pack_names() if spelling(one) == spelling(name))
    return next(map(_read, found), None)


def no_such_pack(name: str, kept: Iterable[str] = ()) -> Refusal:
    hint = suggestion(name[:120], dict.fromkeys((*kept, *optional_pack_names())))
    return Refusal("not_found", f"There is no pack called `{name[:120]}`. {hint}")


@cache
def _read(name: str) -> Pack:
    file = _FOLDER / f"{name}.toml"
    return read_pack(tomllib.loads(file.read_text(encoding="utf-8")), name, file.name)
