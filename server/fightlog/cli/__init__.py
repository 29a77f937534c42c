"""The `fightlog` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from fightlog.cli.commands import (
    backup,
    content,
    forecast,
    history,
    imports,
    odds,
    play,
    replay,
    roll,
    serve,
    tables,
    verify,
)
from fightlog.cli.examples import add_examples
from fightlog.store import StoreError
from fightlog_clients.formatting import terminal_safe
from fightlog_schemas.refusals import Refusal

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command("metrics-token")(serve.metrics_token)
app.command()(tables.new)
app.command("list")(tables.list_tables)
app.command()(play.play)
app.command()(tables.export)
app.command()(tables.restore)
app.command()(backup.archive)
app.command()(backup.backup)
app.command()(backup.recover)
app.command()(replay.simulate)
app.command()(forecast.forecast)
app.command()(replay.replay)
app.command()(history.why)
app.command()(history.story)
app.command()(history.report)
app.command()(verify.verify)
app.command("import")(imports.import_file)
app.command()(content.content)
# So that "-1d4+3" is read as dice, not as an option.
app.command(context_settings={"ignore_unknown_options": True})(roll.roll)
app.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)(odds.odds)
add_examples(app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fightlog {version('fightlog')}")
        raise typer.Exit


@app.callback()
def _fightlog(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Run tabletop fights that can be undone and replayed."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would otherwise write a redirected story in a code page that cannot hold it.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="fightlog")
    except (Refusal, StoreError) as refusal:
        sys.exit(f"fightlog: {terminal_safe(str(refusal))}")
