import json
import os
from contextlib import AsyncExitStack
from pathlib import Path
from shutil import which
from unittest.mock import patch

import pytest
import pytest_asyncio
from playwright.async_api import Locator, Page, async_playwright

from fightlog.files.rulesets import installed
from tests.browser.devices import Devices
from tests.browser.screens import FLAGS, Room
from tests.forking import warm_starts
from tests.needs import skip_without
from tests.servers import Server
from tests.toy import TOY

__all__ = ["warm_starts"]

PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
"""The first has no toolbar, tabs or profile to keep up."""
NO_PIXELS = "--force-gpu-mem-available-mb=0"
"""With no memory for tiles, a page is laid out and takes clicks as ever, but is not rasterised."""
QUICK_POLLS = Path(__file__).with_name("quick_polls.cjs")


# Playwright's sync API would leave its own loop running under every later asyncio test.
@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browsers():
    """Gives the devices of the Chromium that has these flags, which starts when first wanted."""
    path = next(filter(None, map(which, PROGRAMS)), None)
    skip_without(path, "Chromium on PATH")
    started = {}
    async with AsyncExitStack() as stack:
        preload = f"--require {json.dumps(str(QUICK_POLLS), ensure_ascii=False)}"
        with patch.dict(os.environ, NODE_OPTIONS=preload):
            playwright = await stack.enter_async_context(async_playwright())

        async def devices_of(*flags):
            if flags not in started:
                launch = playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
                started[flags] = Devices(await stack.enter_async_context(await launch))
            return started[flags]

        yield devices_of


@pytest_asyncio.fixture(loop_scope="session")
async def devices(browsers, request, monkeypatch):
    if request.node.get_closest_marker("screenshots"):
        return await browsers()
    for kind in (Page, Locator):
        monkeypatch.delattr(kind, "screenshot")  # It would be blank, and so might pass.
    return await browsers(NO_PIXELS)


@pytest.fixture
def limits():
    """Bots fight each fight that a GM prepares, to say how hard it is. Once will do."""
    return {"quick_forecast_runs": 1}


@pytest_asyncio.fixture(loop_scope="session")
async def room(devices, limits, tmp_path):
    """A test fails if any of its pages logs an error, which a breach of the CSP does too."""
    store, rulesets = f"sqlite:///{tmp_path / 'log.sqlite3'}", [TOY, *installed().values()]
    async with Server(store, rulesets, port=devices.port, **limits) as server:
        async with Room(devices, server) as opened:
            yield opened
        assert opened.faults == []
