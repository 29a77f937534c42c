"""What drawing keeps from one update to the next must never be stale."""

from pathlib import Path

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEEP = Path(__file__).with_name("keep.toml")


async def test_the_map_fills_its_frame_as_the_window_changes(room):
    await room.open(KEEP)
    watcher = await room.screen("Spectators")
    for width, height in ((1100, 700), (1500, 950)):
        await watcher.page.set_viewport_size({"width": width, "height": height})
        frame = await watcher.page.locator(".viewport").bounding_box()
        for side in ("width", "height"):
            await expect(watcher.page.locator(".map")).to_have_attribute(
                side, f"{frame[side]:.10g}"
            )
