"""The browser's windows, used again from test to test: a new one costs more than most tests."""

import os
import socket
from contextlib import asynccontextmanager, suppress

HOST = "table.test"
"""Chromium is told that this name is the loopback. Unlike localhost, it is no secure context."""


def steady_port():
    """Below those that the system hands out, so that nothing takes it between two tests."""
    for port in range(20_000 + os.getpid() % 1000 * 10, 32_000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port is free")


class Devices:
    """Each has a browser context of its own. Servers share a `port`, so that caches stay warm."""

    def __init__(self, browser):
        self.port = steady_port()
        self._browser = browser
        self._spare = []

    @asynccontextmanager
    async def new(self, device):
        """A page that is thrown away afterwards, with whatever a test has installed in it."""
        page = await self._open(device)
        try:
            yield page
        finally:
            await page.context.close()

    @asynccontextmanager
    async def lend(self, device):
        """A page that an earlier test may have used, though it remembers no seat."""
        page = next((page for kind, page in self._spare if kind == device), None)
        if page:
            self._spare.remove((device, page))
        else:
            page = await self._open(device)
        try:
            yield page
        finally:
            if page.is_closed() or not page.url.startswith(f"http://{HOST}:{self.port}/"):
                await page.context.close()
            else:
                await _reset(page, device)
                self._spare.append((device, page))

    async def _open(self, device):
        context = await self._browser.new_context(reduced_motion="reduce", **device)
        context.set_default_timeout(15_000)
        page = await context.new_page()
        await _hide_toolbar(page)
        return page


async def _hide_toolbar(page):
    """Even headless, Chromium lays out and paints it at each navigation. The viewport is kept."""
    session = await page.context.new_cdp_session(page)
    window = await session.send("Browser.getWindowForTarget")
    await session.send(
        "Browser.setWindowBounds", window | {"bounds": {"windowState": "fullscreen"}}
    )
    await session.detach()


async def _reset(page, device):
    for other in page.context.pages:
        if other != page:
            await other.close()
    await page.unroute_all(behavior="ignoreErrors")
    # A blank page that a script goes to keeps its origin, and so its process and its storage.
    async with page.expect_navigation():
        await page.evaluate("location.replace('about:blank')")
    await page.evaluate("localStorage.clear(); sessionStorage.clear()")
    await page.emulate_media(color_scheme="light")
    if page.viewport_size != device["viewport"]:
        await page.set_viewport_size(device["viewport"])
