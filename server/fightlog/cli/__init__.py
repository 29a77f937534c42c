"""The `fightlog` command. It imports only the subcommand that is run, so as to start quickly."""

import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from fightlog.cli.examples import add_examples
from fightlog.store import StoreError
from fightlog_clients.formatting import terminal_safe
from fightlog_schemas.refusals import Refusal

COMMANDS = {
    "serve": "serve.serve",
    "metrics-token": "serve.metrics_token",
    "new": "tables.new",
    "list": "tables.list_tables",
    "play": "play.play",
    "export": "tables.export",
    "restore": "tables.restore",
    "archive": "backup.archive",
    "backup": "backup.backup",
    "recover": "backup.recover",
    "simulate": "replay.simulate",
    "forecast": "forecast.forecast",
    "replay": "replay.replay",
    "why": "history.why",
    "story": "history.story",
    "report": "history.report",
    "verify": "verify.verify",
    "import": "imports.import_file",
    "content": "content.content",
    "roll": "roll.roll",
    "odds": "odds.odds",
}
"""Each one's function in `fightlog.cli.commands`, in the order of the help."""

_TAKE_DICE = ("roll", "odds")
"""For these, "-1d4+3" is not an option."""


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_fightlog)
    for name in commands:
        module, _, function = COMMANDS[name].partition(".")
        settings = {"ignore_unknown_options": name in _TAKE_DICE}
        register = app.command(name, context_settings=settings, add_help_option=name != "odds")
        register(getattr(import_module(f"fightlog.cli.commands.{module}"), function))
    add_examples(app)
    return app


def _needed(first_word: str) -> Iterable[str]:
    """The help and the hint for a typo need them all."""
    if first_word == "--version":
        return ()
    return (first_word,) if first_word in COMMANDS else COMMANDS


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fightlog {version('fightlog')}")
        raise typer.Exit


def _fightlog(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Run tabletop fights that can be undone and replayed.

    With no command, on a terminal, it starts the server and opens Home in your browser.
    """


def _is_typed_alone() -> bool:
    """A script that runs it bare gets the help, and never a server that it would wait for."""
    is_attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return len(sys.argv) == 1 and is_attended and not os.environ.get("CI")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would otherwise write a redirected story in a code page that cannot hold it.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if _is_typed_alone():
            from fightlog.cli.no_arguments import open_running_home

            if open_running_home():
                return
            sys.argv += ["serve", "--open"]
        build_app(_needed("".join(sys.argv[1:2])))(prog_name="fightlog")
    except (Refusal, StoreError) as refusal:
        sys.exit(f"fightlog: {terminal_safe(str(refusal))}")
