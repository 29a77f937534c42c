"""The arguments and options that several commands share."""

from glob import escape, glob
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.refusals import Refusal

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8420


def _encounters(incomplete: str) -> list[str]:
    """For Tab. With nothing to give, the shell falls back on its own completion of paths."""
    from fightlog.files.rulesets import installed

    games = installed().values()
    samples = [f"{game.id}/{sample}" for game in games for sample in game.samples]
    names = samples if "/" in incomplete else [game.id for game in games]
    if found := [name for name in names if name.startswith(incomplete)]:
        paths = glob(f"{escape(incomplete)}*")  # noqa: PTH207
        found += (path for path in paths if path.endswith(".toml") or Path(path).is_dir())
    return found


EncounterSource = Annotated[
    str,
    typer.Argument(
        help="A TOML file, or a ruleset's id for its sample.", autocompletion=_encounters
    ),
]
StoreUrl = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="URL",
        envvar="FIGHTLOG_STORE",
        help="sqlite:///PATH or a Redis URL. By default, a SQLite file in your data folder.",
    ),
]
ServerUrl = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="URL",
        help="The server to go through. By default, the one that was started on this machine.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LimitSettings = Annotated[
    list[str] | None,
    typer.Option("--limit", metavar="NAME=N", help="Change a limit, such as combatants=800."),
]


def limits_from(settings: list[str] | None) -> Limits:
    changes = {}
    for setting in settings or ():
        name, _, value = setting.partition("=")
        name = name.strip().lower().replace("-", "_")
        if name not in Limits.__struct_fields__:
            known = ", ".join(Limits.__struct_fields__)
            raise Refusal("malformed", f"There is no limit called {name!r}. There are: {known}.")
        if not (value.strip().isdecimal() and len(value) < 16 and int(value) > 0):
            raise Refusal("malformed", f"The limit {name} must be a whole number above 0.")
        changes[name] = int(value)
    return replace(LIMITS, **changes)
