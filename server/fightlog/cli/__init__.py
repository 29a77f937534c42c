"""The `fightlog` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from fightlog.cli import (
    enquiring,
    forecasting,
    hosting,
    importing,
    keeping,
    odds,
    playing,
    proving,
    replaying,
    rolling,
    serving,
)
from fightlog.cli.examples import add_examples
from fightlog.cli.printing import harmless
from fightlog.store import StoreError
from fightlog_schemas.refusals import Refusal

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serving.serve)
app.command("metrics-token")(serving.metrics_token)
app.command()(hosting.new)
app.command("list")(hosting.list_tables)
app.command()(playing.play)
app.command()(hosting.export)
app.command()(hosting.restore)
app.command()(keeping.archive)
app.command()(keeping.backup)
app.command()(keeping.recover)
app.command()(replaying.simulate)
app.command()(forecasting.forecast)
app.command()(replaying.replay)
app.command()(enquiring.why)
app.command()(enquiring.story)
app.command()(enquiring.report)
app.command()(proving.verify)
app.command("import")(importing.import_file)
# So that "-1d4+3" is read as dice, not as an option.
app.command(context_settings={"ignore_unknown_options": True})(rolling.roll)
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
        sys.exit(f"fightlog: {harmless(str(refusal))}")
