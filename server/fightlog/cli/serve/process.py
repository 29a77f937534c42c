"""The server's process: starting, saying where it is, and stopping when asked."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from socket import socket

from prometheus_client.multiprocess import mark_process_dead

from fightlog.cli import data_folder
from fightlog.cli.printing import print_text
from fightlog.cli.serve.browser import open_in_browser
from fightlog.cli.serve.open_files import allow_many_sockets
from fightlog.cli.serve.workers import Settings, WorkerPool, when_orphaned
from fightlog.files.rulesets import installed
from fightlog.gateway import Gateway, open_gateway
from fightlog.gateway.cluster.routing import WorkerPlace
from fightlog.gateway.logs import log, log_to_standard_error
from fightlog.gateway.sharing.carriers import CARRIERS, installed_carrier
from fightlog.network import address_of
from fightlog.store import opened_whole
from fightlog_clients.web_files import web_files
from fightlog_schemas.sharing import TunnelView

TUNNEL_WAIT_S = 30
"""After this the server says that it is ready, and goes on trying."""

Demo = Callable[[str], Awaitable[None]]
"""Sets a table on the server at that address, and prints its links."""


def run(settings: Settings, demo: Demo | None) -> None:
    if settings.share:
        installed_carrier(settings.via)  # Refused before anything has started.
    log_to_standard_error()
    allow_many_sockets()
    asyncio.run(_serve(settings, demo))


async def _serve(settings: Settings, demo: Demo | None) -> None:
    stopping = _stop_on_signal()
    async with AsyncExitStack() as last, _node(settings) as gateway:
        record = data_folder.registered(gateway.address, gateway.port, settings.store_url)
        last.enter_context(record)
        if settings.share:
            await _go_online(gateway, settings, stopping)
        if demo:
            await demo(gateway.address)
        with gateway.listener.dup() as listener:
            pool = WorkerPool(_work, settings, listener)
            last.callback(pool.wait)
            supervisor = asyncio.create_task(pool.replace_dead(_report_death))
            try:
                _print_addresses(gateway, settings, with_key=bool(demo) or sys.stdout.isatty())
                if settings.opens_home:
                    link = data_folder.home_link(gateway.address)
                    threading.Thread(target=open_in_browser, args=(link,), daemon=True).start()
                await stopping.wait()
            finally:
                supervisor.cancel()
                pool.terminate()
    log.info("stopped")


async def _go_online(gateway: Gateway, settings: Settings, stopping: asyncio.Event) -> None:
    """Waits for the address, so that the links which are printed have it."""
    await gateway.ways_in.set_online(True, settings.via)
    assert gateway.ways_in.tunnel
    waits = [asyncio.create_task(one.wait()) for one in (gateway.ways_in.tunnel.settled, stopping)]
    await asyncio.wait(waits, timeout=TUNNEL_WAIT_S, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()


def _work(settings: Settings, listener: socket, number: int) -> None:
    async def serve() -> None:
        stopping = _stop_on_signal()
        async with _node(settings, listener, number):
            log.info("worker serving")
            await stopping.wait()

    log_to_standard_error()
    asyncio.run(serve())


def _report_death(worker: BaseProcess) -> None:
    log.error("worker died", exit_code=worker.exitcode)
    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


@asynccontextmanager
async def _node(
    settings: Settings, listener: socket | None = None, number: int = 0
) -> AsyncIterator[Gateway]:
    key, folder = data_folder.host_key(), settings.shared_folder
    async with opened_whole(settings.store_url) as store:
        for warning in () if listener else store.warnings:
            log.warning("store is at risk", why=warning)
        async with open_gateway(
            store,
            installed(),
            key,
            host=settings.host,
            port=settings.port,
            web=web_files(),
            limits=settings.limits,
            public_url=settings.public_url,
            lan_host=next(iter(settings.lan_hosts), None),
            listener=listener,
            worker=WorkerPlace(number, settings.workers, folder) if folder else None,
            backups=data_folder.home() / "backups",
            spool=data_folder.home() / "uploads",
            drain_s=settings.drain_s,
        ) as gateway:
            # Play makes much garbage and few cycles, and what was imported never becomes any.
            gc.freeze()
            gc.set_threshold(20_000, 10, 20)
            gc.enable()
            # The event loop waits this long for a thread's work after each of its system calls.
            sys.setswitchinterval(0.001)
            yield gateway


def _print_addresses(gateway: Gateway, settings: Settings, with_key: bool) -> None:
    """A service's output is kept in a journal, which is no place for the host key."""
    home = data_folder.home_link(gateway.address)
    print(f"Home, for the host alone: {home if with_key else home.partition('#')[0]}")
    for lan_host in settings.lan_hosts:
        print(f"On your network: {address_of(lan_host, gateway.port)}")
    if settings.public_url:
        print(f"From anywhere: {settings.public_url}")
    if tunnel := gateway.ways_in.tunnel:
        print_text(_about(tunnel.view), CARRIERS[tunnel.view.carrier].about)
    if settings.opens_home:
        print("Leave this window open while you play. Ctrl+C stops Fightlog.")
    # Printed last, so that a script which reads this line has everything.
    print(f"Fightlog is serving at {gateway.address}", flush=True)
    log.info("serving", address=gateway.address)


def _about(tunnel: TunnelView) -> str:
    if tunnel.state == "up":
        return f"From anywhere: {tunnel.address}"
    problem = tunnel.problem or "The tunnel is slow to start."
    approval = f" Allow it at {tunnel.approval_page}" if tunnel.approval_page else ""
    return f"Not online yet, but still trying: Home shows how it goes. {problem}{approval}"


def _stop_on_signal() -> asyncio.Event:
    """Not `add_signal_handler`, which Windows lacks. There, Ctrl+Break is the polite signal."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    def on_signal(number: int, _: object) -> None:
        if not is_worker:  # A worker hears it twice: with its group, and from the server.
            signal.signal(number, signal.SIG_DFL)  # A second one does not wait.
        stop()

    is_worker = parent_process() is not None
    when_orphaned(stop)
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, on_signal)
    return stopping
