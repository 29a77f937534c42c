from shutil import which

import pytest_asyncio
from playwright.async_api import async_playwright

from fightlog.files.rulesets import installed
from tests.browser.devices import Devices
from tests.browser.screens import FLAGS, Room
from tests.needs import skip_without
from tests.servers import Server
from tests.toy import TOY


# Playwright's sync API would leave its own loop running under every later asyncio test.
@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def devices():
    path = which("chromium") or which("chromium-browser") or which("google-chrome")
    skip_without(path, "Chromium on PATH")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield Devices(chromium)
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def room(devices, tmp_path):
    """A test fails if any of its pages logs an error, which a breach of the CSP does too."""
    store = f"sqlite:///{tmp_path / 'log.sqlite3'}"
    async with Server(store, [TOY, *installed().values()], port=devices.port) as server:
        async with Room(devices, server) as opened:
            yield opened
        assert opened.faults == []
