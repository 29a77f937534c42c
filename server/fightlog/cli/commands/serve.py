"""`fightlog serve`."""

import gc
import sys
from functools import partial
from typing import Annotated, cast, get_args

import typer

from fightlog.cli import data_folder
from fightlog.cli.options import DEFAULT_HOST, DEFAULT_PORT, LimitSettings, StoreUrl, limits_from
from fightlog.cli.serve.addresses import checked_public_url
from fightlog.cli.serve.workers import Settings, sharing_folder
from fightlog.network import lan_hosts
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.sharing import CarrierId


def serve(
    encounter: Annotated[
        str | None,
        typer.Argument(
            metavar="ENCOUNTER", help="For --demo: a TOML file, or a ruleset's id for its sample."
        ),
    ] = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default=DEFAULT_HOST)
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    store: StoreUrl = None,
    demo: Annotated[
        bool,
        typer.Option("--demo", help="Set a table with the sample fights, and print its links."),
    ] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in the phones and computers on your network.")
    ] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let in players from the internet, through a tunnel.")
    ] = False,
    via: Annotated[
        str | None,
        typer.Option(metavar="CARRIER", help="Share through cloudflare, or through tailscale."),
    ] = None,
    opens_home: Annotated[bool, typer.Option("--open", help="Open Home in the browser.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="FIGHTLOG_PUBLIC_URL",
            help="Where a tunnel or proxy offers this server. Links start with it.",
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=256, help="Processes that share the port. Needs Redis.")
    ] = 1,
    drain: Annotated[
        float,
        typer.Option(
            min=0, max=600, metavar="SECONDS", help="On stopping, send clients away over this long."
        ),
    ] = 0,
    limit: LimitSettings = None,
) -> None:
    """Run the server."""
    if workers > 1 and sys.platform == "win32":
        # Windows ties a socket to the first event loop that uses it, in whatever process.
        why = "--workers cannot share a port on Windows. Run a server on each port, behind a proxy."
        raise Refusal("illegal", why)
    store = store or data_folder.default_store()
    if workers > 1 and data_folder.sqlite_path(store):
        raise Refusal("illegal", "--workers needs a Redis store: a SQLite file has one process.")
    if via is not None and via not in get_args(CarrierId):
        raise Refusal("malformed", f"--via is {' or '.join(get_args(CarrierId))}.")
    if (share := share or bool(via)) and (workers > 1 or public_url):
        other = "--workers" if workers > 1 else "--public-url or FIGHTLOG_PUBLIC_URL"
        raise Refusal("illegal", f"--share cannot be used with {other}.")
    settings = Settings(
        store_url=store,
        host=host or ("0.0.0.0" if lan else DEFAULT_HOST),
        port=port,
        limits=limits_from(limit),
        public_url=checked_public_url(public_url) if public_url else None,
        lan_hosts=lan_hosts(host) if lan else (),
        workers=workers,
        drain_s=drain,
        share=share,
        via=cast(CarrierId | None, via),
        opens_home=opens_home,
    )
    gc.disable()  # Until it listens. Starting makes many objects, and next to no garbage.
    with sharing_folder(settings) as settings:
        # Imported late, so that the commands that need no sockets start quickly.
        from fightlog.cli.serve import process

        set_table = None
        if demo or encounter:
            from fightlog.cli.serve.demo import demo_fights, set_demo_table

            set_table = partial(set_demo_table, demo_fights(encounter, settings.limits))
        process.run(settings, set_table)


def metrics_token() -> None:
    """Print the bearer token with which Prometheus may read /metrics."""
    # Imported late, as the metrics library must not load before `sharing_folder` has run.
    from fightlog.gateway.metrics import scraping_token

    print(scraping_token(data_folder.host_key(may_create=False)))
