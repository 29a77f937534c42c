"""What drawing keeps from one update to the next must never be stale."""

from pathlib import Path

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEEP = Path(__file__).with_name("keep.toml")
REDRAWINGS = """async () => {
    const { h, render } = await import("./static/dom.js");
    const [kept, heard, stale] = [document.createElement("div"), [], []];
    document.body.append(kept);
    const list = (keys) => [...keys].map((key, at) => h(
        at === 2 ? "a.one" : "button.one",
        { key, class: [at === 0 && "first"], ...(at === 1 && { title: keys }),
          onclick: () => heard.push(keys) },
        at % 2 ? key : h("b", {}, keys),
    ));
    for (const keys of ["abcd", "abcd", "bcda", "dxb", "", "aab", "ba", "a"]) {
        const fresh = document.createElement("div");
        render(kept, list(keys));
        render(fresh, list(keys));
        if (!kept.isEqualNode(fresh)) stale.push(keys);
    }
    const button = kept.firstChild;
    button.focus();
    for (const keys of ["xa", "ax"]) render(kept, list(keys));
    button.click();
    return { stale, heard, focused: document.activeElement === button };
}"""


async def test_drawing_over_an_old_list_gives_a_fresh_one_and_keeps_the_focus(room):
    await room.open("toy")
    watcher = await room.screen("Spectators")
    assert await watcher.page.evaluate(REDRAWINGS) == {
        "stale": [],
        "heard": ["ax"],
        "focused": True,
    }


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
