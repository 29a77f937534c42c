"""Where the built browser client is."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from fightlog_schemas.refusals import Refusal


def web_files() -> Traversable:
    web = files("fightlog_clients") / "web"
    if not (web / "index.html").is_file():
        raise Refusal(
            "unavailable",
            f"The browser client is missing from {web}. "
            "In a checkout, build it with `uv sync --reinstall-package fightlog`.",
        )
    return web
